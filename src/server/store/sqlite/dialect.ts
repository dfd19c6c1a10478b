import type { DatabaseSync } from 'node:sqlite';
import {
  CompiledQuery,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type Dialect,
  type Driver,
} from 'kysely';
import { SqliteConnection } from './connection.ts';

/** The base class has kysely lend the one connection to one caller at a time, so transactions never mix. */
class TransactionalAdapter extends SqliteAdapter {
  /** A migration then holds the write lock throughout, and two processes may start at once. */
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export function sqliteDialect(database: DatabaseSync, busyTimeoutMs: number): Dialect {
  const connection = new SqliteConnection(database, busyTimeoutMs);
  const run = async (sql: string): Promise<void> => {
    await connection.executeQuery(CompiledQuery.raw(sql));
  };
  const driver: Driver = {
    init: async () => {},
    acquireConnection: async () => connection,
    releaseConnection: async () => {},
    // A deferred transaction that has read cannot wait for the write lock: it fails.
    beginTransaction: () => run('begin immediate'),
    commitTransaction: () => run('commit'),
    // After some errors, such as a full disk, SQLite has already rolled back.
    rollbackTransaction: async () => (database.isTransaction ? run('rollback') : undefined),
    destroy: async () => database.close(),
  };
  return {
    createDriver: () => driver,
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
