/** These ask the form about a field, where the others need only answers. */
import { answerTypeOf } from '../answer-type.ts';
import { display, optionLabel } from '../display.ts';
import { flatten } from '../form.ts';
import { listOf } from '../input.ts';
import type { Answer } from '../submission.ts';
import { findSlot, type Operation } from '../verdict.ts';

/** The build has added the key and the parts that the value comes from. */
export const label: Operation = ([value, key, ...parts], scope) => {
  if (listOf(value).length === 0) return undefined;
  const slot = findSlot(scope, key as string)!;
  let { field } = slot;
  for (const part of parts) field = flatten(field.fields ?? []).find((each) => each.key === part) ?? field;
  const { columns } = field;
  // A member of a repeat has no one scope.
  const question = {
    field,
    type: answerTypeOf(scope.engine.types, field),
    scope: field === slot.field ? slot.scope : undefined,
  };
  const text = columns
    ? listOf(value)
        .map((cell) => optionLabel(columns, cell as string))
        .join(', ')
    : display(question, value as Answer, scope.localised);
  // An author's label may quote an answer. The rows of a list are data.
  return field.optionsFrom ? text : (scope.engine.pipe?.(text, slot.scope) ?? text);
};

/** `town.population`: another cell of the row that was chosen from a list. An empty one is unanswered. */
export const column: Operation = ([value, key, heading], scope) => {
  if (value === undefined) return undefined;
  const slot = findSlot(scope, key as string)!;
  return slot.type!.cellOf!(value as string, heading as string, slot) || undefined;
};

export const index: Operation = (_args, { prefix }) => parseInt(prefix.slice(prefix.lastIndexOf('[') + 1));
