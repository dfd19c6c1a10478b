import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import type { Destination } from './tables.ts';

export function listDestinations(db: Db, form: FormId): Promise<Destination[]> {
  return db.selectFrom('destinations').selectAll().where('form', '=', form).orderBy('created_at').execute();
}

/** Its log and its waiting deliveries go with it. */
export function removeDestination(db: Db, { id }: Destination): Promise<void> {
  return inTransaction(db, async (transaction) => {
    await transaction.deleteFrom('destinations').where('id', '=', id).execute();
    await transaction.deleteFrom('deliveries').where('destination_id', '=', id).execute();
  });
}

/** It also ends a pause. What has waited gets its full time for retries. */
export function enableDestination(db: Db, { id }: Destination): Promise<void> {
  const now = new Date().toISOString();
  return inTransaction(db, async (transaction) => {
    await transaction
      .updateTable('destinations')
      .set({ disabled_at: null, paused_until: null })
      .where('id', '=', id)
      .execute();
    await transaction
      .updateTable('deliveries')
      .set({ queued_at: now, due_at: now })
      .where('destination_id', '=', id)
      .where('due_at', 'is not', null)
      .where('lease', 'is', null)
      .execute();
  });
}

export async function insertDestination(db: Db, destination: Destination): Promise<void> {
  await db.insertInto('destinations').values(destination).execute();
}

export async function disableDestination(db: Db, { id }: Destination, at: string): Promise<void> {
  await db.updateTable('destinations').set({ disabled_at: at }).where('id', '=', id).execute();
}

/** It holds for whatever has not been tried yet. */
export function setCondition(db: Db, { id }: Destination, condition: string | null): Promise<void> {
  return inTransaction(db, async (transaction) => {
    await transaction.updateTable('destinations').set({ condition }).where('id', '=', id).execute();
    await transaction
      .updateTable('deliveries')
      .set({ is_allowed: 0 })
      .where('destination_id', '=', id)
      .where('due_at', 'is not', null)
      .where('lease', 'is', null)
      .where('outcome', 'is', null)
      .execute();
  });
}
