import { randomUUID } from 'node:crypto';
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { ROW_BYTES } from '../submissions/read.ts';
import { IS_UNSIFTED } from './sifting.ts';
import { LANES, type Delivery, type Destination } from './tables.ts';

/** How long the work of a killed process waits. A live one renews it. */
export const LEASE_MS = 8000;

/** With the size of its submission. */
export type Claimed = Delivery & { bytes: number };

export interface Wanted {
  /** The id of the one delivery to take. */
  only?: string;
  /** The form whose deliveries to take, from a lane. */
  form?: FormId;
  /** The delivery that reaches this size, with those before it, is the last one taken. */
  bytes?: number;
}

function fromNow(ms: number): string {
  return new Date(Date.now() + ms).toISOString();
}

/**
 * A change waits for what was queued before it about the same submission. Mail to a person does not wait for one that
 * has failed, whose address the change may have mended. The `|| ''` keeps SQLite from walking the destination's index.
 */
function isNext({ id }: Destination): Expression<SqlBool> {
  const counts = LANES.includes(id) ? sql`and (earlier.outcome is null or earlier.lease is not null)` : sql``;
  return sql<SqlBool>`(revision = 0 or not exists (select 1 from deliveries as earlier
    where earlier.submission_id = deliveries.submission_id and earlier.destination_id || '' = deliveries.destination_id
    and earlier.seq < deliveries.seq and earlier.state = 'pending' ${counts}))`;
}

/** The second test of `due_at` is made under the row's lock, so of two rivals only one gets a row. */
export async function leaseDue(
  db: Db,
  destination: Destination,
  most: number,
  { only, form, bytes: room = Infinity }: Wanted,
): Promise<Claimed[]> {
  const now = fromNow(0);
  const due = await db
    .selectFrom('deliveries')
    .select((eb) => [
      'seq',
      eb
        .selectFrom('submissions')
        .select(ROW_BYTES.as('bytes'))
        .whereRef('submissions.id', '=', 'submission_id')
        .as('bytes'),
    ])
    .where('destination_id', '=', destination.id)
    .where('due_at', '<=', now)
    .$if(only !== undefined, (query) => query.where('id', '=', only!))
    .$if(form !== undefined, (query) => query.where('form', '=', form!))
    .$if(destination.condition !== null, (query) => query.where((eb) => eb.not(IS_UNSIFTED)))
    .where(isNext(destination))
    .orderBy('due_at')
    .limit(most)
    .execute();
  const sizes = new Map<number, number>();
  for (const { seq, bytes } of due) {
    sizes.set(seq, bytes ?? 0);
    room -= bytes ?? 0;
    if (room <= 0) break;
  }
  if (sizes.size === 0) return [];
  const leased = await db
    .updateTable('deliveries')
    .set({ lease: randomUUID(), due_at: fromNow(LEASE_MS) })
    .where('seq', 'in', [...sizes.keys()])
    // SQLite gives the `seq` of a deleted row out again.
    .where('destination_id', '=', destination.id)
    .where('due_at', '<=', now)
    .returningAll()
    .execute();
  return leased.map((delivery) => ({ ...delivery, bytes: sizes.get(delivery.seq)! }));
}

export async function renewLeases(db: Db, held: Delivery[]): Promise<void> {
  if (held.length === 0) return;
  const ids = held.map(({ id }) => id);
  await db
    .updateTable('deliveries')
    .set({ due_at: fromNow(LEASE_MS) })
    .where('id', 'in', ids)
    .where('lease', 'in', [...new Set(held.map(({ lease }) => lease))])
    .execute();
}

/** A delivery that has passed to another process is left to it. */
export async function endLease(db: Db, { id, lease }: Delivery, change: Partial<Delivery>): Promise<void> {
  await db
    .updateTable('deliveries')
    .set({ ...change, lease: null })
    .where('id', '=', id)
    .where('lease', '=', lease)
    .execute();
}

/** For one that turned out to have nothing to send. */
export async function dropLeased(db: Db, { id, lease }: Delivery): Promise<void> {
  await db.deleteFrom('deliveries').where('id', '=', id).where('lease', '=', lease).execute();
}
