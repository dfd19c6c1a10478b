import type { Field } from '../../engine/form.ts';
import type { Answer } from '../../engine/submission.ts';
import type { Bar, Figures, TextAnswer } from './figures.ts';
import { shareInterval } from './intervals.ts';

export type Recount = (answer: Answer | undefined, times: number) => void;

/**
 * Adds up one question, in memory that does not grow with the number of submissions. Its figures do not depend on the
 * order of the answers, or on how equal ones are gathered.
 */
export interface Tally {
  /** For the times that the question was shown; `field` is as the submission's own version has it. */
  add(answer: Answer | undefined, field: Field, times: number): void;
  /** Asked after each pass until it gives nothing: what must see the same answers once more. */
  recount?(): Recount | undefined;
  /** An empty tally for one group, which lays its figures out as this one does. */
  forGroup(): Tally;
  figures(shown: number, latest: TextAnswer[]): Figures;
}

/** A bar before anything is counted. */
export type Mark = Pick<Bar, 'value' | 'from' | 'below' | 'label'>;

/** The bars of numbers or dates, and the place among them of a value: -1 for none. */
export interface Axis<Value> {
  marks: Mark[];
  placeOf(value: Value): number;
}

const LONGEST_TEXT = 300;

export function clip(text: string, longest = LONGEST_TEXT): string {
  if (text.length <= longest) return text;
  // A copy, because a slice keeps the whole text in memory.
  return structuredClone(`${text.slice(0, longest).toWellFormed()}…`);
}

export function increase<Key>(counts: Map<Key, number>, key: Key, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

/** The same counts, added up under coarser keys. */
export function regrouped<Key>(counts: Iterable<[Key, number]>, keyOf: (key: Key) => Key): Map<Key, number> {
  const sums = new Map<Key, number>();
  for (const [key, count] of counts) increase(sums, keyOf(key), count);
  return sums;
}

export function percentOf(part: number, whole: number): number {
  return whole && Math.round((part / whole) * 1000) / 10;
}

export function barAt(mark: Mark, count: number, shown: number): Bar {
  const interval = shown > 0 && { interval: shareInterval(Math.min(count, shown), shown) };
  return { ...mark, label: clip(mark.label), count, percent: percentOf(count, shown), ...interval };
}

export function bar(label: string, count: number, shown: number, value?: string): Bar {
  return barAt(value === undefined ? { label } : { value, label }, count, shown);
}

/** The commonest first. Ties go by their text, since the order of arrival must not matter. */
export function byCount([a, timesA]: [string, number], [b, timesB]: [string, number]): number {
  return timesB - timesA || (a < b ? -1 : 1);
}
