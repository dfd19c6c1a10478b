import type { Field } from '../../engine/form.ts';
import type { Answer, Submission } from '../../engine/submission.ts';
import type { Bar, Figures } from './figures.ts';

/** Adds up one question, in memory that does not grow with the number of submissions. */
export interface Tally {
  /** Called each time that the question was shown; `field` is as the submission's own version has it. */
  add(answer: Answer | undefined, field: Field, submission: Submission): void;
  figures(shown: number): Figures;
}

const LONGEST_TEXT = 300;

export function clip(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  // A copy, because a slice keeps the whole text in memory.
  return structuredClone(`${text.slice(0, LONGEST_TEXT).toWellFormed()}…`);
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

export function bar(label: string, count: number, shown: number, value?: string): Bar {
  const figures = { label: clip(label), count, percent: percentOf(count, shown) };
  return value === undefined ? figures : { value, ...figures };
}
