import type { Field } from '../../engine/form.ts';
import { own } from '../../engine/submission.ts';
import type { MatrixRow } from './figures.ts';
import { statisticsOf } from './numbers/number-counts.ts';
import { labelsOf, MOST_OPTIONS, omission } from './options.ts';
import { bar, clip, increase, type Tally } from './tally.ts';

const isNumeral = (value: string): boolean => /^-?\d{1,15}(\.\d+)?$/.test(value);

/** All of `fields` have the same columns. */
export function tallyMatrix(fields: Field[], whole?: Map<string, number>): Tally {
  const shown = new Map<string, number>();
  const cells = new Map<string, Map<string, number>>();
  const columns = fields[0]!.columns ?? [];

  function rowOf([value, label]: [string, string]): MatrixRow {
    const counts = cells.get(value) ?? new Map<string, number>();
    const seen = shown.get(value) ?? 0;
    const answered = counts.values().reduce((sum, count) => sum + count, 0);
    const bars = columns
      .slice(0, MOST_OPTIONS)
      .map((column) => bar(column.label ?? column.value, counts.get(column.value) ?? 0, seen, column.value));
    const statistics =
      columns.every((column) => isNumeral(column.value)) &&
      statisticsOf(columns.map((column) => [Number(column.value), counts.get(column.value) ?? 0]));
    return { value, label: clip(label), shown: seen, answered, bars, ...(statistics && { statistics }) };
  }

  return {
    add(answer, { rows = [] }, times) {
      for (const { value: row } of rows) {
        increase(shown, row, times);
        const column = own(answer as Record<string, string> | undefined, row);
        if (!cells.has(row)) cells.set(row, new Map());
        if (column !== undefined) increase(cells.get(row)!, column, times);
      }
    },
    forGroup: () => tallyMatrix(fields, shown),
    figures() {
      const entries = labelsOf(fields, 'rows', whole ?? shown);
      return { kind: 'matrix', rows: entries.slice(0, MOST_OPTIONS).map(rowOf), ...omission(entries) };
    },
  };
}
