import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { parseFilter } from '../../src/results/filter.ts';
import { countsByStatus } from '../../src/store/submissions/counts.ts';
import { listSubmissions, neighboursOf } from '../../src/results/inbox.ts';
import { addNote } from '../../src/results/notes.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { timelineOf } from '../../src/store/submissions/timeline.ts';
import type { Services } from '../../src/services/services.ts';
import type { NewSubmission } from '../../src/store/submissions/rows.ts';
import type { Store } from '../../src/store/store.ts';
import { openForTest, sqliteUrl, submission } from '../store/fixtures.ts';

const OWNER = { id: 'u', name: 'Owner' };

async function add(store: Store, count: number, changes: Partial<NewSubmission> = {}) {
  const added = Array.from({ length: count }, (_, n) =>
    store.addSubmission(submission({ answers: { n }, ...changes })),
  );
  return (await Promise.all(added)).map((result) => (result as { id: string }).id);
}

async function remove(store: Store, ids: string[]) {
  const removed: string[] = [];
  const files = { remove: async (id: string) => void removed.push(id) };
  return { count: await deleteSubmissions({ store, files } as Services, 'meetup', ids), removed };
}

async function found(store: Store, filter: Record<string, string>) {
  const { submissions } = await listSubmissions(store, 'meetup', parseFilter(filter), { limit: 5000 });
  return submissions.map(({ id }) => id).reverse();
}

const countsOf = (store: Store) => countsByStatus(store.db, 'meetup');

test('pages go both ways, and arrivals do not shift them', async () => {
  const store = await openForTest(sqliteUrl());
  const ids = await add(store, 7);
  const list = (cursor?: string) => listSubmissions(store, 'meetup', {}, { cursor, limit: 3 });
  const first = await list();
  await add(store, 1);
  const second = await list(first.nextCursor);
  const third = await list(second.nextCursor);
  expect([first, second, third].flatMap((page) => page.submissions.map(({ id }) => id))).toEqual(
    ids.toReversed(),
  );
  expect([first.previousCursor, third.nextCursor]).toEqual([undefined, undefined]);
  expect(await list(third.previousCursor)).toEqual(second);
  expect(await neighboursOf(store, second.submissions[0]!, {})).toEqual({ newer: ids[4], older: ids[2] });
  await expect(list('7')).rejects.toThrow('cursor');
});

test('dates are exact when they are out of order, and when a seq is used again', async () => {
  const store = await openForTest(sqliteUrl());
  const ids = await add(store, 3000);
  const backdate = (chosen: string[]) =>
    store.db
      .updateTable('submissions')
      .set({ submitted_at: '2001-02-03T23:59:59.999Z' })
      .where('id', 'in', chosen)
      .execute();
  const day = { from: '2001-02-03', to: '2001-02-03' };
  const early = [ids[0]!, ids[999]!];
  await backdate(early);
  expect(await found(store, day)).toEqual(early);
  expect(await found(store, { from: '2001-02-04' })).toHaveLength(2998);

  await remove(store, ids.slice(-2));
  const reused = await add(store, 2);
  await backdate(reused);
  expect(await found(store, day)).toEqual([...early, ...reused]);
  expect(() => parseFilter({ from: '2001' })).toThrow('must be a date');
});

test('searches find words in any script, values and ids', async () => {
  const store = await openForTest(sqliteUrl());
  const [tea] = await add(store, 1, { answers: { text: 'Très ÉTÉ well-made', drinks: ['Tea'] } });
  const [other] = await add(store, 1, { answers: { text: 'tea time 100%' } });
  expect(await found(store, { search: 'été WELL-made' })).toEqual([tea]);
  expect(await found(store, { search: '%' })).toEqual([other]);
  expect(await found(store, { search: other! })).toEqual([other]);
  expect(await found(store, { value: 'tea' })).toEqual([tea]);
  expect(await found(store, { field: 'text', value: 'tea' })).toEqual([]);
});

test('a status moves the counts and the timeline, only in its own form', async () => {
  const store = await openForTest(sqliteUrl());
  const ids = await add(store, 450);
  const foreign = await add(store, 1, { form: 'other' });
  expect(await setStatus(store.db, 'meetup', [...ids.slice(1), ...foreign, ids[1]!], 'spam', OWNER)).toBe(
    449,
  );
  await setStatus(store.db, 'meetup', [ids[1]!], 'resolved', { ...OWNER, viaAgent: true });
  await addNote(store, ids[1]!, ' a\r\nb ', OWNER);
  expect(await countsOf(store)).toEqual({ new: 1, reviewed: 0, resolved: 1, archived: 0, spam: 448 });
  expect(await found(store, {})).toEqual(ids.slice(0, 2));
  expect(await found(store, { status: 'new' })).toEqual([ids[0]]);
  expect(await found(store, { status: 'resolved' })).toEqual([ids[1]]);
  expect(await timelineOf(store.db, ids[1]!)).toMatchObject([
    { from: 'new', to: 'spam', by: 'Owner', viaAgent: false },
    { from: 'spam', to: 'resolved', viaAgent: true },
    { kind: 'note', text: 'a\nb' },
  ]);

  expect((await remove(store, [...ids.slice(1), ...foreign])).count).toBe(449);
  expect(await countsOf(store)).toEqual({ new: 1, reviewed: 0, resolved: 0, archived: 0, spam: 0 });
  expect(await timelineOf(store.db, ids[1]!)).toEqual([]);
  expect(await store.getSubmission(foreign[0]!)).toMatchObject({ status: 'new' });
  await expect(addNote(store, ids[1]!, 'Late', OWNER)).rejects.toThrow('deleted');
});

test('a file goes with the last submission that claims it', async () => {
  const store = await openForTest(sqliteUrl());
  const id = randomUUID();
  await store.addUpload({
    id,
    form: 'meetup',
    field: 'a',
    name: 'a.txt',
    type: 'text/plain',
    size: 1,
    sha256: '',
  });
  const [first, second] = await add(store, 2, { uploads: [id] });
  expect((await remove(store, [first!])).removed).toEqual([]);
  expect(await store.getUploads([id])).toMatchObject([{ submissionId: second }]);
  expect((await remove(store, [second!])).removed).toEqual([id]);
  expect(await store.getUploads([id])).toEqual([]);
});
