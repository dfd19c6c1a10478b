import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { LANES, type Delivery } from './tables.ts';

const PRUNED_AT_ONCE = 1000;

export interface LogRange {
  limit: number;
  /** The `seq` of the last row of the previous page. */
  before?: number;
  state?: Delivery['state'];
  /** Mail to people, in place of what goes to destinations. */
  toPeople?: boolean;
  /** Its address, in any letter case. */
  to?: string;
}

/** The latest first. */
export function listDeliveries(
  db: Db,
  form: FormId,
  { limit, before, state, toPeople, to }: LogRange,
): Promise<Delivery[]> {
  let query = db.selectFrom('deliveries').selectAll().where('form', '=', form);
  query = query.where('destination_id', toPeople ? 'in' : 'not in', LANES);
  if (to) query = query.where((eb) => eb(eb.fn('lower', ['recipient']), '=', eb.fn('lower', [eb.val(to)])));
  if (before) query = query.where('seq', '<', before);
  if (state) query = query.where('state', '=', state);
  return query.orderBy('seq', 'desc').limit(limit).execute();
}

/** Sends one again under its id or, with no id, all that failed. Gives their number; one in flight is left alone. */
export async function replay(
  db: Db,
  form: FormId,
  id?: string,
  { unlessDelivered = false } = {},
): Promise<number> {
  const now = new Date().toISOString();
  const { numUpdatedRows } = await db
    .updateTable('deliveries')
    .set({ state: 'pending', queued_at: now, due_at: now, attempts: 0 })
    .set('resent_at', (eb) =>
      eb.case().when('state', '=', 'delivered').then(now).else(eb.ref('resent_at')).end(),
    )
    .$if(unlessDelivered, (query) => query.where('state', '!=', 'delivered'))
    .where('form', '=', form)
    .where('destination_id', 'not in', LANES)
    .where('lease', 'is', null)
    .where((eb) => (id === undefined ? eb('state', '=', 'failed') : eb('id', '=', id)))
    .executeTakeFirst();
  return Number(numUpdatedRows);
}

export function getDelivery(db: Db, id: string): Promise<Delivery | undefined> {
  return db.selectFrom('deliveries').selectAll().where('id', '=', id).executeTakeFirst();
}

/** What an enabled destination is still owed stays, however long the server was off. */
export async function deleteDeliveriesBefore(db: Db, before: Date): Promise<void> {
  const enabled = db.selectFrom('destinations').select('id').where('disabled_at', 'is', null);
  for (;;) {
    // Read first, so that the scan holds no write lock.
    const old = await db
      .selectFrom('deliveries')
      .select('id')
      .where('queued_at', '<', before.toISOString())
      .where((eb) => eb.or([eb('due_at', 'is', null), eb('destination_id', 'not in', enabled)]))
      .limit(PRUNED_AT_ONCE)
      .execute();
    if (old.length === 0) return;
    const ids = old.map(({ id }) => id);
    await db.deleteFrom('deliveries').where('id', 'in', ids).execute();
  }
}
