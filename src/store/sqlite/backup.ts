import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { folderStorage, syncFolder } from '../files/folder-storage.ts';
import { realPath } from '../files/location.ts';
import { isUploadId } from '../files/storage.ts';

export interface Backup {
  submissions: number;
  uploads: number;
  /** Uploads that the copy names, whose files were gone. */
  missing: string[];
}

export function uploadsBeside(target: string): string {
  return `${target}.uploads`;
}

function checkPaths(store: string, target: string, uploads?: string): void {
  if (!existsSync(store)) {
    throw new Error(
      `The store ${store} does not exist. Run this in the folder of the site, or set ASKWELL_DATABASE_URL.`,
    );
  }
  const isLive =
    ['', '-wal', '-shm', '-journal'].some((suffix) => realPath(store) + suffix === realPath(target)) ||
    (uploads && realPath(uploads) === realPath(uploadsBeside(target)));
  if (isLive) throw new Error(`${target} is part of the live store. Name another file.`);
  // SQLite would replay that log onto the copy.
  if (existsSync(`${target}-wal`))
    throw new Error(`${target} is a store in use: it has a -wal file. Name another file.`);
  if (statSync(target, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${target} is a folder. Name a file, such as ${join(target, 'askwell.db')}.`);
  }
}

function reading<T>(path: string, read: (database: DatabaseSync) => T): T {
  const database = new DatabaseSync(path, { readOnly: true, timeout: 5000 });
  try {
    return read(database);
  } finally {
    database.close();
  }
}

/** One read transaction, which holds up no writer. */
async function snapshot(store: string, draft: string): Promise<{ submissions: number; ids: string[] }> {
  await writeFile(draft, '', { mode: 0o600 });
  reading(store, (live) => live.prepare('vacuum into ?').run(draft));
  const file = await open(draft, 'r+');
  await file.sync().finally(() => file.close());
  return reading(draft, (copy) => ({
    submissions: Number(copy.prepare('select count(*) as total from submissions').get()!.total),
    ids: copy
      .prepare('select id from uploads')
      .all()
      .map(({ id }) => String(id)),
  }));
}

/** An upload never changes, so one that an earlier backup copied stays. Gives those that were gone. */
async function copyUploads(ids: string[], from: string, to: string): Promise<string[]> {
  const missing: string[] = [];
  for (const id of ids.filter((each) => !existsSync(join(to, each)))) {
    try {
      await folderStorage(to).put(id, await folderStorage(from).open(id));
    } catch (error) {
      if (existsSync(join(from, id))) throw error;
      missing.push(id);
    }
  }
  return missing;
}

/** What the owner has deleted must not live on beside a backup that no longer names it. */
async function pruneUploads(kept: Set<string>, folder: string): Promise<void> {
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    if (isUploadId(name) && !kept.has(name)) await rm(join(folder, name));
  }
}

/** Copies a live SQLite store, and the files in `uploads` that it names. `target` changes only once all is copied. */
export async function backUp(store: string, target: string, uploads?: string): Promise<Backup> {
  checkPaths(store, target, uploads);
  await mkdir(dirname(target), { recursive: true });
  const draft = `${target}.${randomUUID()}.partial`;
  try {
    const { submissions, ids } = await snapshot(store, draft);
    const missing = uploads ? await copyUploads(ids, uploads, uploadsBeside(target)) : [];
    await rename(draft, target);
    await syncFolder(dirname(target));
    await pruneUploads(new Set(ids), uploadsBeside(target));
    return { submissions, uploads: ids.length - missing.length, missing };
  } finally {
    await rm(draft, { force: true });
  }
}
