import { placeOf, type Field, type Option } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import type { Bar } from './figures.ts';
import { bar, byCount, increase, type Tally } from './tally.ts';
import { hasOption, labelAmong } from '../../fields/list/rows.ts';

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

/** A file has too many options to list, so only those that were chosen are, the most chosen first. */
export function chosenLabels(fields: Field[], counts: Map<string, number>): Labelled[] {
  return [...counts].sort(byCount).map(([value]) => [value, labelAmong(fields, value)]);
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

/** For a question whose options come from a file, in any of its versions. */
export function tallyListed(fields: Field[], whole?: Map<string, number>): Tally {
  const counts = new Map<string, number>();
  const shownWith = new Map<Field, number>();

  function barOf([value, label]: Labelled, shown: number): Bar {
    let offered = shown;
    for (const [field, times] of shownWith) if (!hasOption(field, value)) offered -= times;
    return { ...bar(label, counts.get(value) ?? 0, offered, value), ...(offered < shown && { offered }) };
  }

  return {
    add(answer, field, times) {
      increase(shownWith, field, times);
      for (const value of listOf(answer)) increase(counts, String(value), times);
    },
    forGroup: () => tallyListed(fields, counts),
    figures(shown) {
      const chosen = [...(whole ?? counts)].sort(byCount);
      const entries = chosenLabels(fields, new Map(chosen.slice(0, MOST_OPTIONS)));
      const bars = entries.map((entry) => barOf(entry, shown));
      return { kind: 'choices', bars, ...omission(chosen), onlyChosen: true };
    },
  };
}
