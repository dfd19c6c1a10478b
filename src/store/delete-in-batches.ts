import type { SelectQueryBuilder } from 'kysely';
import type { Db } from './db.ts';
import type { Tables } from './tables.ts';

const ROWS_AT_ONCE = 200;

/** Deletes the rows whose ids a query gives, and says how many. It takes a few at a time, since the intake waits for each write. */
export async function deleteInBatches(
  db: Db,
  table: 'starts' | 'funnel_marks' | 'partials',
  ids: SelectQueryBuilder<Tables, never, { id: string }>,
  signal?: AbortSignal,
): Promise<number> {
  const query = db.deleteFrom(table).where('id', 'in', ids.limit(ROWS_AT_ONCE));
  let deleted = 0;
  while (!signal?.aborted) {
    const count = Number((await query.executeTakeFirst()).numDeletedRows);
    deleted += count;
    if (count < ROWS_AT_ONCE) break;
  }
  return deleted;
}
