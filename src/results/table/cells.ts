/** An answer as the lines of a cell, with labels for values. */
import { display } from '../../engine/display.ts';
import { flatten, isRepeat, type Field } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { own, type Answer, type Answers } from '../../engine/submission.ts';
import { traitsOf } from '../../fields/types.ts';
import type { ScaleNotes } from './scale-notes.ts';

export function headingOf({ label, key }: Field): string {
  return (label || key).replace(PIPE, '…');
}

function instanceLine(
  fields: Field[],
  instance: Answers,
  localised: LocalisedForm,
  notes: ScaleNotes,
): string {
  const pairs = flatten(fields).flatMap((field) => {
    const answer = own(instance, field.key);
    if (answer === undefined) return [];
    const text = answerLines(field, answer, localised, notes).join('; ').replaceAll('\n', '; ');
    return `${headingOf(field).replace(/[?:]$/, '')}: ${isRepeat(field) || field.rows ? `(${text})` : text}`;
  });
  return pairs.join(' · ') || 'No answers';
}

export function answerLines(
  field: Field,
  answer: Answer,
  localised: LocalisedForm,
  notes: ScaleNotes,
): string[] {
  if (isRepeat(field))
    return listOf(answer).map((instance) =>
      instanceLine(field.fields, instance as Answers, localised, notes),
    );
  const text = display({ field, type: traitsOf(field).answer }, answer, localised);
  return [text + (notes.get(field) ?? '')];
}
