import { createStore } from './create.ts';
import type { DatabaseOptions } from './database.ts';
import { isPostgresUrl } from './postgres/url.ts';
import { sqlitePath } from './sqlite/path.ts';
import { sqliteThread } from './sqlite/thread.ts';
import { wipeSqlite } from './sqlite/wipe.ts';
import type { Store } from './store.ts';

export async function openStore(databaseUrl: string, options: DatabaseOptions = {}): Promise<Store> {
  if (isPostgresUrl(databaseUrl)) {
    return (await import('./postgres/store.ts')).openPostgresStore(databaseUrl, options);
  }
  const path = sqlitePath(databaseUrl);
  // The URL stays out of the message: it may hold a password.
  if (!path)
    throw new Error(
      'The database URL must start with "postgres://", or with "file:" as in file:data/askwell.db.',
    );
  const intake = sqliteThread(path, options);
  await intake.ping();
  const owner = sqliteThread(path, { ...options, create: false });
  const reports = sqliteThread(path, { ...options, create: false, readOnly: true });
  const store = createStore(intake, owner, reports);
  const { busyTimeoutMs = 5000 } = options;
  return { ...store, wipe: (how) => wipeSqlite(store.db, path, busyTimeoutMs, how) };
}
