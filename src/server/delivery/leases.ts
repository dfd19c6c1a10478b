import { randomUUID } from 'node:crypto';
import type { Kysely, Updateable } from 'kysely';
import type { Tables } from '../store/tables.ts';
import { nextAttemptAt } from './schedule.ts';
import type { Delivery, Destination } from './tables.ts';

/** How long the work of a killed process waits. A live one renews it. */
export const LEASE_MS = 8000;

export interface Outcome {
  /** `gone` disables the destination. `interrupted` is our own stop, and does not count as an attempt. */
  result: 'delivered' | 'failed' | 'gone' | 'interrupted';
  /** For the log, so it never holds what the receiver wrote. */
  summary: string;
  retryAfter?: string;
}

export interface Attempt extends Outcome {
  delivery: Delivery;
}

function iso(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

export function dueDestinations(db: Kysely<Tables>): Promise<Destination[]> {
  return db
    .selectFrom('destinations')
    .selectAll()
    .where('disabled_at', 'is', null)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('deliveries')
          .select('seq')
          .whereRef('destination_id', '=', 'destinations.id')
          .where('due_at', '<=', iso(Date.now())),
      ),
    )
    .execute();
}

/** The outer test of `due_at` is made again under the row's lock, so of two rivals only one gets a row. */
export function claim(
  db: Kysely<Tables>,
  destination: Destination,
  most: number,
  only?: string,
): Promise<Delivery[]> {
  const now = Date.now();
  const due = db
    .selectFrom('deliveries')
    .select('seq')
    .where('destination_id', '=', destination.id)
    .where('due_at', '<=', iso(now))
    .$if(only !== undefined, (query) => query.where('id', '=', only!))
    .orderBy('due_at')
    .limit(most);
  return db
    .updateTable('deliveries')
    .set({ lease: randomUUID(), due_at: iso(now + LEASE_MS) })
    .where('seq', 'in', due)
    .where('due_at', '<=', iso(now))
    .returningAll()
    .execute();
}

export async function renew(db: Kysely<Tables>, held: Delivery[]): Promise<void> {
  if (held.length === 0) return;
  await db
    .updateTable('deliveries')
    .set({ due_at: iso(Date.now() + LEASE_MS) })
    .where(
      'id',
      'in',
      held.map(({ id }) => id),
    )
    .where('lease', 'in', [...new Set(held.map(({ lease }) => lease))])
    .execute();
}

function changeFor(
  { delivery, result, summary, retryAfter }: Attempt,
  now: number,
): Updateable<Tables['deliveries']> {
  if (result === 'interrupted') return { due_at: iso(now) };
  const attempts = delivery.attempts + 1;
  const tried = { attempts, attempted_at: iso(now), outcome: summary };
  if (result === 'delivered') return { ...tried, state: 'delivered', due_at: null };
  const isTest = delivery.submission_id === null;
  const next = isTest
    ? undefined
    : nextAttemptAt({ failures: attempts, queuedAt: Date.parse(delivery.queued_at), retryAfter }, now);
  return next === undefined ? { ...tried, state: 'failed', due_at: null } : { ...tried, due_at: iso(next) };
}

/** Records outcomes and ends their leases. A row that has passed to another process is left to it. */
export function settle(db: Kysely<Tables>, attempts: Attempt[]): Promise<void> {
  const now = Date.now();
  return db.transaction().execute(async (transaction) => {
    for (const attempt of attempts) {
      const { id, lease, destination_id } = attempt.delivery;
      await transaction
        .updateTable('deliveries')
        .set({ ...changeFor(attempt, now), lease: null })
        .where('id', '=', id)
        .where('lease', '=', lease)
        .execute();
      if (attempt.result !== 'gone') continue;
      await transaction
        .updateTable('destinations')
        .set({ disabled_at: iso(now) })
        .where('id', '=', destination_id)
        .execute();
    }
  });
}
