/** An answer as the lines of a cell, with labels for values. */
import { display } from '../../engine/display.ts';
import { flatten, isRepeat, type Field } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { own, type Answer, type Answers } from '../../engine/submission.ts';
import type { Scope } from '../../engine/verdict.ts';
import { traitsOf } from '../../fields/types.ts';
import type { ScaleNotes } from './scale-notes.ts';

/** Where an answer stands. In a list, one value may have another label under each parent. */
export interface Standing {
  localised: LocalisedForm;
  notes: ScaleNotes;
  /** As in `guests[1].`. */
  prefix: string;
  scopeAt: (path: string) => Scope | undefined;
}

export function headingOf({ label, key }: Field): string {
  return (label || key).replace(PIPE, '…');
}

function instanceLine(fields: Field[], instance: Answers, standing: Standing): string {
  const pairs = flatten(fields).flatMap((field) => {
    const answer = own(instance, field.key);
    if (answer === undefined) return [];
    const text = answerLines(field, answer, standing).join('; ').replaceAll('\n', '; ');
    return `${headingOf(field).replace(/[?:]$/, '')}: ${isRepeat(field) || field.rows ? `(${text})` : text}`;
  });
  return pairs.join(' · ') || 'No answers';
}

export function answerLines(field: Field, answer: Answer, standing: Standing): string[] {
  const { localised, notes, prefix, scopeAt } = standing;
  const path = prefix + field.key;
  if (isRepeat(field))
    return listOf(answer).map((instance, index) =>
      instanceLine(field.fields, instance as Answers, { ...standing, prefix: `${path}[${index}].` }),
    );
  const scope = field.optionsFrom?.match && scopeAt(path);
  const text = display({ field, type: traitsOf(field).answer, scope }, answer, localised);
  return [text + (notes.get(field) ?? '')];
}
