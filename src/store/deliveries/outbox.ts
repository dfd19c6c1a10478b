import type { Insertable } from 'kysely';
import type { Outcome } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { createId } from '../id.ts';
import type { ChangeKind } from '../places/tables.ts';
import { reusedQuery } from '../reused-query.ts';
import type { Tables } from '../tables.ts';
import type { Destination } from './tables.ts';

const destinationsQuery = reusedQuery();

function pending(
  { id, form }: Pick<Destination, 'id' | 'form'>,
  submissionId: string | null,
  now: Date,
): Insertable<Tables['deliveries']> {
  const at = now.toISOString();
  return {
    id: `msg_${createId(now.getTime())}`,
    form,
    destination_id: id,
    submission_id: submissionId,
    state: 'pending',
    queued_at: at,
    due_at: at,
  };
}

/**
 * Call it in the transaction that stores the submissions. A disabled destination's deliveries wait for it.
 * Tells whether it queued any.
 */
export async function queueDeliveries(db: Db, form: FormId, ids: string[]): Promise<boolean> {
  if (ids.length === 0) return false;
  const { rows: destinations } = await destinationsQuery(db, [form], () =>
    db.selectFrom('destinations').select(['id', 'form']).where('form', '=', form),
  );
  for (const destination of destinations) {
    const now = new Date();
    await db
      .insertInto('deliveries')
      .values(ids.map((id) => pending(destination, id, now)))
      .execute();
  }
  return destinations.length > 0;
}

/**
 * For submissions that leave spam, before the timeline says so. One whose status has changed before
 * was queued then, or on arrival. The timeline tells this even after the log is pruned.
 * `altered` are those of them that come back with another outcome.
 */
export async function queueRestored(db: Db, form: FormId, ids: string[], altered: Change[]): Promise<void> {
  if (ids.length === 0) return;
  const changes = await db
    .selectFrom('submission_events')
    .select('submission_id')
    .where('submission_id', 'in', ids)
    .where('to_status', 'is not', null)
    .execute();
  const queued = new Set(changes.map((change) => change.submission_id));
  await queueDeliveries(db, form, [...new Set(ids).difference(queued)]);
  await queueChanges(
    db,
    form,
    altered.filter(({ id }) => queued.has(id)),
  );
}

export interface Change {
  id: string;
  kind: ChangeKind;
  /** After it. */
  outcome: Outcome;
}

/** Call it in the transaction that changes the submissions. */
export async function queueChanges(db: Db, form: FormId, changes: Change[]): Promise<void> {
  await queueDeliveries(
    db,
    form,
    changes.map(({ id }) => id),
  );
}

/** Gives the delivery's id. */
export async function queueTest(db: Db, destination: Destination): Promise<string> {
  const row = pending(destination, null, new Date());
  await db.insertInto('deliveries').values(row).execute();
  return row.id;
}
