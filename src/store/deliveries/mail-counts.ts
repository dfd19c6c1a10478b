import { inTransaction, type Db } from '../db.ts';
import type { Delivery } from './tables.ts';

export interface MailCount {
  key: string;
  points: number;
  /** The length of the window, which starts at the key's first mail. */
  seconds: number;
}

/**
 * Counts a mail under every key or, if one is used up, under none, and then gives that one with the end of its window.
 * A transaction excludes all others, so the counts are exact across instances. A mail counts once, however often it is tried.
 */
export function countMail<Count extends MailCount>(
  db: Db,
  { id }: Delivery,
  recipient: string,
  counts: Count[],
): Promise<(Count & { endsAt: string }) | undefined> {
  return inTransaction(db, async (transaction) => {
    const mail = transaction.updateTable('deliveries').where('id', '=', id);
    const row = await mail.set({ recipient }).returning('is_allowed').executeTakeFirst();
    if (row?.is_allowed !== 0) return undefined;
    const now = Date.now();
    const raised = [];
    for (const count of counts) {
      const { key, points, seconds } = count;
      const open = await transaction
        .selectFrom('mail_counts')
        .selectAll()
        .where('key', '=', key)
        .where('ends_at', '>', new Date(now).toISOString())
        .executeTakeFirst();
      const { total = 0, ends_at = new Date(now + seconds * 1000).toISOString() } = open ?? {};
      if (total >= points) return { ...count, endsAt: ends_at };
      raised.push({ key, total: total + 1, ends_at });
    }
    for (const count of raised) {
      await transaction
        .insertInto('mail_counts')
        .values(count)
        .onConflict((conflict) => conflict.column('key').doUpdateSet(count))
        .execute();
    }
    await mail.set({ is_allowed: 1 }).execute();
    return undefined;
  });
}

export async function deleteEndedCounts(db: Db, now: Date): Promise<void> {
  await db.deleteFrom('mail_counts').where('ends_at', '<=', now.toISOString()).execute();
}
