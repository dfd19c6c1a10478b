import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Definition, Field } from '../../src/engine/form.ts';
import { scanSubmissions } from '../../src/results/scan.ts';
import { createStore } from '../../src/store/create.ts';
import { openStore } from '../../src/store/open.ts';
import { openPostgres } from '../../src/store/postgres/database.ts';
import { createQueries } from '../../src/store/queries.ts';
import { openSqlite } from '../../src/store/sqlite/database.ts';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import type { NewSubmission } from '../../src/store/submissions/rows.ts';
import type { Store } from '../../src/store/store.ts';
import { IS_QUICK_RUN } from '../support/kinds.ts';
import { startCluster, startPostgres, type Postgres } from '../support/postgres.ts';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'askwell-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const sqliteUrl = () => `file:${join(scratchFolder(), 'askwell.db')}`;

let cluster: Promise<Postgres> | undefined;

export const postgresUrl = async () => (await (cluster ??= startPostgres())).createDatabase();

const SQLITE = {
  name: 'SQLite',
  createUrl: async () => sqliteUrl(),
  openDatabase: (url: string) => openSqlite(sqlitePath(url)!),
};

const POSTGRESQL = {
  name: 'PostgreSQL',
  createUrl: async () => (await (cluster ??= startCluster())).createDatabase(),
  openDatabase: (url: string) => openPostgres(url),
};

/** Every engine takes the same suite. `createUrl` names an empty database that lasts for one test. */
export const ENGINES = IS_QUICK_RUN ? [SQLITE] : [SQLITE, POSTGRESQL];

export async function openForTest(...args: Parameters<typeof openStore>) {
  const store = await openStore(...args);
  onTestFinished(() => store.close());
  return store;
}

/** A store on the test's own connection and thread. */
export function storeOn(db: Parameters<typeof createQueries>[0]) {
  const queries = createQueries(db);
  onTestFinished(() => queries.close());
  return createStore(queries, queries, queries, { db, reports: db });
}

export function definition(version: string, fields: Partial<Field>[] = [], handle = 'meetup'): Definition {
  return {
    handle,
    version,
    name: 'Meetup',
    kind: 'survey',
    locales: ['en'],
    pages: [
      { key: 'main', fields: fields.map((field) => ({ key: 'a', type: 'text', label: 'Same', ...field })) },
    ],
    thanks: [],
    origins: [],
    workspace: 'default',
  };
}

export function submission(changes: Partial<NewSubmission> = {}): NewSubmission {
  return {
    form: 'meetup',
    version: 'v1',
    channel: 'api',
    locale: 'en',
    status: 'new',
    answers: {},
    ...changes,
  };
}

export async function readAll(store: Store, form = 'meetup') {
  const batches = await Array.fromAsync(scanSubmissions(store.reports, form, { status: 'all' }));
  return batches.flat().map(({ submission }) => submission);
}

/** Adds them all at once. */
export async function resultsOf(store: Store, batch: Partial<NewSubmission>[]) {
  const results = await Promise.all(batch.map((changes) => store.addSubmission(submission(changes))));
  return results.map(({ kind }) => kind).join(' ');
}
