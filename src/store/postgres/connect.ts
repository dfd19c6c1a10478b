import { Kysely, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler, sql } from 'kysely';
import type { DatabaseIntrospector } from 'kysely';
import pg from 'pg';
import type { Db } from '../db.ts';
import { postgresDriver } from './driver.ts';

export interface PoolOptions {
  size: number;
  /** For one statement, with its wait for locks. 0 is no limit. */
  timeoutMs: number;
  readOnly?: boolean;
}

const CONNECT_TIMEOUT_MS = 5000;
/** The server's own time-out should come first, as it leaves no doubt about the outcome. */
const SILENCE_MARGIN_MS = 2000;

function sessionSetUp({ timeoutMs, readOnly }: PoolOptions): string {
  return [
    `set statement_timeout = ${timeoutMs}`,
    // An instance that freezes or is cut off must not keep the write lock.
    `set idle_in_transaction_session_timeout = ${2 * timeoutMs}`,
    // Every other value is durable, and may be the operator's choice for replicas.
    `select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`,
    ...(readOnly ? ['set default_transaction_read_only = on'] : []),
  ].join(';');
}

/** Another schema of the database may hold another site's store. */
function ownSchemaIntrospector(db: Kysely<unknown>): DatabaseIntrospector {
  const all = new PostgresIntrospector(db);
  return {
    getSchemas: () => all.getSchemas(),
    async getTables(options) {
      const { rows } = await sql<{ name: string }>`select current_schema() as name`.execute(db);
      return (await all.getTables(options)).filter(({ schema }) => schema === rows[0]!.name);
    },
  };
}

/** A pool that connects when it is used, and again after any failure. */
export function connect(url: string, options: PoolOptions): Db {
  const { size, timeoutMs, readOnly = false } = options;
  const types = new pg.TypeOverrides();
  // Counts, sizes and `seq` stay far below 2^53. A sum of bigints is a numeric.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'askwell',
    max: size,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: timeoutMs && timeoutMs + SILENCE_MARGIN_MS,
    keepAlive: true,
    pipeline: true,
    allowExitOnIdle: true,
    types,
  });
  // Unheard, these events end the process. The pool drops the client, and a query on it rejects.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return new Kysely({
    dialect: {
      createDriver: () => postgresDriver(pool, sessionSetUp(options), readOnly),
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: ownSchemaIntrospector,
    },
  });
}
