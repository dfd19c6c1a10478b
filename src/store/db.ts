import type { Kysely } from 'kysely';
import type { Tables } from './tables.ts';

/** A connection, or a transaction on one. Code outside the store only hands it to the store's functions. */
export type Db = Kysely<Tables>;

/** A transaction excludes every other, in any process, so keep it short. */
export function inTransaction<Result>(db: Db, work: (transaction: Db) => Promise<Result>): Promise<Result> {
  return db.transaction().execute(work);
}
