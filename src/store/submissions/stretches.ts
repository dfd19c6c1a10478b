import type { SelectQueryBuilder } from 'kysely';
import type { Db } from '../db.ts';
import { ROW_BYTES } from './read.ts';
import type { Tables } from '../tables.ts';
import type { SeqRange } from './date-ranges.ts';

export type Rows = SelectQueryBuilder<Tables, 'submissions', object>;

/** Of one stretch. A larger submission is a stretch by itself. */
export interface StretchLimits {
  mostRows: number;
  mostBytes: number;
}

export interface Stretch extends SeqRange {
  count: number;
  /** It had room for more, so no row of the range lies beyond it. */
  isAll: boolean;
}

/** Below the limit of bytes, so that few stretches need a second measuring. */
const AIMED_SHARE = 0.75;
const GROWTH = 4;

/**
 * Cuts a range into stretches of few rows and few bytes. A query of one stretch returns little, and soon frees its
 * connection, even if nothing matches. `rows` must have no condition that an index does not answer.
 */
export async function* stretchesOf(
  db: Db,
  rows: Rows,
  { after, last }: SeqRange,
  options: Partial<StretchLimits> & { isForward?: boolean; firstRows?: number } = {},
): AsyncGenerator<Stretch> {
  const { isForward = true, mostRows = 4000, mostBytes = 1024 * 1024, firstRows = mostRows } = options;
  for (let wanted = firstRows; after < last;) {
    const next = rows
      .select(['seq', ROW_BYTES.as('bytes')])
      .where('seq', '>', after)
      .where('seq', '<=', last)
      .orderBy('seq', isForward ? 'asc' : 'desc')
      .limit(wanted);
    const { count, bytes, edge } = await db
      .selectFrom(next.as('next'))
      .select(({ fn }) => [
        fn.countAll<number>().as('count'),
        fn.sum<number>('bytes').as('bytes'),
        (isForward ? fn.max('seq') : fn.min('seq')).as('edge'),
      ])
      .executeTakeFirstOrThrow();
    if (count === 0) return;
    const isAll = count < wanted;
    wanted = Math.min(Math.floor((count * mostBytes * AIMED_SHARE) / bytes) || 1, count * GROWTH, mostRows);
    if (bytes > mostBytes && count > 1) continue;
    yield { ...(isForward ? { after, last: edge } : { after: edge - 1, last }), count, isAll };
    if (isAll) return;
    if (isForward) after = edge;
    else last = edge - 1;
  }
}
