import type { Db } from '../db.ts';
import { RECEIPTS } from './tables.ts';

/** Those of the submissions whose latest mail to the person did not go out. */
export async function unsentReceipts(db: Db, ids: string[]): Promise<Map<string, 'failed' | 'withheld'>> {
  const unsent = new Map<string, 'failed' | 'withheld'>();
  if (ids.length === 0) return unsent;
  // With the lane in the query, SQLite might walk that lane's whole index.
  const rows = await db
    .selectFrom('deliveries')
    .select(['submission_id', 'destination_id', 'event', 'state'])
    .where('submission_id', 'in', ids)
    .orderBy('seq')
    .execute();
  for (const { submission_id, destination_id, event, state } of rows) {
    if (destination_id !== RECEIPTS || event === 'readdressed') continue;
    if (state === 'failed' || state === 'withheld') unsent.set(submission_id!, state);
    else unsent.delete(submission_id!);
  }
  return unsent;
}
