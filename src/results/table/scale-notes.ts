/** Where a question's scale has changed, a bare “5” would not say which 5 it is. */
import { isNumeral } from '../../definition/expression/types.ts';
import type { Field, Form } from '../../engine/form.ts';
import { shapeOf } from '../../fields/types.ts';
import { rescaledIn } from '../summary/rescaled.ts';
import { describeScale } from '../summary/scales.ts';

/** What follows an answer, for each version of such a question. */
export type ScaleNotes = Map<Field, string>;

/** Of a scale, or of a matrix whose columns show only numbers. Words speak for themselves. */
function endsOf(field: Field): [min: number, max: number] | undefined {
  const shown = field.columns?.map(({ value, label = value }) => label);
  if (!shown?.every(isNumeral)) return shapeOf(field)?.range;
  return [Math.min(...shown.map(Number)), Math.max(...shown.map(Number))];
}

export function scaleNotes(versions: Form[]): ScaleNotes {
  const notes: ScaleNotes = new Map();
  for (const scales of rescaledIn(versions).values()) {
    const tops = scales.map(({ field }) => endsOf(field)?.[1]);
    for (const field of scales.flatMap(({ fields }) => [...fields.values()])) {
      const ends = endsOf(field);
      if (!ends) continue;
      const [min, max] = ends;
      const isToldByTop = (min === 0 || min === 1) && tops.filter((top) => top === max).length === 1;
      notes.set(field, isToldByTop ? ` of ${max}` : ` on ${describeScale(field)}`);
    }
  }
  return notes;
}
