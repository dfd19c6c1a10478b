import type { ColumnDefinitionBuilder } from 'kysely';
import type { Db } from './db.ts';

export interface DatabaseOptions {
  /** Whether a missing database is made. Default: true. */
  create?: boolean;
  /** For a second connection to a store that is already migrated. Default: false. */
  readOnly?: boolean;
  /** How long a query waits for another process's lock before it fails. Default: 5000. */
  busyTimeoutMs?: number;
}

/** All that differs between databases. Queries and migrations are shared. */
export interface Database {
  db: Db;
  /** Whether instances on several machines may use it at once. */
  isShared: boolean;
  /** A primary key that the database counts up by itself. */
  serial: {
    type: 'integer' | 'bigint';
    build: (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;
  };
  /** Set-up that writes to the store, so it runs only once the store is known to be of this release. */
  configure(): Promise<void>;
}
