import { setTimeout as sleep } from 'node:timers/promises';
import type { Kysely } from 'kysely';
import { Refusal } from '../errors/refusal.ts';
import type { FormId } from '../store/forms.ts';
import type { Tables } from '../store/tables.ts';
import { queueTest } from '../store/deliveries/outbox.ts';
import type { Delivery, Destination } from '../store/deliveries/tables.ts';

export const KEPT_DAYS = 30;

const PRUNED_AT_ONCE = 1000;
/** A test waits this out. */
const SHORT_PAUSE_MS = 5000;

/** The latest first. `before` is the `seq` of the last row of the previous page. */
export function listDeliveries(
  db: Kysely<Tables>,
  form: FormId,
  { limit, before, state }: { limit: number; before?: number; state?: Delivery['state'] },
): Promise<Delivery[]> {
  let query = db.selectFrom('deliveries').selectAll().where('form', '=', form);
  if (before) query = query.where('seq', '<', before);
  if (state) query = query.where('state', '=', state);
  return query.orderBy('seq', 'desc').limit(limit).execute();
}

/** Sends one again under its id or, with no id, all that failed. Gives their number; one in flight is left alone. */
export async function replay(db: Kysely<Tables>, form: FormId, id?: string): Promise<number> {
  const now = new Date().toISOString();
  const { numUpdatedRows } = await db
    .updateTable('deliveries')
    .set({ state: 'pending', queued_at: now, due_at: now, attempts: 0 })
    .where('form', '=', form)
    .where('lease', 'is', null)
    .where((eb) => (id === undefined ? eb('state', '=', 'failed') : eb('id', '=', id)))
    .executeTakeFirst();
  return Number(numUpdatedRows);
}

/** Queues a test, and gives its id. */
export function requestTest(db: Kysely<Tables>, destination: Destination): Promise<string> {
  if (destination.disabled_at) throw new Refusal(400, 'This destination is disabled. Enable it first.');
  const { paused_until: until } = destination;
  if (until && Date.parse(until) > Date.now() + SHORT_PAUSE_MS) {
    const time = `${until.slice(0, 19).replace('T', ' ')} UTC`;
    throw new Refusal(400, `This destination asked for a pause until ${time}. Send the test after that.`);
  }
  return queueTest(db, destination);
}

/** The delivery after its first attempt, whichever process made it; undefined if that takes too long. */
export async function firstAttempt(
  db: Kysely<Tables>,
  id: string,
  patienceMs: number,
): Promise<Delivery | undefined> {
  const deadline = performance.now() + patienceMs;
  while (performance.now() < deadline) {
    await sleep(100);
    const row = await db.selectFrom('deliveries').selectAll().where('id', '=', id).executeTakeFirst();
    if (row?.attempts !== 0) return row;
  }
  return undefined;
}

/** What an enabled destination is still owed stays, however long the server was off. */
export async function pruneDeliveries(db: Kysely<Tables>, now = Date.now()): Promise<void> {
  const enabled = db.selectFrom('destinations').select('id').where('disabled_at', 'is', null);
  for (;;) {
    // Read first, so that the scan holds no write lock.
    const old = await db
      .selectFrom('deliveries')
      .select('id')
      .where('queued_at', '<', new Date(now - KEPT_DAYS * 86_400_000).toISOString())
      .where((eb) => eb.or([eb('due_at', 'is', null), eb('destination_id', 'not in', enabled)]))
      .limit(PRUNED_AT_ONCE)
      .execute();
    if (old.length === 0) return;
    await db
      .deleteFrom('deliveries')
      .where(
        'id',
        'in',
        old.map(({ id }) => id),
      )
      .execute();
  }
}
