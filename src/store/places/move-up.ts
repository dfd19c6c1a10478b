import { inBatches } from '../batches.ts';
import { keyOf, queueKey, type Ledger } from './ledger.ts';
import { recordChange } from './record.ts';
import { poolsOf, waitingList, type Claimant } from './responses.ts';

/** Whether a response stays where it is, as one that is about to be deleted must. */
export type Stays = (response: Claimant) => boolean;

/**
 * Gives the pools that have gained room to those who wait, in order, in the ledger's memory alone. A party that
 * does not fit keeps its turn, and holds up nobody behind it. So afterwards, nothing that waits would fit.
 */
export async function* movingUp(
  ledger: Ledger,
  stays?: Stays,
  offered?: string[],
): AsyncGenerator<Claimant[]> {
  // A count that is under way ends by moving up all who fit.
  if (ledger.countedTo < Infinity) return;
  const pools = offered ?? (await ledger.freed());
  await ledger.load([...pools, ...pools.map(queueKey)]);
  const unseen = new Map(pools.map((pool) => [pool, ledger.taken(queueKey(pool))]));
  const isWanted = (): boolean => pools.some((pool) => unseen.get(pool)! > 0 && ledger.left(pool) > 0);

  for await (const waiting of isWanted() ? waitingList(ledger) : []) {
    await ledger.load(poolsOf(waiting));
    const moved: Claimant[] = [];
    for (const response of waiting) {
      // One that is about to go may have left the queue's count already, so it must not end the search early.
      if (stays?.(response)) continue;
      const { claims } = response;
      for (const key of new Set(poolsOf([response])))
        if (unseen.has(key)) unseen.set(key, unseen.get(key)! - 1);
      // It holds its `unique` answers already.
      if (ledger.unmet(claims).some(({ kind }) => kind !== 'unique')) continue;
      ledger.remove(claims, 'waiting');
      ledger.add(claims, 'complete');
      moved.push(response);
    }
    yield moved;
    if (!isWanted()) break;
  }
}

/** Records each who moves up, and saves the ledger. */
export async function moveUp(ledger: Ledger, stays?: Stays, pools?: string[]): Promise<void> {
  for await (const moved of movingUp(ledger, stays, pools)) {
    for (const some of inBatches(moved))
      await recordChange(ledger, some, { kind: 'moved_up', outcome: 'complete' });
  }
  await ledger.save();
}

/** For when any limit may have risen or gone. Everyone who waits is in the form's own queue. */
export async function moveUpAll(ledger: Ledger): Promise<void> {
  await moveUp(ledger, undefined, [keyOf({ kind: 'form' }), ...ledger.limits.keys()]);
}
