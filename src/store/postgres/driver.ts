import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import pg from 'pg';
import { statementName } from '../reused-query.ts';

/** "askwell" as a number. An advisory lock belongs to one database. */
const WRITE_LOCK = 0x61736b77656c6cn;

/**
 * A transaction excludes every other, on any instance, as SQLite's `begin immediate` does. So what it
 * has read stays true, rows become visible in the order of `seq`, and two cannot deadlock.
 */
const BEGIN_WRITE = `begin isolation level read committed; select pg_advisory_xact_lock(${WRITE_LOCK})`;
const BEGIN_READ = 'begin isolation level repeatable read';

const WRITES = new Set(['InsertQueryNode', 'UpdateQueryNode', 'DeleteQueryNode']);

/** PostgreSQL's text cannot hold NUL. Answers are JSON, which escapes it, so they lose nothing. */
function withoutNul(value: unknown): unknown {
  return typeof value === 'string' && value.includes('\0') ? value.replaceAll('\0', '\uFFFD') : value;
}

class Connection implements DatabaseConnection {
  readonly client: pg.PoolClient;
  /** Nothing more is sent on it: after a time-out, even a rollback would wait as long again. */
  isBroken = false;
  /** The `begin` of the open transaction, which may still be waiting for the lock. */
  #begun: Promise<unknown> | undefined;

  constructor(client: pg.PoolClient) {
    this.client = client;
  }

  /** A lone write takes the lock too, or it could deadlock with a transaction. Raw SQL is sent as it is. */
  async executeQuery<Row>(compiled: CompiledQuery): Promise<QueryResult<Row>> {
    const isLoneWrite = !this.#begun && WRITES.has(compiled.query.kind);
    if (isLoneWrite) this.begin(BEGIN_WRITE);
    try {
      const sent = this.#send<Row>(compiled.sql, compiled.parameters, statementName(compiled));
      const [, result] = await Promise.all([this.#begun, sent]);
      if (isLoneWrite) await this.commit();
      return result;
    } catch (error) {
      if (isLoneWrite) await this.rollback();
      throw error;
    }
  }

  /**
   * The next statement follows without waiting for the reply, so the database works on a batch while this
   * process reads the next. PostgreSQL runs it once the lock is held, and refuses it if that wait fails.
   */
  begin(statement: string): void {
    this.#begun = this.#send(statement);
    // The next statement reports the failure.
    this.#begun.catch(() => undefined);
  }

  async commit(): Promise<void> {
    await this.#begun;
    await this.#send('commit');
    this.#begun = undefined;
  }

  async rollback(): Promise<void> {
    // Closing the connection rolls back too, and the caller keeps the first error.
    await this.#send('rollback').catch(() => (this.isBroken = true));
    this.#begun = undefined;
  }

  async #send<Row>(
    sql: string,
    parameters: readonly unknown[] = [],
    name?: string,
  ): Promise<QueryResult<Row>> {
    if (this.isBroken) throw new Error('The connection to PostgreSQL was lost.');
    try {
      const { command, rows, rowCount } = await this.client.query({
        name,
        text: sql,
        values: parameters.map(withoutNul),
      });
      // This is how PostgreSQL answers the commit of a transaction in which a statement failed.
      if (sql === 'commit' && command !== 'COMMIT') throw new Error('The transaction was rolled back.');
      const isWrite = ['INSERT', 'UPDATE', 'DELETE'].includes(command);
      return { rows: rows as Row[], numAffectedRows: isWrite ? BigInt(rowCount!) : undefined };
    } catch (error) {
      const isRefusal = error instanceof pg.DatabaseError;
      // `detail` quotes the failing row, and errors are logged.
      if (isRefusal) error.detail = undefined;
      this.isBroken ||= !isRefusal || error.severity !== 'ERROR';
      throw error;
    }
  }

  streamQuery(): never {
    throw new Error('Cursors are not available. Read in pages.');
  }
}

/** `setUp` runs once on each new connection. */
export function postgresDriver(pool: pg.Pool, setUp: string, readOnly: boolean): Driver {
  const ready = new WeakSet<pg.PoolClient>();
  let borrowers = 0;
  let onIdle: (() => void) | undefined;

  function giveBack(client: pg.PoolClient | undefined, isBroken: boolean): void {
    client?.release(isBroken);
    borrowers -= 1;
    if (borrowers === 0) onIdle?.();
  }

  return {
    init: async () => {},
    async acquireConnection() {
      let client: pg.PoolClient | undefined;
      borrowers++;
      try {
        client = await pool.connect();
        if (!ready.has(client)) await client.query(setUp);
        ready.add(client);
        return new Connection(client);
      } catch (error) {
        giveBack(client, true);
        throw error;
      }
    },
    releaseConnection: async ({ client, isBroken }: Connection) => giveBack(client, isBroken),
    beginTransaction: async (connection: Connection) => connection.begin(readOnly ? BEGIN_READ : BEGIN_WRITE),
    commitTransaction: (connection: Connection) => connection.commit(),
    rollbackTransaction: (connection: Connection) => connection.rollback(),
    async destroy() {
      // A pool that is ending no longer serves those who wait for it.
      if (borrowers > 0) await new Promise<void>((resolve) => (onIdle = resolve));
      await pool.end();
    },
  };
}
