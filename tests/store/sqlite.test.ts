import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { openSqlite } from '../../src/store/sqlite/database.ts';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { connectBeside } from '../support/stored.ts';
import { openForTest, readAll, scratchFolder, sqliteUrl, storeOn, submission } from './fixtures.ts';

async function openWithDatabase() {
  const db = await openSqlite(sqlitePath(sqliteUrl()));
  return { store: storeOn(db), run: async (text) => (await sql.raw(text).execute(db)).rows };
}

test.each([
  ['file:data/askwell.db', resolve('data/askwell.db')],
  ['file:/srv/100% a.db', '/srv/100% a.db'],
  ['file:///srv/my%20site/a.db', '/srv/my site/a.db'],
])('%s names a file', (url, path) => {
  expect(sqlitePath(url)).toBe(path);
});

test.each(['file:', 'file::memory:', 'file://data/askwell.db'])('%s is refused', (url) => {
  expect(() => sqlitePath(url)).toThrow('names no file');
});

test('another scheme is refused without showing its password', async () => {
  await expect(openStore('mysql://me:secret@localhost/db')).rejects.toThrow(/^(?!.*secret).*"file:"/);
});

test('makes the folder, unless told to create nothing', async () => {
  const folder = scratchFolder();
  const url = `file:${folder}/deep/er/a.db`;
  await expect(openStore(url, { create: false })).rejects.toThrow('a.db: it does not exist');
  expect(readdirSync(folder)).toEqual([]);
  await openForTest(url);
  expect(readdirSync(join(folder, 'deep/er'))).toContain('a.db');
});

test('names a file that is no database', async () => {
  const url = sqliteUrl();
  writeFileSync(sqlitePath(url), 'Some other file. '.repeat(100));
  await expect(openStore(url)).rejects.toThrow('askwell.db: file is not a database');
});

test('leaves every byte of a newer store as it was', async () => {
  const url = sqliteUrl();
  const newer = new DatabaseSync(sqlitePath(url));
  newer.exec(`create table askwell_migrations (name); insert into askwell_migrations values ('9999-future')`);
  newer.close();
  const before = readFileSync(sqlitePath(url));
  await expect(openStore(url)).rejects.toThrow('newer release');
  expect(readFileSync(sqlitePath(url)).equals(before)).toBe(true);
});

test('syncs every commit to a write-ahead log', async () => {
  const { run } = await openWithDatabase();
  expect(await run('pragma journal_mode')).toEqual([{ journal_mode: 'wal' }]);
  expect(await run('pragma synchronous')).toEqual([{ synchronous: 2 }]);
});

test('a full database rejects, and takes writes again once there is room', async () => {
  const { store, run } = await openWithDatabase();
  const large = submission({ answers: { text: 'x'.repeat(100_000) } });
  await run('pragma max_page_count = 1');
  await expect(store.addSubmission(large)).rejects.toThrow('full');
  await run('pragma max_page_count = 10000');
  await store.addSubmission(large);
  expect(await readAll(store)).toHaveLength(1);
});

test('a failure of the commit itself is no success', async () => {
  const { store, run } = await openWithDatabase();
  await run('create table trap (id references submissions (id) deferrable initially deferred)');
  await run(`create trigger spring after insert on submissions begin insert into trap values ('none'); end`);
  await expect(store.addSubmission(submission())).rejects.toThrow('FOREIGN KEY');
  await run('drop trigger spring');
  await store.addSubmission(submission());
  expect(await readAll(store)).toHaveLength(1);
});

test('under another writer’s lock it opens and reads, and waits to write without blocking', async () => {
  const url = sqliteUrl();
  const patient = await openForTest(url);
  const other = connectBeside(url);
  onTestFinished(() => other.close());
  other.exec('begin immediate');
  const hasty = await openForTest(url, { create: false, busyTimeoutMs: 10 });
  expect(await readAll(hasty)).toEqual([]);
  await expect(hasty.addSubmission(submission())).rejects.toThrow('locked');
  const waiting = patient.addSubmission(submission());
  await sleep(20);
  other.exec('commit');
  expect(await waiting).toMatchObject({ kind: 'stored' });
});
