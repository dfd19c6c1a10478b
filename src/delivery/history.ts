import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/db.ts';
import { deleteEndedCounts } from '../store/deliveries/mail-counts.ts';
import { queueTest } from '../store/deliveries/outbox.ts';
import type { Delivery, Destination } from '../store/deliveries/tables.ts';
import { deleteDeliveriesBefore, getDelivery } from '../store/deliveries/log.ts';

export const KEPT_DAYS = 30;

/** A test is still queued during a pause this short. */
const SHORT_PAUSE_MS = 5000;

/** Queues a test, and gives its id. */
export function requestTest(db: Db, destination: Destination): Promise<string> {
  if (destination.disabled_at) throw new Refusal(400, 'This destination is disabled. Enable it first.');
  const { paused_until: until } = destination;
  if (until && Date.parse(until) > Date.now() + SHORT_PAUSE_MS) {
    const time = `${until.slice(0, 19).replace('T', ' ')} UTC`;
    throw new Refusal(400, `This destination asked for a pause until ${time}. Send the test after that.`);
  }
  return queueTest(db, destination);
}

/** The delivery after its first attempt, whichever process made it; undefined if that takes too long. */
export async function firstAttempt(db: Db, id: string, patienceMs: number): Promise<Delivery | undefined> {
  const deadline = performance.now() + patienceMs;
  while (performance.now() < deadline) {
    await sleep(100);
    const row = await getDelivery(db, id);
    if (row?.attempts !== 0) return row;
  }
  return undefined;
}

export async function pruneDeliveries(db: Db, now = Date.now()): Promise<void> {
  await deleteEndedCounts(db, new Date(now));
  await deleteDeliveriesBefore(db, new Date(now - KEPT_DAYS * 86_400_000));
}
