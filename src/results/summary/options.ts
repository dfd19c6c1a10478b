import { placeOf, type Field, type Option } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import type { Bar } from './figures.ts';
import { bar, increase, type Tally } from './tally.ts';

export const MOST_OPTIONS = 50;

type Labelled = [value: string, label: string];

/** Each value once, under its latest label. One that is no longer offered stays only if it was used. */
export function labelsOf<Key extends 'options' | 'rows' | 'columns'>(
  fields: Pick<Field, Key>[],
  key: Key,
  used: { has(value: string): boolean },
): Labelled[] {
  const labels = new Map<string, string>();
  for (const [age, field] of fields.entries()) {
    const options: Option[] = field[key] ?? [];
    for (const { value, label = value } of options)
      if (!labels.has(value) && (age === 0 || used.has(value))) labels.set(value, label);
  }
  return [...labels];
}

export function omission({ length }: unknown[]): { omitted?: number } {
  return length > MOST_OPTIONS ? { omitted: length - MOST_OPTIONS } : {};
}

export const YES_AND_NO: Option[] = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

export function tallyChoices(fields: Pick<Field, 'options'>[], whole?: Map<string, number>): Tally {
  const counts = new Map<string, number>();
  const all = whole ?? counts;
  const shownWith = new Map<Option[], number>();

  function barOf([value, label]: Labelled, shown: number): Bar {
    let offered = shown;
    for (const [options, times] of shownWith) if (placeOf(options, value) < 0) offered -= times;
    return { ...bar(label, counts.get(value) ?? 0, offered, value), ...(offered < shown && { offered }) };
  }

  return {
    add(answer, { options }, times) {
      if (options) increase(shownWith, options, times);
      for (const value of listOf(answer)) increase(counts, String(value), times);
    },
    forGroup: () => tallyChoices(fields, counts),
    figures(shown) {
      const entries = labelsOf(fields, 'options', all);
      // In the author's order, unless there are too many: then the most chosen.
      if (entries.length > MOST_OPTIONS) entries.sort(([a], [b]) => (all.get(b) ?? 0) - (all.get(a) ?? 0));
      const bars = entries.slice(0, MOST_OPTIONS).map((entry) => barOf(entry, shown));
      return { kind: 'choices', bars, ...omission(entries) };
    },
  };
}
