/** The counts as they stand. They are advice: only a write decides about the last place. */
import type { Unmet } from '../../engine/claims.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { keyOf, openLedger, queueKey } from './ledger.ts';
import { claimantsById, poolsOf, waitingList } from './responses.ts';

export interface Fill {
  limit: number;
  /** Places, which may be more than `limit`. */
  taken: number;
  /** The responses on the waiting list that ask for it. */
  waiting: number;
}

export interface Places {
  limit?: Fill;
  /** `field` is a path with no index, such as `guests.slot`. */
  options: (Fill & { field: string; value: string })[];
  quotas: (Fill & { key: string })[];
}

export async function placesOf(db: Db, form: FormId): Promise<Places> {
  const ledger = await openLedger(db, form);
  const keys = [...ledger.limits.keys()];
  await ledger.load([...keys, ...keys.map(queueKey)]);
  const places: Places = { options: [], quotas: [] };
  for (const pool of ledger.rules?.limits ?? []) {
    const key = keyOf(pool);
    const fill = { limit: pool.limit, taken: ledger.taken(key), waiting: ledger.taken(queueKey(key)) };
    if (pool.kind === 'form') places.limit = fill;
    else if (pool.kind === 'quota') places.quotas.push({ key: pool.name, ...fill });
    else places.options.push({ field: pool.name, value: pool.value, ...fill });
  }
  return places;
}

/** The `unique` ones among these answers that a response holds. */
export async function takenAmong(db: Db, form: FormId, answersJson: string): Promise<Unmet[]> {
  const ledger = await openLedger(db, form);
  const claims = ledger
    .claimsOf(answersJson, new Date().toISOString())
    .filter(({ kind }) => kind === 'unique');
  await ledger.load(claims.map(({ key }) => key));
  return ledger.unmet(claims);
}

/** The complete responses for each of these values of a field that `isBalanced`, in their order. */
export async function completeByOption(
  db: Db,
  form: FormId,
  name: string,
  values: string[],
): Promise<number[]> {
  const ledger = await openLedger(db, form);
  const keys = values.map((value) => keyOf({ kind: 'arm', name, value }));
  await ledger.load(keys);
  return keys.map((key) => ledger.taken(key));
}

/** From 1, in the longest of the queues that hold it up. Nothing unless it waits. */
export async function placeInQueue(db: Db, form: FormId, id: string): Promise<number | undefined> {
  const ledger = await openLedger(db, form);
  const [response] = await claimantsById(ledger, [id]);
  if (response?.outcome !== 'waiting') return undefined;
  const keys = poolsOf([response]);
  await ledger.load([...keys, ...keys.map(queueKey)]);
  const full = ledger
    .unmet(response.claims)
    .flatMap((claim) => (claim.kind === 'unique' ? [] : keyOf(claim)));
  const places = new Map(full.map((key) => [key, ledger.taken(queueKey(key))]));
  // From the back, where someone who has just joined stands.
  for await (const behind of waitingList(ledger, response.seq)) {
    for (const other of behind) {
      for (const key of new Set(poolsOf([other]))) if (places.has(key)) places.set(key, places.get(key)! - 1);
    }
  }
  return Math.max(1, ...places.values());
}
