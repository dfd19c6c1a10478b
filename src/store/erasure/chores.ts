import { randomUUID } from 'node:crypto';
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';

/** `wipe` is tried until it is done. `compact` outlasts it in a store that is too large to compact unasked. */
const STORE_CHORES = ['wipe', 'compact'] as const;

export type StoreChore = (typeof STORE_CHORES)[number];

/** Call it in the transaction of a deletion, with the uploads whose records that has removed. */
export async function addChores(db: Db, files: string[] = []): Promise<void> {
  const turn = randomUUID();
  await db
    .insertInto('erasure_chores')
    .values(STORE_CHORES.map((id) => ({ id, turn })))
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ turn }))
    .execute();
  for (const some of inBatches(files))
    await db
      .insertInto('erasure_chores')
      .values(some.map((id) => ({ id })))
      .execute();
}

/** Any that needs no person. */
export async function hasChores(db: Db): Promise<boolean> {
  const chores = db.selectFrom('erasure_chores').select('id').where('id', '<>', 'compact');
  return !!(await chores.limit(1).executeTakeFirst());
}

/** The next few, in the order of their ids. */
export async function filesToRemove(db: Db, after: string): Promise<string[]> {
  const files = db.selectFrom('erasure_chores').select('id').where('turn', 'is', null);
  return (await files.where('id', '>', after).orderBy('id').limit(200).execute()).map(({ id }) => id);
}

export async function tickOffFiles(db: Db, ids: string[]): Promise<void> {
  for (const some of inBatches(ids)) await db.deleteFrom('erasure_chores').where('id', 'in', some).execute();
}

/** Names the latest deletion, unless the chore has been done since. */
export async function turnDue(db: Db, chore: StoreChore): Promise<string | undefined> {
  const row = await db.selectFrom('erasure_chores').select('turn').where('id', '=', chore).executeTakeFirst();
  return row?.turn ?? undefined;
}

export async function tickOff(db: Db, chore: StoreChore, turn: string): Promise<void> {
  await db.deleteFrom('erasure_chores').where('id', '=', chore).where('turn', '=', turn).execute();
}
