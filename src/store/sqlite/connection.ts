import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CompiledQuery, QueryResult } from 'kysely';

const SQLITE_BUSY = 5;
const BUSY_RETRY_MS = 2;
const MAX_CACHED_STATEMENTS = 256;

interface Prepared {
  statement: StatementSync;
  returnsRows: boolean;
}

/** Runs kysely's queries on `node:sqlite`, preparing each text once. */
export class SqliteConnection {
  readonly #database: DatabaseSync;
  readonly #busyTimeoutMs: number;
  readonly #statements = new Map<string, Prepared>();

  constructor(database: DatabaseSync, busyTimeoutMs: number) {
    this.#database = database;
    this.#busyTimeoutMs = busyTimeoutMs;
  }

  /**
   * Waits for another process's lock here, because SQLite's own busy timeout would stop the event
   * loop, and does not cover the switch to WAL. A transaction holds the lock from its start.
   */
  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    let deadline = performance.now() + this.#busyTimeoutMs;
    for (;;) {
      try {
        return this.#run(query);
      } catch (error) {
        if (!isBusy(error)) throw error;
        if (this.#isCompacting()) deadline = performance.now() + this.#busyTimeoutMs;
        else if (performance.now() >= deadline) throw error;
        await sleep(BUSY_RETRY_MS);
      }
    }
  }

  /** That may hold the lock for minutes, and a submission must outwait it. */
  #isCompacting(): boolean {
    try {
      const { statement } = this.#prepare('select 1 from compactions where ends_by > ?');
      return !!statement.get(new Date().toISOString());
    } catch {
      // The store is not migrated yet, or is locked against readers too.
      return false;
    }
  }

  #run<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    // After some errors, such as a full disk, SQLite has already rolled back.
    if (sql === 'rollback' && !this.#database.isTransaction) return { rows: [] };
    const { statement, returnsRows } = this.#prepare(sql);
    const values = parameters as SQLInputValue[];
    if (returnsRows) return { rows: statement.all(...values) as Row[] };
    return { rows: [], numAffectedRows: BigInt(statement.run(...values).changes) };
  }

  #prepare(sql: string): Prepared {
    let prepared = this.#statements.get(sql);
    if (!prepared) {
      if (this.#statements.size >= MAX_CACHED_STATEMENTS) this.#statements.clear();
      const statement = this.#database.prepare(sql);
      prepared = { statement, returnsRows: statement.columns().length > 0 };
      this.#statements.set(sql, prepared);
    }
    return prepared;
  }
}

function isBusy(error: unknown): boolean {
  // The low byte of an extended result code is its primary code.
  return (((error as { errcode?: number }).errcode ?? 0) & 0xff) === SQLITE_BUSY;
}
