import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { actOn } from '../../src/results/bulk/act.ts';
import { readJob, startJob, stopJob } from '../../src/results/bulk/jobs.ts';
import { selectMatching } from '../../src/results/bulk/selection.ts';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { countsByStatus } from '../../src/store/submissions/counts.ts';
import { horizonOf } from '../../src/store/submissions/horizon.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { jobWords } from '../../src/studio/inbox/job-page.ts';
import { define } from '../parity/app.ts';
import { ENGINES, readAll, sqliteUrl } from '../store/fixtures.ts';
import { formWith, OWNER } from './support.ts';

const FIELDS = 'fields: [{ key: n, type: number, label: N }]';
const PLAIN = define('meetup', FIELDS);
const WAITING = define('meetup', `limit: 1\nwaitlist: true\n${FIELDS}`);

const numbered = (length: number) => Array.from({ length }, (_, n) => ({ n }));

async function bulkOn(url: string, definition = PLAIN) {
  const form = await formWith(url, definition);
  const { store } = form;
  const services = { store, log: { error: vi.fn(), warn: vi.fn(), info: vi.fn() } };
  const horizon = () => horizonOf(store.db, 'meetup');
  const select = async (filter = {}, at?) => selectMatching(store, 'meetup', filter, at ?? (await horizon()));
  const act = (selection, deed, goesOn?) =>
    actOn(services, { form: 'meetup', selection, deed, actor: OWNER, goesOn });
  const left = async () => (await readAll(store)).map(({ answers, outcome }) => `${answers.n} ${outcome}`);
  const movesUp = () =>
    store.db.selectFrom('submission_events').selectAll().where('change', '=', 'moved_up').execute();
  return { ...form, services, horizon, select, act, left, movesUp };
}

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('it acts on what was counted, and on nothing that arrived later', async () => {
    const { store, add, horizon, select, act } = await bulkOn(await createUrl());
    const ids = await add(numbered(450));
    await setStatus(store.db, 'meetup', [ids[20]], 'resolved', OWNER);
    const shown = await horizon();
    await add([{ n: 1000 }]);
    const selection = await select({ where: 'n >= 10' }, shown);
    expect(selection.total).toBe(440);
    const arriving = async () => (await add([{ n: 2000 }])).length > 0;
    expect(await act(selection, 'resolved', arriving)).toEqual({ passed: 440, changed: 439, spared: 0 });
    expect(await countsByStatus(store.db, 'meetup')).toMatchObject({ resolved: 440, new: 14 });

    // SQLite gives these arrivals the `seq`s of rows that have just been deleted.
    expect(await act(await select(), 'delete', arriving)).toMatchObject({ passed: 454, changed: 454 });
    expect((await readAll(store)).map(({ answers }) => answers.n)).toEqual([2000, 2000, 2000]);
  });

  test('one that is restored from spam, or marked as spam, while the work runs is left alone', async () => {
    const { store, add, select, act } = await bulkOn(await createUrl());
    const ids = await add(numbered(202));
    const mark = (id, status) => async () => (await setStatus(store.db, 'meetup', [id], status, OWNER)) >= 0;
    expect(await act(await select(), 'archived', mark(ids[201], 'spam'))).toMatchObject({ changed: 201 });
    expect((await store.getSubmission(ids[201])).status).toBe('spam');

    await act(await select(), 'spam');
    const done = await act(await select({ status: 'spam' }), 'delete', mark(ids[0], 'new'));
    expect((await readAll(store)).map(({ id }) => id)).toEqual([ids[0]]);
    expect(jobWords({ ...done, deed: 'delete', total: 202, state: 'done', at: 0 })).toBe(
      'Deleted 201 submissions. 1 submission was left alone, since it no longer matched.',
    );
  });

  test('one who waits is passed over, and gets the place if they are left alone after all', async () => {
    const { store, add, select, act, left } = await bulkOn(await createUrl(), WAITING);
    const ids = await add(numbered(202));
    const review = async () => (await setStatus(store.db, 'meetup', [ids[1]], 'reviewed', OWNER)) >= 0;
    await act(await select({ status: 'new' }), 'delete', review);
    expect(await left()).toEqual(['1 complete']);
  });

  test.each(['delete', 'spam'])('nobody who is about to go moves up: %s', async (deed) => {
    const { store, add, select, act, movesUp } = await bulkOn(await createUrl(), WAITING);
    const ids = await add(numbered(251));
    expect((await store.getSubmission(ids[250])).outcome).toBe('waiting');
    const movedMeanwhile = [];
    await act(
      await select({ where: 'n < 250' }),
      deed,
      async ({ passed }) => passed === 250 || movedMeanwhile.push(...(await movesUp())) >= 0,
    );
    expect(movedMeanwhile).toEqual([]);
    expect((await movesUp()).map((event) => event.submission_id)).toEqual([ids[250]]);
    expect((await store.getSubmission(ids[250])).outcome).toBe('complete');
  });
});

test('one who waits ahead of a freed place is passed over, and gets it if the work is stopped', async () => {
  const parties = define('meetup', `limit: 2\nseats: n\nwaitlist: true\n${FIELDS}`);
  const { store, add, select, act, left, movesUp } = await bulkOn(sqliteUrl(), parties);
  const [first] = await add([1, 2, 1].map((n) => ({ n })));
  await add(Array.from({ length: 199 }, () => ({ n: 2 })));
  await deleteSubmissions({ store }, 'meetup', [first]);
  const stop = async () => void expect(await movesUp()).toEqual([]);
  expect(await act(await select(), 'delete', stop)).toMatchObject({ passed: 200, changed: 200 });
  expect(await left()).toEqual(['2 complete']);
});

test('a row that takes the seq of a deleted one is not taken for it', async () => {
  const { store, add, horizon, select } = await bulkOn(sqliteUrl());
  const ids = await add(numbered(3));
  const shown = await horizon();
  await deleteSubmissions({ store }, 'meetup', [ids[2]]);
  await vi.waitUntil(() => Date.now() > Date.parse(shown.submittedAt));
  await add([{ n: 9 }]);
  expect([(await horizon()).seq, (await select({}, shown)).total]).toEqual([shown.seq, 2]);
});

test('the same number of other rows is another selection, and a faulty filter is none', async () => {
  const { store, add, select } = await bulkOn(sqliteUrl());
  const ids = await add(numbered(2));
  await setStatus(store.db, 'meetup', [ids[0]], 'spam', OWNER);
  const before = await select({ status: 'spam' });
  await setStatus(store.db, 'meetup', [ids[0]], 'new', OWNER);
  await setStatus(store.db, 'meetup', [ids[1]], 'spam', OWNER);
  const after = await select({ status: 'spam' });
  expect(after.total).toBe(before.total);
  expect(after.digest).not.toBe(before.digest);
  await expect(select({ where: 'm > 1' })).rejects.toMatchObject({ status: 400 });
});

test('a job can be stopped, tells the true count, and is known only to its form', async () => {
  const { store, services, add, select } = await bulkOn(sqliteUrl());
  await add(numbered(1000));
  const { id, ended } = await startJob(services, 'meetup', await select(), 'archived', OWNER);
  await stopJob(store.db, 'meetup', id);
  const job = await ended;
  const { archived } = await countsByStatus(store.db, 'meetup');
  expect(await readJob(store.db, 'meetup', id)).toEqual(job);
  expect(jobWords(job)).toBe(
    `Marked ${archived} submissions as archived. ${1000 - archived} submissions were not reached, as it was stopped.`,
  );
  expect(await readJob(store.db, 'other', id)).toBeUndefined();
});

test('a job whose server has gone is reported as cut short', async () => {
  const { store, services, add, select } = await bulkOn(sqliteUrl());
  await add(numbered(1000));
  const { id, ended } = await startJob(services, 'meetup', await select(), 'archived', OWNER);
  const reading = readJob(store.db, 'meetup', id);
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 120_000);
  onTestFinished(() => later.mockRestore());
  expect(jobWords(await reading)).toMatch(/^The work was cut short.* were not reached\.$/);
  await ended;
});

test('a deletion whose wipe takes minutes is still reported as running', async () => {
  const { store, services, add, select } = await bulkOn(sqliteUrl());
  await add(numbered(3));
  const [began, wiped] = [Promise.withResolvers(), Promise.withResolvers()];
  const wipe = () => {
    began.resolve(true);
    return wiped.promise;
  };
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const slow = { ...services, store: { ...store, wipe } };
  const { id, ended } = await startJob(slow, 'meetup', await select(), 'delete', OWNER);
  await began.promise;
  vi.advanceTimersByTime(120_000);
  await expect.poll(() => readJob(store.db, 'meetup', id)).toMatchObject({ state: 'running', passed: 3 });
  wiped.resolve(true);
  await ended;
  expect(await readJob(store.db, 'meetup', id)).toMatchObject({ state: 'done', changed: 3 });
});
