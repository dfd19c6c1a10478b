import { sql, SqliteAdapter } from 'kysely';
import { inTransaction, type Db } from './db.ts';

/**
 * A transaction that does not wait for the disk. It outlasts a killed process, and the next ordinary commit syncs it too,
 * but a power cut before that undoes it whole. Never for anything that a person is told is saved.
 */
export function inUnsyncedTransaction<Result>(
  db: Db,
  work: (transaction: Db) => Promise<Result>,
): Promise<Result> {
  if (!(db.getExecutor().adapter instanceof SqliteAdapter)) {
    return inTransaction(db, async (transaction) => {
      await sql`set local synchronous_commit = off`.execute(transaction);
      return work(transaction);
    });
  }
  // SQLite's setting belongs to the connection, so no other write may have that until it is put back.
  return db.connection().execute(async (connection) => {
    await sql`pragma synchronous = normal`.execute(connection);
    try {
      return await inTransaction(connection, work);
    } finally {
      await sql`pragma synchronous = full`.execute(connection);
    }
  });
}
