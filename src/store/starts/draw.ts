import { randomInt } from 'node:crypto';
import { own } from '../../engine/submission.ts';
import { isDue, type Factor } from '../../engine/factors.ts';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { completeByOption } from '../places/read.ts';
import { inUnsyncedTransaction } from '../unsynced.ts';
import { getStart, type StoredStart } from './rows.ts';

/** A start to make or, where its id is stored, to keep fresh. */
export interface WantedStart extends Pick<StoredStart, 'id' | 'seed' | 'startedAt'> {
  form: FormId;
  factors: Factor[];
  /** Values that it has without a draw. */
  assigned?: StoredStart['assigned'];
}

/** Someone who has not been heard of for this long has probably left, and their condition goes to another. */
export const HELD_MS = 15 * 60 * 1000;

/** For each of a factor's values: the complete responses, and the starts that still hold it. */
async function countTaken(db: Db, form: FormId, { key, values }: Factor, now: string): Promise<number[]> {
  const taken = await completeByOption(db, form, key, values);
  const held = await db
    .selectFrom('starts')
    .select((eb) => ['assigned', eb.fn.countAll<number>().as('total')])
    .where('form', '=', form)
    .where('held_until', '>', now)
    .groupBy('assigned')
    .execute();
  for (const { assigned, total } of held) {
    const place = values.indexOf(own(JSON.parse(assigned) as StoredStart['assigned'], key)!);
    if (place >= 0) taken[place]! += total;
  }
  return taken;
}

function leastTaken(taken: number[]): number {
  const least = Math.min(...taken);
  const places = [...taken.keys()].filter((place) => taken[place] === least);
  return places[randomInt(places.length)]!;
}

/** One transaction for the batch. The counts are exact because a transaction excludes other writers. */
export function drawStarts(db: Db, batch: WantedStart[]): Promise<StoredStart[]> {
  // Each view makes a start, and a response can do without one that holds no condition.
  const transact = batch.some(({ factors }) => factors.length > 0) ? inTransaction : inUnsyncedTransaction;
  return transact(db, async (transaction) => {
    const seenAt = new Date().toISOString();
    const heldUntil = new Date(Date.now() + HELD_MS).toISOString();
    /** By form, key and values. They are read again after a start that brought values of its own. */
    const counts = new Map<string, number[]>();

    async function draw(form: FormId, factor: Factor): Promise<string> {
      const name = JSON.stringify([form, factor.key, factor.values]);
      const taken = counts.get(name) ?? (await countTaken(transaction, form, factor, seenAt));
      const place = leastTaken(taken);
      counts.set(name, taken.with(place, taken[place]! + 1));
      return factor.values[place]!;
    }

    async function settle(wanted: WantedStart): Promise<StoredStart> {
      const { id, form, factors } = wanted;
      const stored = await getStart(transaction, form, id);
      if (stored?.isSpent) return stored;
      const { seed, startedAt, assigned: given } = stored ?? wanted;
      const assigned = { ...given };
      for (const factor of factors)
        if (isDue(factor, assigned)) assigned[factor.key] = await draw(form, factor);
      const fresh = {
        assigned: JSON.stringify(assigned),
        seen_at: seenAt,
        held_until: factors.length > 0 ? heldUntil : null,
      };
      await transaction
        .insertInto('starts')
        .values({ id, form, seed, started_at: startedAt, ...fresh })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(fresh))
        .execute();
      if (given) counts.clear();
      return { id, assigned, seed, startedAt, seenAt, isSpent: false };
    }

    const starts: StoredStart[] = [];
    for (const wanted of batch) starts.push(await settle(wanted));
    return starts;
  });
}
