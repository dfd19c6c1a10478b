/** What people see, or where they go, once they have sent the form. */
import type { VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { announce, edit, getState, pageData, useBuilder, useLocale, useValue } from '../state.ts';
import { afterRender, focusLast } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Select } from '../ui/select.tsx';
import { SortableList } from '../ui/sortable-list.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { textOf, valueAt } from '../values.ts';
import { LogicCard } from './card.tsx';
import {
  addEnding,
  addEndingWhen,
  changeAction,
  endingsOf,
  removeEnding,
  writeWords,
  type Ending,
  type Action,
} from './ending-edits.ts';
import { useProblemAt } from './expression-box.tsx';
import { InsertAnswer } from './insert-answer.tsx';
import { RuleEditor } from './rule-editor.tsx';
import { EarlyEndings, OutcomeAdders } from './other-outcomes.tsx';

export const ACTIONS = [
  ['text', 'Show a message'],
  ['redirect', 'Send them to a web page'],
] as const;

/** Without an `ending`, it stands for the built-in text. */
function ActionEditor({ ending, label }: { ending?: Ending; label: string }): VNode {
  const locale = useLocale();
  const words = useBuilder(({ value }) => ending && valueAt(value, ending.wordsPath));
  const problem = useProblemAt(ending?.wordsPath);
  const action = ending?.action ?? 'text';
  /** What the other action held, for someone who changes their mind. */
  const spare = useRef<unknown>(undefined);
  const { messages } = pageData.format;
  const builtIn = (messages[locale.split('-')[0]!] ?? messages.en)?.thanks;
  const text = textOf(words, locale);

  function choose(next: Action): void {
    const start = next === 'redirect' ? '/' : ending?.hasCondition ? builtIn : undefined;
    edit(changeAction(getState().value, ending, next, spare.current ?? start));
    spare.current = words || undefined;
  }

  const isRedirect = action === 'redirect';
  const missing = isRedirect ? 'Give an address.' : 'Write a message, or delete this ending.';
  return (
    <fieldset class="b-plain" disabled={pageData.isReadOnly}>
      <Select
        label={label}
        value={action}
        options={[...ACTIONS]}
        onChange={(next) => choose(next === 'redirect' ? next : 'text')}
      />
      <div class="b-with-answer">
        <TextInput
          label={isRedirect ? 'Address' : 'Message'}
          hideLabel
          value={text}
          multiline={!isRedirect || undefined}
          isCode={isRedirect}
          inputMode={isRedirect ? 'url' : undefined}
          placeholder={isRedirect ? 'https://example.com/next' : builtIn}
          hint={isRedirect ? 'Start with https://, or with / for a page of this site.' : undefined}
          error={(isRedirect || ending?.hasCondition) && !text ? missing : problem}
          onCommit={(typed) =>
            edit(writeWords(getState().value, ending, typed.trim()), {
              gather: `ending ${ending?.hasCondition ? ending.path.join() : 'last'}`,
            })
          }
        />
        <InsertAnswer path={['thanks']} />
      </div>
    </fieldset>
  );
}

export function Endings(): VNode {
  const id = useId();
  const { conditional, last } = endingsOf(useValue(['thanks']));
  const section = useRef<HTMLElement>(null);
  /** Counts the changes of order, after which no card may keep the half-made rows of another. */
  const shuffles = useRef(0);

  function add(): void {
    edit(addEnding(getState().value));
    focusLast(section, '.b-rule-actions > :first-child');
  }

  function addFor(when: string, builtIn: string): void {
    shuffles.current++;
    edit(addEndingWhen(getState().value, when, builtIn));
    afterRender(() => section.current?.querySelector('textarea')?.focus());
  }

  function remove(ending: Ending, index: number): void {
    shuffles.current++;
    edit(removeEnding(getState().value, ending));
    announce(`Ending ${index + 1} is deleted.`);
    focusLast(section, '.b-adders > :first-child');
  }

  function move(from: number, to: number): void {
    shuffles.current++;
    edit([{ op: 'move', from: ['thanks', from], to: ['thanks', to] }]);
  }

  return (
    <section class="b-endings" aria-labelledby={id} ref={section}>
      <h2 id={id}>
        <Icon name="flag" /> After it is sent
      </h2>
      <EarlyEndings />
      {conditional.length > 0 && (
        <>
          <p class="b-hint">Each person gets the first ending that fits their answers.</p>
          <SortableList
            label="Endings"
            items={conditional}
            nameOf={(_ending, index) => `Ending ${index + 1}`}
            onMove={move}
          >
            {(ending, index) => (
              <LogicCard
                key={shuffles.current}
                name={`Ending ${index + 1}`}
                onRemove={() => remove(ending, index)}
              >
                <RuleEditor
                  path={[...ending.path, 'when']}
                  label="When"
                  whileEmpty={
                    ending.hasCondition
                      ? 'This ending is off until it has a condition.'
                      : 'With no condition, it hides the endings after it.'
                  }
                  fallback={false}
                  write={
                    ending.wordsPath !== ending.path
                      ? undefined
                      : (when) =>
                          edit([
                            {
                              op: 'set',
                              path: ending.path,
                              value: { when, text: valueAt(getState().value, ending.path) },
                            },
                          ])
                  }
                />
                <ActionEditor ending={ending} label="Then" />
              </LogicCard>
            )}
          </SortableList>
        </>
      )}
      <div key="last" class="b-logic-card" role="group" aria-label="Last ending">
        <ActionEditor ending={last} label={conditional.length > 0 ? 'For everyone else' : 'For everyone'} />
      </div>
      {!pageData.isReadOnly && (
        <div class="b-adders">
          <Button label="Add an ending for some answers" icon="branch" onClick={add} />
          <OutcomeAdders list="thanks" noun="an ending" onAdd={addFor} />
        </div>
      )}
    </section>
  );
}
