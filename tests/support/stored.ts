import { resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import pg from 'pg';
import { publicSubmission, type Submission } from '../../src/engine/submission.ts';
import { decodeSubmission } from '../../src/store/submissions/rows.ts';
import { sqlitePath } from '../../src/store/sqlite/path.ts';

/** A form's stored submissions, oldest first and spam included. In this process, as the CLI takes a second to start. */
export async function readSubmissions(
  databaseUrl: string,
  cwd: string,
  handle: string,
): Promise<Submission[]> {
  const rowsOf = async (table: string, order: string): Promise<any[]> => {
    const sql = `select * from ${table} where form = $1 order by ${order}`;
    return databaseUrl.startsWith('file:')
      ? fromSqlite(resolve(cwd, databaseUrl.slice('file:'.length)), sql, handle)
      : fromPostgres(databaseUrl, sql, handle);
  };
  // Otherwise a mistyped handle would pass for a form with no answers.
  if ((await rowsOf('versions', 'version')).length === 0)
    throw new Error(`The store has no form "${handle}".`);
  return (await rowsOf('submissions', 'seq')).map((row) => publicSubmission(decodeSubmission(row)));
}

/** A second connection to a live SQLite store. It waits for locks: a server writes in the background too. */
export function connectBeside(databaseUrl: string) {
  return new DatabaseSync(sqlitePath(databaseUrl), { timeout: 20_000 });
}

function fromSqlite(path: string, sql: string, handle: string) {
  using database = new DatabaseSync(path, { readOnly: true, timeout: 5000 });
  return database.prepare(sql).all({ $1: handle });
}

async function fromPostgres(url: string, sql: string, handle: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql, [handle]).finally(() => client.end())).rows;
}
