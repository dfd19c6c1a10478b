/** Answers as variables with few values, for the search in `solve.ts`. */
import { LIMITS } from '../../engine/limits.ts';
import type { Report } from '../../syntax/report.ts';
import type { Guard, OutlineField } from './outline.ts';
import { typeOfAnswer } from './types.ts';

/** An answer that is given, but is not from a finite set. */
export const GIVEN = Symbol('given');

/** A whole answer, one option of a multiselect, or one row of a matrix. It may always be unanswered. */
export class Unknown {
  readonly entry: OutlineField;
  /** Each value, with the `when` of its option. */
  readonly values: Map<unknown, Guard | undefined>;

  constructor(entry: OutlineField, values: Unknown['values']) {
    this.entry = entry;
    this.values = values;
  }
}

/** A multiselect has a part for each option, and a matrix one for each row. */
export type Unknowns = Unknown | Map<string, Unknown>;

function plain(values: unknown[]): Unknown['values'] {
  return new Map(values.map((value) => [value, undefined]));
}

function optionsOf(entry: OutlineField): Unknown['values'] {
  const { field } = entry;
  return new Map(
    field.options!.map(({ value, when }) => [
      value,
      when && !field.locked ? { rule: when, view: entry } : undefined,
    ]),
  );
}

export function unknownsOf(entry: OutlineField, report: Report): Unknowns {
  const { kind, range, values, list, item, rows } = typeOfAnswer(entry, report) ?? {};
  if (range && range[1] - range[0] < LIMITS.scalePoints) {
    const points = Array.from({ length: range[1] - range[0] + 1 }, (_, step) => range[0] + step);
    return new Unknown(entry, plain(points));
  }
  if (kind === 'boolean') return new Unknown(entry, plain([true, false]));
  if (values) return new Unknown(entry, optionsOf(entry));
  if (list === 'ticked' && item?.values) {
    const options = [...optionsOf(entry)];
    return new Map(options.map((option) => [option[0] as string, new Unknown(entry, new Map([option]))]));
  }
  if (!rows || !item?.values) return new Unknown(entry, plain([GIVEN]));
  const columns = plain(item.values);
  return new Map(rows.map((row) => [row, new Unknown(entry, columns)]));
}
