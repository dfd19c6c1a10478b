import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Kysely, sql } from 'kysely';
import type { Db } from '../db.ts';
import { keepOutOfGit } from '../git-ignore.ts';
import type { Database, DatabaseOptions } from '../database.ts';
import { listApplied, migrate, refuseNewer } from '../migrate.ts';
import type { Tables } from '../tables.ts';
import { SqliteConnection } from './connection.ts';
import { sqliteDialect } from './dialect.ts';

const WRITER_PRAGMAS = [
  'journal_mode = wal',
  'synchronous = full',
  // On macOS a plain fsync leaves the write in the drive's cache.
  'fullfsync = on',
  // An insert of many rows keeps a journal to undo itself, which plays no part in recovery from a crash.
  'temp_store = memory',
  // In pages of 4 kB. Keys land all over their index, and a page is copied once a checkpoint however often it changed.
  'wal_autocheckpoint = 10000',
  // A long read makes the log grow. This gives the space back afterwards.
  `journal_size_limit = ${64 * 2 ** 20}`,
  // Zeros what it deletes. wipe.ts removes the copies that this misses.
  'secure_delete = on',
  // 8 MB holds the indexes' inner pages at millions of rows. More was no faster.
  'cache_size = -8000',
];

/** A migrated database, on the calling thread. */
export async function openSqlite(path: string, options: DatabaseOptions = {}): Promise<Db> {
  let engine: Database | undefined;
  try {
    // A connection that can write folds a crashed server's log into the database when it closes.
    if (existsSync(path) && existsSync(`${path}-wal`)) {
      engine = createEngine(path, options, true);
      refuseNewer(await listApplied(engine));
      await engine.db.destroy();
    }
    engine = createEngine(path, options);
    await migrate(engine);
    return engine.db;
  } catch (cause) {
    await engine?.db.destroy();
    throw new Error(`Cannot open the database ${path}: ${(cause as Error).message}`, { cause });
  }
}

function createEngine(
  path: string,
  { create = true, readOnly, busyTimeoutMs = 5000 }: DatabaseOptions,
  isInspection = false,
): Database {
  if (create) keepOutOfGit(path, ['-wal', '-shm']);
  if (create) mkdirSync(dirname(path), { recursive: true });
  else if (!existsSync(path)) {
    throw new Error('it does not exist. Run this in the folder of the site, or set ASKWELL_DATABASE_URL.');
  }
  const database = new DatabaseSync(path, { readOnly: isInspection });
  const connection = new SqliteConnection(database, busyTimeoutMs);
  const db = new Kysely<Tables>({
    dialect: sqliteDialect(
      (query) => connection.executeQuery(query),
      () => database.close(),
    ),
  });
  return {
    db,
    isShared: false,
    serial: { type: 'integer', build: (column) => column.primaryKey() },
    async configure() {
      for (const pragma of readOnly ? ['query_only = on'] : WRITER_PRAGMAS) {
        await sql.raw(`pragma ${pragma}`).execute(db);
      }
    },
  };
}
