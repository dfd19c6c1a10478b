import { sql, type Kysely } from 'kysely';
import { inTransaction, type Db } from '../db.ts';
import { HISTORY_TABLE } from '../migrate.ts';
import { openSqlite } from '../sqlite/database.ts';
import { openPostgres } from './database.ts';

export interface Copied {
  table: string;
  rows: number;
}

const ROWS_AT_ONCE = 500;
const BYTES_AT_ONCE = 4 * 1024 * 1024;

/** The new store makes its own. */
const INDEX_TABLES = ['blocks', 'block_parts'];

const holdsData = (table: string): boolean =>
  !table.startsWith(HISTORY_TABLE) && !INDEX_TABLES.includes(table);

async function refuseUnlessEmpty(target: Db): Promise<void> {
  for (const { name } of await target.introspection.getTables()) {
    if (!holdsData(name)) continue;
    const { rows } = await sql`select 1 from ${sql.id(name)} limit 1`.execute(target);
    if (rows.length > 0) throw new Error(`it is not empty (the table ${name} has rows). Use a new database.`);
  }
}

async function countRows(db: Db, table: string): Promise<number> {
  const { rows } = await sql<{ total: number }>`select count(*) as total from ${sql.id(table)}`.execute(db);
  return rows[0]!.total;
}

/** The `rowid` at which the next batch ends, unless no row is left. */
async function batchEnd(
  source: Db,
  table: string,
  columns: string[],
  after: number,
): Promise<number | undefined> {
  const lengths = columns.map((column) => sql`coalesce(octet_length(${sql.id(column)}), 0)`);
  const { rows } = await sql<{ place: number; bytes: number }>`select rowid as place,
    ${sql.join(lengths, sql` + `)} as bytes from ${sql.id(table)}
    where rowid > ${after} order by rowid limit ${ROWS_AT_ONCE}`.execute(source);
  let total = 0;
  for (const { place, bytes } of rows) {
    total += bytes;
    if (total >= BYTES_AT_ONCE) return place;
  }
  return rows.at(-1)?.place;
}

async function copyTable(source: Db, target: Db, table: string, columns: string[]): Promise<Copied> {
  for (let after = Number.MIN_SAFE_INTEGER; ;) {
    const last = await batchEnd(source, table, columns, after);
    if (last === undefined) break;
    const { rows } = await sql<object>`select * from ${sql.id(table)}
      where rowid > ${after} and rowid <= ${last} order by rowid`.execute(source);
    after = last;
    await (target as unknown as Kysely<Record<string, object>>).insertInto(table).values(rows).execute();
  }
  const [expected, rows] = [await countRows(source, table), await countRows(target, table)];
  if (rows !== expected) throw new Error(`the table ${table} has ${expected} rows, but ${rows} arrived.`);
  return { table, rows };
}

/** Rows came with their numbers, so each sequence must go on from the highest. */
async function resetSequences(target: Db, table: string, columns: string[]): Promise<void> {
  for (const column of columns) {
    await sql`select setval(pg_get_serial_sequence(quote_ident(${table}), ${column}), max(${sql.id(column)}))
      from ${sql.id(table)}`.execute(target);
  }
}

async function copyTables(source: Db, target: Db): Promise<Copied[]> {
  // Again, now that no instance can write.
  await refuseUnlessEmpty(target);
  // In the order of their making, so a table comes after those that it refers to.
  const { rows: tables } = await sql<{ name: string }>`select name from sqlite_schema
    where type = 'table' and name not glob 'sqlite_*' order by rowid`.execute(source);
  const columnsOf = new Map(
    (await target.introspection.getTables()).map((each) => [each.name, each.columns]),
  );
  const copied: Copied[] = [];
  for (const { name } of tables.filter((table) => holdsData(table.name))) {
    const columns = columnsOf.get(name);
    if (!columns) throw new Error(`the table ${name} is not one of Askwell's.`);
    const serials = columns.flatMap((column) => (column.isAutoIncrementing ? column.name : []));
    const names = columns.map((column) => column.name);
    copied.push(await copyTable(source, target, name, names));
    await resetSequences(target, name, serials);
    await sql`analyze ${sql.id(name)}`.execute(target);
  }
  return copied;
}

/** Copies a SQLite store, as it is at one instant, into an empty PostgreSQL database: every row, or none. */
export async function copyToPostgres(path: string, url: string): Promise<Copied[]> {
  const source = await openSqlite(path, { create: false });
  let target: Db | undefined;
  try {
    target = await openPostgres(url, { check: refuseUnlessEmpty });
    // A snapshot that, unlike `transaction()`, leaves a running server free to write. Closing ends it.
    await sql`begin deferred`.execute(source);
    return await inTransaction(target, (transaction) =>
      copyTables(source, transaction).catch((cause: unknown) => {
        throw new Error(`Nothing was copied: ${(cause as Error).message}`, { cause });
      }),
    );
  } finally {
    await Promise.all([source.destroy(), target?.destroy()]);
  }
}
