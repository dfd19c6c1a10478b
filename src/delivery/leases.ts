import { randomUUID } from 'node:crypto';
import type { Kysely, Updateable } from 'kysely';
import { ANSWER_BYTES } from '../store/read-submissions.ts';
import type { Tables } from '../store/tables.ts';
import { GAP_MS, isUnpausedAt, mustWait, pause } from './pace.ts';
import { askedWait, nextAttemptAt } from './schedule.ts';
import type { Delivery, Destination } from '../store/deliveries/tables.ts';

/** How long the work of a killed process waits. A live one renews it. */
export const LEASE_MS = 8000;

export interface SendResult {
  /** `gone` disables the destination. `interrupted` is our own stop, and does not count as an attempt. */
  result: 'delivered' | 'failed' | 'gone' | 'interrupted';
  /** For the log, so it never holds what the receiver wrote. */
  summary: string;
  retryAfter?: string;
}

export interface Attempt extends SendResult {
  delivery: Delivery;
  destination: Destination;
}

/** With the size of its submission's answers. */
export type Claimed = Delivery & { bytes: number };

interface Wanted {
  /** The id of the one delivery to take. */
  only?: string;
  /** The delivery that reaches this size, with those before it, is the last one taken. */
  bytes?: number;
}

function iso(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

/** The one that has waited longest comes first, so forms that share an address take turns. */
export function dueDestinations(db: Kysely<Tables>): Promise<Destination[]> {
  const now = iso(Date.now());
  const waiting = db
    .selectFrom('destinations')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('deliveries')
        .select(({ fn }) => fn.min('due_at').as('earliest'))
        .whereRef('destination_id', '=', 'destinations.id')
        .as('due_at'),
    )
    .where('disabled_at', 'is', null)
    .where((eb) => isUnpausedAt(eb, now));
  return db
    .selectFrom(waiting.as('waiting'))
    .selectAll()
    .where('due_at', '<=', now)
    .orderBy('due_at')
    .execute();
}

/** The second test of `due_at` is made under the row's lock, so of two rivals only one gets a row. */
async function leaseDue(
  db: Kysely<Tables>,
  destination: Destination,
  most: number,
  { only, bytes: room = Infinity }: Wanted,
): Promise<Claimed[]> {
  const now = Date.now();
  const due = await db
    .selectFrom('deliveries')
    .select((eb) => [
      'seq',
      eb
        .selectFrom('submissions')
        .select(ANSWER_BYTES.as('bytes'))
        .whereRef('submissions.id', '=', 'submission_id')
        .as('bytes'),
    ])
    .where('destination_id', '=', destination.id)
    .where('due_at', '<=', iso(now))
    .$if(only !== undefined, (query) => query.where('id', '=', only!))
    .orderBy('due_at')
    .limit(most)
    .execute();
  const sizes = new Map<number, number>();
  for (const { seq, bytes } of due) {
    sizes.set(seq, bytes ?? 0);
    if ((room -= bytes ?? 0) <= 0) break;
  }
  if (sizes.size === 0) return [];
  const leased = await db
    .updateTable('deliveries')
    .set({ lease: randomUUID(), due_at: iso(now + LEASE_MS) })
    .where('seq', 'in', [...sizes.keys()])
    // SQLite gives the `seq` of a deleted row out again.
    .where('destination_id', '=', destination.id)
    .where('due_at', '<=', iso(now))
    .returningAll()
    .execute();
  return leased.map((delivery) => ({ ...delivery, bytes: sizes.get(delivery.seq)! }));
}

/** An address with a pace gets one attempt at a time, whichever process makes it. */
export function claim(
  db: Kysely<Tables>,
  destination: Destination,
  most: number,
  wanted: Wanted = {},
): Promise<Claimed[]> {
  if (GAP_MS[destination.kind] === 0) return leaseDue(db, destination, most, wanted);
  return db
    .transaction()
    .execute(async (transaction) =>
      (await mustWait(transaction, destination, iso(Date.now())))
        ? []
        : leaseDue(transaction, destination, 1, wanted),
    );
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
      const { delivery, destination, retryAfter = '' } = attempt;
      await transaction
        .updateTable('deliveries')
        .set({ ...changeFor(attempt, now), lease: null })
        .where('id', '=', delivery.id)
        .where('lease', '=', delivery.lease)
        .execute();
      const restMs = Math.max(GAP_MS[destination.kind], askedWait(retryAfter, now));
      if (restMs > 0) await pause(transaction, destination, iso(now + restMs));
      if (attempt.result !== 'gone') continue;
      await transaction
        .updateTable('destinations')
        .set({ disabled_at: iso(now) })
        .where('id', '=', destination.id)
        .execute();
    }
  });
}
