import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { sqliteThread } from '../../src/store/sqlite/thread.ts';
import { connectBeside } from '../support/stored.ts';
import { definition, openForTest, readAll, sqliteUrl, submission } from './fixtures.ts';

test('submissions are stored while a slow report runs', async () => {
  const url = sqliteUrl();
  const store = await openForTest(url);
  await store.saveVersions([definition('v1')]);
  using other = connectBeside(url);
  other.exec(`drop table versions; create view versions as
    with recursive n(i) as (select 1 union all select i + 1 from n where i < 5e6) select max('meetup') as form from n`);
  await readAll(store);
  const report = store.listHandles();
  const add = async () => {
    await store.addSubmission(submission());
    return store.countSubmissions('meetup');
  };
  expect(await Promise.race([report, add()])).toBe(1);
  expect(await report).toHaveLength(1);
});

test('a thread that died rejects its calls, and the next call starts another', async () => {
  const url = sqliteUrl();
  const thread = sqliteThread(sqlitePath(url), { create: false, readOnly: true });
  onTestFinished(() => thread.close());
  await expect(thread.listHandles()).rejects.toThrow('does not exist');
  await (await openForTest(url)).saveVersions([definition('v1')]);
  expect(await thread.listHandles()).toEqual(['meetup']);
  await expect(thread.saveVersions([definition('v2')])).rejects.toThrow('readonly');
});

test('a value that cannot cross to the thread is rejected, and the store goes on', async () => {
  const store = await openForTest(sqliteUrl());
  await expect(store.addSubmission(submission({ locale: () => 'en' }))).rejects.toThrow('cloned');
  expect(await store.addSubmission(submission())).toMatchObject({ kind: 'stored' });
});

test('a process waits for its writes, and then ends though the store is open', async () => {
  const url = sqliteUrl();
  const script = `import { openStore } from '${new URL('../../src/store/open.ts', import.meta.url)}';
    (await openStore(process.argv[1])).addSubmission(${JSON.stringify(submission())});`;
  await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, url], {
    timeout: 30_000,
  });
  expect(await readAll(await openForTest(url))).toHaveLength(1);
});
