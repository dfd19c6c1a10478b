/** An order of the rows, and a place in it. */
import { Refusal } from '../../errors/refusal.ts';
import type { TableColumn } from './column.ts';
import { columnsNamed, noSuchColumn } from './columns.ts';
import { keyComparer, type SortKey } from './sort-keys.ts';

/** It still has its place when its row has changed or gone. */
export interface Position {
  key: SortKey;
  seq: number;
}

export interface Sort {
  /** As it is written: the column's name, after a minus if it is descending. */
  name: string;
  column: TableColumn;
  isDescending: boolean;
  /** Rows with no answer are last either way. Rows that tie are by arrival, in the sort's direction. */
  compare: (a: Position, b: Position) => number;
}

export interface Cursor extends Position {
  side: 'after' | 'before';
}

/** `locale` says how text is ordered. */
export function parseSort(all: TableColumn[], given: string | undefined, locale: string): Sort | undefined {
  if (!given?.trim()) return undefined;
  const [, mark, name] = /^\s*([-−–+]?)(.*)$/s.exec(given)! as string[] as [string, string, string];
  const [column, ...others] = columnsNamed(all, name);
  if (!column) throw noSuchColumn(all, name);
  if (others.length > 0) throw new Refusal(400, `Sort by one row of the matrix, such as “${column.name}”.`);
  const isDescending = mark !== '' && mark !== '+';
  const sign = isDescending ? -1 : 1;
  const compareKeys = keyComparer(locale);
  return {
    name: (isDescending ? '-' : '') + column.name,
    column,
    isDescending,
    compare: (a, b) =>
      Number(a.key.length === 0) - Number(b.key.length === 0) ||
      sign * (compareKeys(a.key, b.key) || a.seq - b.seq),
  };
}

export function writeCursor({ name }: Sort, { side, seq, key }: Cursor): string {
  return Buffer.from(JSON.stringify([name, side, seq, ...key])).toString('base64url');
}

function listIn(cursor: string): unknown[] {
  try {
    return [JSON.parse(Buffer.from(cursor, 'base64url').toString()) as unknown].flat();
  } catch {
    return [];
  }
}

export function readSortedCursor(sort: Sort, cursor: string): Cursor {
  const [name, side, seq, ...key] = listIn(cursor);
  const isKey = key.every((part) => typeof part === 'string' || typeof part === 'number');
  if (name !== sort.name || (side !== 'after' && side !== 'before') || typeof seq !== 'number' || !isKey)
    throw new Refusal(400, 'The cursor is not one that a page in this order gave. Start again without it.');
  return { side, seq, key };
}
