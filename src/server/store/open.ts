import type { Kysely } from 'kysely';
import { countSubmissions } from './counts.ts';
import type { Engine, EngineOptions } from './engine.ts';
import { groupCommit } from './group-commit.ts';
import { migrate } from './migrate.ts';
import { getSubmission, readSubmissions } from './read-submissions.ts';
import { openSqlite } from './sqlite/engine.ts';
import { sqlitePath } from './sqlite/path.ts';
import type { NewSubmission, Store } from './store.ts';
import type { Tables } from './tables.ts';
import { addUpload, getUploads, removeAbandonedUploads } from './uploads.ts';
import { getVersion, listHandles, listVersions, saveVersions } from './versions.ts';
import { writeSubmissions } from './write-submissions.ts';

export async function openStore(databaseUrl: string, options: EngineOptions = {}): Promise<Store> {
  return createStore(await openDatabase(databaseUrl, options));
}

/** A migrated database, for the query modules in this folder. */
export async function openDatabase(
  databaseUrl: string,
  options: EngineOptions = {},
): Promise<Kysely<Tables>> {
  const path = sqlitePath(databaseUrl);
  // The URL stays out of the message: it may hold a password.
  if (!path) throw new Error('The database URL must start with "file:", as in file:data/askwell.db.');
  let engine: Engine | undefined;
  try {
    engine = openSqlite(path, options);
    await migrate(engine);
    return engine.db;
  } catch (cause) {
    await engine?.db.destroy();
    throw new Error(`Cannot open the database ${path}: ${(cause as Error).message}`, { cause });
  }
}

export function createStore(db: Kysely<Tables>): Store {
  const writes = groupCommit((batch: NewSubmission[]) => writeSubmissions(db, batch));
  let closing: Promise<void> | undefined;

  async function close(): Promise<void> {
    await writes.drain();
    // Queues behind any transaction that is still running, which `destroy` would cut off.
    await db.connection().execute(async () => {});
    await db.destroy();
  }

  return {
    saveVersions: (definitions) => saveVersions(db, definitions),
    getVersion: (form, version) => getVersion(db, form, version),
    listVersions: (form) => listVersions(db, form),
    listHandles: () => listHandles(db),
    addSubmission: (submission) =>
      closing ? Promise.reject(new Error('The store is closed.')) : writes.add(submission),
    getSubmission: (id) => getSubmission(db, id),
    readSubmissions: (form) => readSubmissions(db, form),
    countSubmissions: (form) => countSubmissions(db, form),
    addUpload: (upload) => addUpload(db, upload),
    getUploads: (ids) => getUploads(db, ids),
    removeAbandonedUploads: (before) => removeAbandonedUploads(db, before),
    async ping() {
      await db.selectFrom('versions').select('form').limit(1).execute();
    },
    close: () => (closing ??= close()),
  };
}
