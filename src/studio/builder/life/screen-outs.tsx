import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Edit, Path } from '../../../editing/document/index.ts';
import type { Action } from '../logic/ending-edits.ts';
import { ACTIONS } from '../logic/endings.tsx';
import { useProblemAt } from '../logic/expression-box.tsx';
import { InsertAnswer } from '../logic/insert-answer.tsx';
import { RuleEditor } from '../logic/rule-editor.tsx';
import { edit, pageData, useLocale, useValue } from '../state.ts';
import { builtInWords } from '../translations/texts.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/select.tsx';
import { TextAt } from '../ui/text-input.tsx';
import { valueAt } from '../values.ts';
import { Cards, type CardsInputProps } from './cards.tsx';

function ScreenOut({ path }: { path: Path }): VNode {
  const written = useValue(path);
  const locale = useLocale();
  const action: Action = valueAt(written, ['redirect']) === undefined ? 'text' : 'redirect';
  const isRedirect = action === 'redirect';
  const words = [...path, action];
  /** What the other action held, for someone who changes their mind. */
  const spare = useRef<unknown>(undefined);

  function choose(next: string): void {
    const held = valueAt(written, [action]);
    const value = spare.current ?? (next === 'redirect' ? '/' : undefined);
    const removal: Edit[] = held === undefined ? [] : [{ op: 'remove', path: words }];
    edit(value === undefined ? removal : [...removal, { op: 'set', path: [...path, next], value }]);
    spare.current = held || undefined;
  }

  return (
    <>
      <RuleEditor
        path={[...path, 'when']}
        label="When"
        whileEmpty="It is off until it has a condition."
        fallback={false}
      />
      <Select label="Then" value={action} options={[...ACTIONS]} onChange={choose} />
      <div class="b-with-answer">
        <TextAt
          path={words}
          label={isRedirect ? 'Address' : 'Message'}
          hideLabel
          {...(isRedirect
            ? {
                isKept: true,
                isCode: true,
                wraps: true,
                inputMode: 'url',
                hint: 'Start with https://, or with / for a page of this site.',
              }
            : { multiline: true })}
          placeholder={
            isRedirect
              ? 'https://panel.example/screened'
              : builtInWords(pageData.format, 'thanksScreened', locale)
          }
          error={useProblemAt(words)}
        />
        <InsertAnswer path={['thanks']} />
      </div>
    </>
  );
}

export function ScreenOutsInput({ control: { noun, max }, ...props }: CardsInputProps): VNode {
  return (
    <Cards
      {...{ ...props, noun, max }}
      isOrdered
      adders={(add) => (
        // `when: false` is off, so the form stays sound while this one is made.
        <Button
          label="Add a screen-out"
          icon="plus"
          onClick={() => add({ when: false }, '.b-rule-actions > :first-child')}
        />
      )}
    >
      {(path) => <ScreenOut path={path} />}
    </Cards>
  );
}
