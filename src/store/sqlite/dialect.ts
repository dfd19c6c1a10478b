import {
  CompiledQuery,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type DatabaseConnection,
  type Dialect,
  type Driver,
} from 'kysely';

/** The base class has kysely lend the one connection to one caller at a time, so transactions never mix. */
class TransactionalAdapter extends SqliteAdapter {
  /** A migration then holds the write lock throughout, and two processes may start at once. */
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** `executeQuery` may run on this thread, or pass each statement to another. */
export function sqliteDialect(
  executeQuery: DatabaseConnection['executeQuery'],
  close: () => unknown,
): Dialect {
  const connection: DatabaseConnection = {
    executeQuery,
    streamQuery() {
      throw new Error('A cursor would hold the only connection. Read in pages.');
    },
  };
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
    rollbackTransaction: () => run('rollback'),
    async destroy() {
      await close();
    },
  };
  return {
    createDriver: () => driver,
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
