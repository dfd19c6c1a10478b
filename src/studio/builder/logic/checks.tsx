/** The rules across questions, of the form or of each entry of a repeat. */
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { announce, edit, pageData, useValue } from '../state.ts';
import { focusLast } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/select.tsx';
import { TextAt } from '../ui/text-input.tsx';
import { listOf } from '../values.ts';
import { LogicCard } from './card.tsx';
import { useProblemAt } from './expression-box.tsx';
import { InsertAnswer } from './insert-answer.tsx';
import { declaredShape, nameOf, scalarOf, type Question } from './outline.ts';
import { RuleEditor } from './rule-editor.tsx';
import type { Scope } from './rules/rules.ts';
import { useScope } from './scope.ts';

/** The questions at which a check's message can show. */
function placesFor({ view }: Scope): Question[] {
  return [...view.level.questions.values()].filter((question) => declaredShape(question));
}

function Check({ path, name, onRemove }: { path: Path; name: string; onRemove: () => void }): VNode {
  const scope = useScope(path);
  const [message, field] = [
    [...path, 'message'],
    [...path, 'field'],
  ];
  const places = placesFor(scope).map((question) => [question.key, nameOf(question, scope.outline)] as const);
  return (
    <LogicCard name={name} onRemove={onRemove}>
      <RuleEditor
        path={[...path, 'assert']}
        label="This must be true"
        whileEmpty="The check is off until it has a condition."
        fallback
      />
      <div class="b-with-answer">
        <TextAt path={message} label="Or else, say" wraps isKept error={useProblemAt(message)} />
        <InsertAnswer path={message} />
      </div>
      <Select
        label="Show the message at"
        value={scalarOf(useValue(field))}
        options={[['', 'The last question in the rule'], ...places]}
        error={useProblemAt(field)}
        onChange={(key) => edit([{ op: 'set', path: field, value: key || undefined }])}
      />
    </LogicCard>
  );
}

/** `path` is a repeat, or `[]` for the form. */
export function Checks({ path }: { path: Path }): VNode {
  const list = [...path, 'checks'];
  const checks = listOf(useValue(list));
  const canAdd = placesFor(useScope(list)).length > 0;
  const holder = useRef<HTMLDivElement>(null);

  function add(): void {
    // `assert: true` is a check that is off, so the form stays sound while this one is made.
    edit([
      { op: 'insert', path: [...list, checks.length], value: { assert: true, message: 'Check this answer' } },
    ]);
    focusLast(holder, '.b-rule-actions > :first-child');
  }

  function remove(index: number): void {
    edit([{ op: 'remove', path: checks.length > 1 ? [...list, index] : list }]);
    announce(`Check ${index + 1} is deleted.`);
    focusLast(holder, ':scope > button');
  }

  return (
    <div class="b-checks" ref={holder}>
      <p class="b-hint">
        A check compares answers{path.length > 0 && ' in each entry'}, such as that a departure is after an
        arrival. Nobody can send answers that break it.
      </p>
      {checks.map((_check, index) => (
        <Check
          key={`${list.join()} ${index}/${checks.length}`}
          path={[...list, index]}
          name={`Check ${index + 1}`}
          onRemove={() => remove(index)}
        />
      ))}
      {canAdd && !pageData.isReadOnly && <Button label="Add a check" icon="plus" onClick={add} />}
    </div>
  );
}
