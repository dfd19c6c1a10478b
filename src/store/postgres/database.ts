import { sql } from 'kysely';
import type { Database, DatabaseOptions } from '../database.ts';
import type { Db } from '../db.ts';
import { listApplied, migrate } from '../migrate.ts';
import { connect } from './connect.ts';
import { describePostgres } from './url.ts';

interface OpenOptions extends DatabaseOptions {
  /** Runs before anything is written, and may refuse the database. */
  check?: (db: Db) => Promise<void>;
}

function createEngine(db: Db): Database {
  return {
    db,
    isShared: true,
    serial: { type: 'bigint', build: (column) => column.generatedByDefaultAsIdentity().primaryKey() },
    async configure() {
      const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
      const encoding = rows[0]!.server_encoding;
      if (encoding !== 'UTF8')
        throw new Error(`its encoding is ${encoding}. Create it with ENCODING 'UTF8'.`);
    },
  };
}

function reasonOf(error: NodeJS.ErrnoException): string {
  if (error.code === 'ERR_INVALID_URL' || error instanceof URIError) {
    return 'its URL is not valid. Percent-encode marks such as / ? # % in the password.';
  }
  // A host with several addresses fails with one error for each, and no message of its own.
  return error instanceof AggregateError ? reasonOf(error.errors[0] as Error) : error.message;
}

/** A migrated database on one connection with no time limit, since a migration may take long. */
export async function openPostgres(url: string, { create = true, check }: OpenOptions = {}): Promise<Db> {
  const engine = createEngine(connect(url, { size: 1, timeoutMs: 0 }));
  const failure = await (async () => {
    if (!create && (await listApplied(engine)).length === 0) {
      throw new Error('it holds no store yet. Check ASKWELL_DATABASE_URL, or start the server once.');
    }
    await check?.(engine.db);
    await migrate(engine);
  })().catch((error: unknown) => reasonOf(error as Error));
  if (failure === undefined) return engine.db;
  await engine.db.destroy();
  // With no `cause`, which may hold the URL.
  throw new Error(`Cannot open ${describePostgres(url)}: ${failure}`);
}
