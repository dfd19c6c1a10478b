import type { SelectQueryBuilder } from 'kysely';
import type { Db } from '../db.ts';
import { ROW_BYTES } from './read.ts';
import type { Tables } from '../tables.ts';
import type { SeqRange } from './date-ranges.ts';

export type Rows = SelectQueryBuilder<Tables, 'submissions', object>;

/** Of one stretch. A larger submission is a stretch by itself. */
const MOST_BYTES = 1024 * 1024;
const MOST_ROWS = 4000;
/** Below the limit, so that few stretches need a second measuring. */
const AIMED_BYTES = MOST_BYTES * 0.75;
const GROWTH = 4;

/**
 * Cuts a range into stretches of few rows and few bytes. A query of one stretch returns little, and soon frees its
 * connection, even if nothing matches. `rows` must have no condition that an index does not answer.
 */
export async function* stretchesOf(
  db: Db,
  rows: Rows,
  { after, last }: SeqRange,
  { isForward = true, firstRows = MOST_ROWS } = {},
): AsyncGenerator<SeqRange> {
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
    wanted = Math.min(Math.floor((count * AIMED_BYTES) / bytes) || 1, count * GROWTH, MOST_ROWS);
    if (bytes > MOST_BYTES && count > 1) continue;
    yield isForward ? { after, last: edge } : { after: edge - 1, last };
    if (isAll) return;
    if (isForward) after = edge;
    else last = edge - 1;
  }
}
