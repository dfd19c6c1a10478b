/** Answers as variables with few values, for the search in `solve.ts`. */
import { LIMITS } from '../../engine/limits.ts';
import type { Report } from '../../syntax/report.ts';
import type { Guard, OutlineField } from './outline.ts';
import { typeOfAnswer } from './types.ts';

/** An answer that is given, but is not from a finite set. */
export const GIVEN = Symbol('given');

/** Any number between these two, and neither of them. */
export class Stretch {
  readonly low: number;
  readonly high: number;

  constructor(low: number, high: number) {
    this.low = low;
    this.high = high;
  }

  /** A number that compares with each of these as all of the stretch does, if there is one. */
  standIn(others: unknown[]): number | undefined {
    const { low, high } = this;
    if (others.some((other) => typeof other !== 'number' || (other > low && other < high))) return undefined;
    return low / 2 + high / 2;
  }
}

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

/** All that a number can be: each of `marks` within its bounds, and the stretches between those. */
function numbersOf({ field }: OutlineField, marks: number[]): Unknown['values'] {
  const {
    min = -Number.MAX_VALUE,
    max = Number.MAX_VALUE,
    step,
  } = field as { min?: number; max?: number; step?: number };
  const inside = marks.filter((mark) => mark > min && mark < max);
  const points = [...new Set([min, max, ...inside])].sort((a, b) => a - b);
  const isWhole = Number.isInteger(step) && Number.isInteger(min);
  const stretches = points
    .slice(1)
    .map((high, index) => new Stretch(points[index]!, high))
    .filter(({ low, high }) => !isWhole || Math.floor(low) + 1 < high);
  return plain([...points.filter((point) => Math.abs(point) < Number.MAX_VALUE), ...stretches]);
}

/** With `marks`, the numbers that rules compare it with, the search is closer: a number is tried too. */
export function unknownsOf(entry: OutlineField, report: Report, marks?: number[]): Unknowns {
  if (entry.field.optionsFrom) return new Unknown(entry, plain([GIVEN]));
  const { kind, box, range, values, list, item, rows } = typeOfAnswer(entry, report) ?? {};
  if (range && range[1] - range[0] < LIMITS.scalePoints) {
    const points = Array.from({ length: range[1] - range[0] + 1 }, (_, step) => range[0] + step);
    return new Unknown(entry, plain(points));
  }
  if (kind === 'number' && marks) return new Unknown(entry, numbersOf(entry, marks));
  // A required box takes no answer but its tick.
  if (box && marks && entry.field.required === true) return new Unknown(entry, plain([true]));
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
