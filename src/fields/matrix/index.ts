import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    matrix: { rows: Option<T>[]; columns: Option<T>[]; shuffle?: true; display?: 'radios' | 'grid' };
  }
}

const files = { folder: 'matrix', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const matrix: TypeEntry<'matrix'> = {
  ...files,
  answer: answers.matrix,
  value: () => ({ kind: 'matrix', item: { kind: 'text', among: 'columns' } }),
  ticks: ({ columns }) => columns.map(({ value }) => value),
  columns: ({ rows }) => rows,
  disclosure: 'choices',
  summary: { tally: 'cells' },
  sample: ({ field: { rows, columns } }, { rating }) =>
    Object.fromEntries(rows.map((row) => [row.value, columns[rating(0, columns.length - 1, row)]!.value])),
  page: ({ display }) => ({ hasStyle: true, part: display === 'grid' ? display : undefined }),
};
