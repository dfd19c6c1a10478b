import { statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { createLog } from '../../src/errors/log.ts';
import { deleteSubmissions, eraseSubmissions } from '../../src/results/deletion.ts';
import { awaitsCompaction, finishErasures, startFinishing } from '../../src/results/erasure/finish.ts';
import type { DatabaseOptions } from '../../src/store/database.ts';
import { hasChores } from '../../src/store/erasure/chores.ts';
import { folderStorage } from '../../src/store/files/folder-storage.ts';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { COMPACTS_UP_TO_MB } from '../../src/store/sqlite/wipe.ts';
import { definition, openForTest, readAll, sqliteUrl, submission } from '../store/fixtures.ts';
import { connectBeside } from '../support/stored.ts';
import { filesHolding, OWNER } from './support.ts';

vi.mock('node:fs/promises', { spy: true });

async function start(options?: DatabaseOptions, url = sqliteUrl()) {
  const store = await openForTest(url, options);
  await store.saveVersions([definition('v1', [{}])]);
  const dir = dirname(sqlitePath(url)!);
  const services = { store, files: folderStorage(`${dir}/uploads`), log: createLog('silent') };
  const add = async (a: string) =>
    ((await store.addSubmission(submission({ answers: { a } }))) as { id: string }).id;
  return {
    url,
    store,
    services,
    add,
    holding: (text: string) => filesHolding(dir, text),
    erase: (id: string) => eraseSubmissions(services, 'meetup', [id], OWNER),
    /** Leaves the text in free pages, as a release without `secure_delete` did. */
    leaveStray(text: string) {
      using beside = connectBeside(url);
      beside.exec('pragma secure_delete = off; create table old (text)');
      beside.prepare('insert into old values (?)').run(text.repeat(100_000));
      beside.exec('drop table old');
    },
  };
}

test('an erasure takes stray copies too, and leaves the other rows as they were', async () => {
  const { url, store, add, erase, holding, leaveStray } = await start();
  const ids = await Promise.all(Array.from({ length: 300 }, (_, at) => add(`Person ${at}.`)));
  leaveStray('Person 7.');
  const rows = () => store.db.selectFrom('submissions').selectAll().where('id', '<>', ids[7]!).execute();
  const before = await rows();
  expect(await erase(ids[7]!)).toEqual({ count: 1 });
  expect(holding('Person 7.')).toEqual([]);
  expect(holding('Person 8.')).toEqual(['askwell.db']);
  expect(await rows()).toEqual(before);
  using beside = connectBeside(url);
  expect(beside.prepare('pragma integrity_check').get()).toEqual({ integrity_check: 'ok' });
});

test('erasures that come together share a compaction', async () => {
  const { store, services, add } = await start();
  const ids = await Promise.all(['a', 'b', 'c'].map(add));
  for (const id of ids) await deleteSubmissions(services, 'meetup', [id]);
  let wipes = 0;
  const counting = { ...services, store: { ...store, wipe: () => ((wipes += 1), store.wipe!()) } };
  await Promise.all(ids.map(() => finishErasures(counting)));
  expect(wipes).toBe(1);
});

test('the next server finishes an erasure that was cut short', async () => {
  const first = await start();
  await deleteSubmissions(first.services, 'meetup', [await first.add('Needle')]);
  expect(first.holding('Needle')).toEqual(['askwell.db-wal']);
  const { store, services, holding } = await start({}, first.url);
  const stop = startFinishing(services);
  await expect.poll(() => hasChores(store.db), { timeout: 20_000 }).toBe(false);
  await stop();
  expect(holding('Needle')).toEqual([]);
});

test('behind a long reader it says that copies are left, and finishes later', async () => {
  const { url, store, services, add, erase, holding } = await start({ busyTimeoutMs: 200 });
  const id = await add('Needle');
  using backup = connectBeside(url);
  backup.exec('begin; select count(*) from submissions');
  expect(await erase(id)).toEqual({ count: 1, unfinished: expect.stringContaining('such as a backup') });
  expect(await readAll(store)).toEqual([]);
  await add('Another');
  backup.exec('commit');
  expect(await finishErasures(services)).toEqual({});
  expect(holding('Needle')).toEqual([]);
});

test('without free disk it erases the rows, says what compacting needs, and finishes later', async () => {
  const { store, services, add, erase, holding, leaveStray } = await start();
  const id = await add('Needle');
  leaveStray('Stray');
  vi.mocked(statfs).mockResolvedValueOnce({ ...(await statfs('.')), bavail: 0 });
  expect(await erase(id)).toEqual({
    count: 1,
    unfinished: expect.stringMatching(/needs \d+ MB of free disk, and there are 0/),
  });
  expect([holding('Needle'), holding('Stray'), await hasChores(store.db)]).toEqual([
    [],
    ['askwell.db'],
    true,
  ]);
  expect(await finishErasures(services)).toEqual({});
  expect(holding('Stray')).toEqual([]);
});

test('a large store is compacted only when asked, and submissions outwait that', async () => {
  const { url, store, services, add, erase, holding, leaveStray } = await start();
  {
    using beside = connectBeside(url);
    beside.exec(`create table ballast as select zeroblob(${COMPACTS_UP_TO_MB * 1e6}) as bytes`);
  }
  const id = await add('Needle');
  leaveStray('Stray');
  expect(await erase(id)).toEqual({ count: 1, awaitsCompaction: true });
  expect([holding('Needle'), holding('Stray')]).toEqual([[], ['askwell.db']]);
  expect([await hasChores(store.db), await awaitsCompaction(store)]).toEqual([false, true]);

  // As a server beside the command. Its patience is far shorter than the compaction.
  const server = await start({ busyTimeoutMs: 250 }, url);
  const compacting = finishErasures(services, { isAsked: true });
  let sent = 0;
  do {
    await server.add('Meanwhile');
    sent += 1;
  } while (!(await Promise.race([compacting, sleep(5)])));
  expect(await compacting).toEqual({});
  expect(await readAll(store)).toHaveLength(sent);
  expect(holding('Stray')).toEqual([]);
});
