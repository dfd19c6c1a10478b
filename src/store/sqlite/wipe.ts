/**
 * `secure_delete` zeros a deleted row, but not its older pages in the log, nor the copies that were left in unused
 * bytes when pages were rearranged. Emptying the log removes the first kind, and only `VACUUM` the second.
 */
import { randomUUID } from 'node:crypto';
import { statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Db } from '../db.ts';

/** Submissions wait while a store is compacted, so a larger one is left until its owner asks. */
export const COMPACTS_UP_TO_MB = 100;

const MB = 1e6;
/** How long submissions are kept waiting for a reader to finish, and how long they then have to themselves. */
const HOLD_MS = 50;
/** The notice of a compaction that crashed counts for no longer. */
const LONGEST_COMPACTION_MS = 60 * 60 * 1000;

export interface WipeOptions {
  /** Compacts whatever the size. */
  isAsked?: boolean;
  signal?: AbortSignal;
}

/** It keeps the connection meanwhile, so no other query meets the setting. */
function withPragma<Result>(
  db: Db,
  name: string,
  value: string | number,
  work: (connection: Db) => Promise<Result>,
): Promise<Result> {
  return db.connection().execute(async (connection) => {
    const { rows } = await sql.raw<Record<string, number>>(`pragma ${name}`).execute(connection);
    await sql.raw(`pragma ${name} = ${value}`).execute(connection);
    try {
      return await work(connection);
    } finally {
      await sql.raw(`pragma ${name} = ${Object.values(rows[0]!)[0]}`).execute(connection);
    }
  });
}

async function emptyLog(db: Db, patienceMs: number, signal?: AbortSignal): Promise<void> {
  const deadline = performance.now() + patienceMs;
  do {
    // This does most of the copying, and holds up no writer.
    await sql`pragma wal_checkpoint(passive)`.execute(db);
    const { rows } = await withPragma(db, 'busy_timeout', HOLD_MS, (connection) =>
      sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(connection),
    );
    if (rows[0]!.busy === 0) return;
    await sleep(HOLD_MS, undefined, { signal });
  } while (performance.now() < deadline);
  throw new Error('another program, such as a backup, is keeping the database busy');
}

async function megabytesInUse(db: Db): Promise<number> {
  const { rows } = await sql<{ bytes: number }>`select (page_count - freelist_count) * page_size as bytes
    from pragma_page_count, pragma_freelist_count, pragma_page_size`.execute(db);
  return rows[0]!.bytes / MB;
}

/** A disk that it filled would refuse submissions. One copy goes to the log, and one may be a temporary file. */
async function refuseWithoutRoom(path: string, size: number): Promise<void> {
  const { bavail, bsize } = await statfs(path);
  const [free, needed] = [Math.floor((bavail * bsize) / MB), Math.ceil(2 * size)];
  if (free < needed) throw new Error(`compacting needs ${needed} MB of free disk, and there are ${free}`);
}

/** The notice has every other connection, in any process, wait for the lock instead of giving up. */
async function withNotice(db: Db, work: () => Promise<void>): Promise<void> {
  const [id, now] = [randomUUID(), Date.now()];
  await db.deleteFrom('compactions').where('ends_by', '<=', new Date(now).toISOString()).execute();
  const notice = { id, ends_by: new Date(now + LONGEST_COMPACTION_MS).toISOString() };
  await db.insertInto('compactions').values(notice).execute();
  try {
    await work();
  } finally {
    await db.deleteFrom('compactions').where('id', '=', id).execute();
  }
}

/** Tells whether it has compacted the store too. `db` must run on a thread of its own. */
export async function wipeSqlite(
  db: Db,
  path: string,
  patienceMs: number,
  { isAsked, signal }: WipeOptions = {},
): Promise<boolean> {
  // First, because behind a long reader each try would add a copy of the store to the log.
  await emptyLog(db, patienceMs, signal);
  const size = await megabytesInUse(db);
  if (size > COMPACTS_UP_TO_MB && !isAsked) return false;
  await refuseWithoutRoom(path, size);
  signal?.throwIfAborted();
  await withNotice(db, async () => {
    // Where SQLite builds its copy of the store.
    const place = size > COMPACTS_UP_TO_MB ? 'file' : 'memory';
    await withPragma(db, 'temp_store', place, (connection) => sql`vacuum`.execute(connection));
    await emptyLog(db, patienceMs, signal);
  });
  return true;
}
