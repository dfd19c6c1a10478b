/** Deliveries that a destination's condition has yet to decide on. */
import { sql, type SqlBool } from 'kysely';
import { inTransaction, type Db } from '../db.ts';
import type { Delivery, Destination } from './tables.ts';

export interface Unsifted {
  id: string;
  submissionId: string;
  revision: number;
}

/** A test always goes, and so does whatever was tried before: a retry or a replay is never judged again. */
export const IS_UNSIFTED = sql<SqlBool>`(is_allowed = 0 and outcome is null and submission_id is not null)`;

export function isUnsifted(
  { is_allowed, outcome, submission_id }: Delivery,
  { condition }: Destination,
): boolean {
  return condition !== null && !is_allowed && outcome === null && submission_id !== null;
}

export function listUnsifted(db: Db, { id }: Destination, limit: number): Promise<Unsifted[]> {
  return db
    .selectFrom('deliveries')
    .select(['id', 'submission_id as submissionId', 'revision'])
    .where('destination_id', '=', id)
    .where('due_at', '<=', new Date().toISOString())
    .where(IS_UNSIFTED)
    .orderBy('due_at')
    .limit(limit)
    .$narrowType<{ submissionId: string }>()
    .execute();
}

/** Whether the log has an earlier event of the submission for the destination. The `|| ''` picks the submission's index. */
export async function wasTold(
  db: Db,
  { id }: Destination,
  submissionId: string,
  before: number,
): Promise<boolean> {
  return !!(await db
    .selectFrom('deliveries')
    .select('seq')
    .where('submission_id', '=', submissionId)
    .where(sql`destination_id || ''`, '=', id)
    .where('revision', '<', before)
    .where((eb) => eb.not(IS_UNSIFTED))
    .limit(1)
    .executeTakeFirst());
}

/** The unwanted leave no trace. If the condition has changed since it was read, all wait to be sifted by the new one. */
export function settleSifting(
  db: Db,
  { id, condition }: Destination,
  wanted: Unsifted[],
  unwanted: Unsifted[],
): Promise<void> {
  const idsOf = (some: Unsifted[]): string[] => some.map((each) => each.id);
  return inTransaction(db, async (transaction) => {
    const now = await transaction
      .selectFrom('destinations')
      .select('condition')
      .where('id', '=', id)
      .executeTakeFirst();
    if (now?.condition !== condition) return;
    if (wanted.length > 0)
      await transaction
        .updateTable('deliveries')
        .set({ is_allowed: 1 })
        .where('id', 'in', idsOf(wanted))
        .execute();
    if (unwanted.length > 0)
      await transaction
        .deleteFrom('deliveries')
        .where('id', 'in', idsOf(unwanted))
        .where(IS_UNSIFTED)
        .execute();
  });
}
