import { inTransaction, type Db } from '../store/db.ts';
import { disableDestination } from '../store/deliveries/destinations.ts';
import { dropLeased, endLease, leaseDue, type Claimed, type Wanted } from '../store/deliveries/leases.ts';
import { mustWait, pause, type PaceGroup } from '../store/deliveries/pace.ts';
import type { Delivery, Destination } from '../store/deliveries/tables.ts';
import { markMailed } from '../store/invitations/mail.ts';
import { askedWait, GAP_MS, nextAttemptAt } from './schedule.ts';

export interface SendResult {
  /**
   * `gone` disables the destination. `interrupted` is our own stop, and does not count as an attempt. The rest are for
   * mail to a person: `refused` and `withheld` end it, `postponed` waits `until`, and `needless` leaves no trace.
   */
  result: 'delivered' | 'failed' | 'gone' | 'interrupted' | 'refused' | 'withheld' | 'postponed' | 'needless';
  until?: string;
  /** For the log, so it never holds what the receiver wrote. */
  summary: string;
  retryAfter?: string;
}

export interface Attempt extends SendResult {
  delivery: Delivery;
  destination: Destination;
}

function iso(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

/** Slack counts by its secret address, which several forms may have. Anyone can give a webhook's address. */
function paceGroup({ id, kind, target }: Destination): PaceGroup {
  return GAP_MS[kind] > 0 ? { kind, target } : { id };
}

/** An address with a pace gets one attempt at a time, whichever process makes it. */
export function claim(
  db: Db,
  destination: Destination,
  most: number,
  wanted: Wanted = {},
): Promise<Claimed[]> {
  if (GAP_MS[destination.kind] === 0) return leaseDue(db, destination, most, wanted);
  return inTransaction(db, async (transaction) =>
    (await mustWait(transaction, paceGroup(destination), iso(Date.now())))
      ? []
      : leaseDue(transaction, destination, 1, wanted),
  );
}

function changeFor(
  { delivery, result, summary, retryAfter, until }: Attempt,
  now: number,
): Partial<Delivery> {
  if (result === 'interrupted') return { due_at: iso(now) };
  if (result === 'postponed') return { due_at: until, outcome: summary };
  if (result === 'withheld') return { state: 'withheld', due_at: null, outcome: summary };
  const attempts = delivery.attempts + 1;
  const tried = { attempts, attempted_at: iso(now), outcome: summary };
  if (result === 'delivered') return { ...tried, state: 'delivered', due_at: null };
  const isTest = delivery.submission_id === null && delivery.event === null;
  const next =
    isTest || result === 'refused'
      ? undefined
      : nextAttemptAt({ failures: attempts, queuedAt: Date.parse(delivery.queued_at), retryAfter }, now);
  return next === undefined ? { ...tried, state: 'failed', due_at: null } : { ...tried, due_at: iso(next) };
}

/** Records outcomes and ends their leases. */
export function settle(db: Db, attempts: Attempt[]): Promise<void> {
  const now = Date.now();
  return inTransaction(db, async (transaction) => {
    for (const attempt of attempts) {
      const { delivery, destination, result, retryAfter = '' } = attempt;
      if (result === 'needless') await dropLeased(transaction, delivery);
      else await endLease(transaction, delivery, changeFor(attempt, now));
      if (result === 'delivered') await markMailed(transaction, delivery, iso(now));
      const restMs = Math.max(GAP_MS[destination.kind], askedWait(retryAfter, now));
      if (restMs > 0) await pause(transaction, paceGroup(destination), iso(now + restMs));
      if (result === 'gone') await disableDestination(transaction, destination, iso(now));
    }
  });
}
