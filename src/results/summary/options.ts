import type { Field, Option } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import type { Bar } from './figures.ts';
import { bar, clip, increase, type Tally } from './tally.ts';

const MOST_OPTIONS = 50;

type Labelled = [value: string, label: string];

/** Each value once, under its latest label. One that is no longer offered stays only if it was used. */
function labelsOf<Key extends 'options' | 'rows' | 'columns'>(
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

function omission({ length }: unknown[]): { omitted?: number } {
  return length > MOST_OPTIONS ? { omitted: length - MOST_OPTIONS } : {};
}

/** In the author's order, unless there are too many: then the most chosen. */
function barsOf(entries: Labelled[], counts: Map<string, number>, shown: number): Bar[] {
  const bars = entries.map(([value, label]) => bar(label, counts.get(value) ?? 0, shown, value));
  return bars.length > MOST_OPTIONS ? bars.sort((a, b) => b.count - a.count).slice(0, MOST_OPTIONS) : bars;
}

export const YES_AND_NO: Option[] = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

export function tallyChoices(fields: Pick<Field, 'options'>[]): Tally {
  const counts = new Map<string, number>();
  return {
    add(answer) {
      for (const value of listOf(answer)) increase(counts, String(value));
    },
    figures(shown) {
      const entries = labelsOf(fields, 'options', counts);
      return { kind: 'choices', bars: barsOf(entries, counts, shown), ...omission(entries) };
    },
  };
}

export function tallyMatrix(fields: Field[]): Tally {
  const shown = new Map<string, number>();
  const cells = new Map<string, Map<string, number>>();
  return {
    add(answer, { rows = [] }) {
      for (const { value: row } of rows) {
        increase(shown, row);
        const column = own(answer as Record<string, string> | undefined, row);
        if (!cells.has(row)) cells.set(row, new Map());
        if (column !== undefined) increase(cells.get(row)!, column);
      }
    },
    figures() {
      const used = new Set(cells.values().flatMap((counts) => counts.keys()));
      const columns = labelsOf(fields, 'columns', used).slice(0, MOST_OPTIONS);
      const entries = labelsOf(fields, 'rows', shown);
      const rows = entries.slice(0, MOST_OPTIONS).map(([value, label]) => {
        const counts = cells.get(value) ?? new Map<string, number>();
        const seen = shown.get(value) ?? 0;
        const answered = counts.values().reduce((sum, count) => sum + count, 0);
        return { value, label: clip(label), shown: seen, answered, bars: barsOf(columns, counts, seen) };
      });
      return { kind: 'matrix', rows, ...omission(entries) };
    },
  };
}

export function tallyRanking(fields: Field[]): Tally {
  const counts = new Map<string, number[]>();
  let [offered, length] = [0, 0];
  return {
    add(answer) {
      const order = listOf(answer) as string[];
      if (order.length > 0) offered += 1;
      length = Math.max(length, order.length);
      for (const [index, value] of order.entries()) {
        const places = counts.get(value) ?? [];
        places[index] = (places[index] ?? 0) + 1;
        counts.set(value, places);
      }
    },
    figures() {
      const options = labelsOf(fields, 'options', counts).map(([value, label]) => {
        const places = Array.from({ length }, (_, index) => counts.get(value)?.[index] ?? 0);
        const sum = (worth: (index: number) => number): number =>
          places.reduce((total, count, index) => total + count * worth(index), 0);
        const ranked = sum(() => 1);
        const points = offered && Math.round((sum((index) => length - index) / offered) * 100) / 100;
        const mean = ranked > 0 && { meanRank: Math.round((sum((index) => index + 1) / ranked) * 100) / 100 };
        return { value, label: clip(label), offered, ranked, first: places[0] ?? 0, places, points, ...mean };
      });
      options.sort((a, b) => b.points - a.points);
      return { kind: 'ranking', length, options: options.slice(0, MOST_OPTIONS), ...omission(options) };
    },
  };
}
