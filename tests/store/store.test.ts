import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { scanSubmissions } from '../../src/results/scan.ts';
import { openStore } from '../../src/store/open.ts';
import { definition, ENGINES, openForTest, readAll, storeOn, submission } from './fixtures.ts';

const keyed = (key, digest, form = 'meetup') => submission({ form, idempotency: { key, digest } });
const addNumbered = (store, length) =>
  Promise.all(Array.from({ length }, (_, n) => store.addSubmission(submission({ answers: { n } }))));

describe.each(ENGINES)('$name', ({ createUrl, openDatabase }) => {
  const open = async () => openForTest(await createUrl());

  test('keeps every version, the last saved first, also after a rollback', async () => {
    const store = await open();
    const [v1, v2, v3] = ['v1', 'v2', 'v3'].map((version) => definition(version, [{ key: version }]));
    for (const saved of [v1, v2, v3, v1, v1]) await store.saveVersions([saved, definition('v1', [], 'café')]);
    expect(await store.listVersions('meetup')).toEqual([v1, v3, v2]);
    expect(await store.getVersion('meetup', 'v2')).toEqual(v2);
    expect(await store.getVersion('café', 'v2')).toBeUndefined();
    expect(await store.listHandles()).toEqual(['café', 'meetup']);
  });

  test('gives a submission back as it was added', async () => {
    const store = await open();
    const answers = { constructor: 'Zoë, "بيت"\n\0\ud800\'; --', no: false, zero: 0, list: ['01'] };
    const added = submission({ answers, channel: 'agent', locale: 'ar', status: 'spam' });
    const before = Date.now();
    const { id } = await store.addSubmission(added);
    const found = await store.getSubmission(id);
    expect(found).toEqual({
      ...added,
      id,
      outcome: 'complete',
      submittedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    });
    expect(Date.parse(found.submittedAt)).toBeGreaterThanOrEqual(before);
    expect(id).toMatch(/^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    expect(parseInt(id.replace('-', '').slice(0, 12), 16)).toBe(Date.parse(found.submittedAt));
    expect(await store.getSubmission('missing')).toBeUndefined();
  });

  test('keeps the record and the seed, and tells an empty record from none', async () => {
    const store = await open();
    const sent = [{ notShown: 'größe guests[1].age #2', seed: 'a1b2c3d4-' }, { notShown: '' }, {}];
    const added = await Promise.all(sent.map((each) => store.addSubmission(submission(each))));
    const found = await Promise.all(added.map(({ id }) => store.getSubmissionOf('meetup', id)));
    expect(found.map(({ notShown, seed }) => ({ notShown, seed }))).toEqual(sent);
    expect(await readAll(store)).toEqual(found);
  });

  test('a key has one winner within a batch, and afterwards', async () => {
    const store = await open();
    const batch = [
      keyed('k', 'a'),
      keyed('k', 'a'),
      keyed('k', 'b'),
      keyed('k', 'b', 'other'),
      submission(),
      submission(),
    ];
    const results = await Promise.all(batch.map((item) => store.addSubmission(item)));
    expect(results.map(({ kind }) => kind).join()).toBe('stored,repeated,conflict,stored,stored,stored');
    expect(results[1].id).toBe(results[0].id);
    expect(await store.addSubmission(keyed('k', 'a'))).toEqual({
      kind: 'repeated',
      id: results[0].id,
      outcome: 'complete',
    });
    expect(await store.addSubmission(keyed('k', 'b'))).toEqual({ kind: 'conflict' });
    expect(await readAll(store)).toHaveLength(3);
  });

  test('reads one form in order and in batches, up to where it stood at the start', async () => {
    const store = await open();
    await store.addSubmission(submission({ form: 'other' }));
    const added = await addNumbered(store, 700);
    const batches = [];
    for await (const batch of scanSubmissions(store.reports, 'meetup', {})) {
      batches.push(batch.map((each) => each.submission));
      await store.addSubmission(submission());
    }
    expect(batches.length).toBeGreaterThan(1);
    expect(batches.flat().map(({ id, answers }) => [id, answers.n])).toEqual(
      added.map(({ id }, n) => [id, n]),
    );
    expect(await readAll(store, 'unknown')).toEqual([]);
  });

  test('a failed batch is rejected whole, and the next one is stored', async () => {
    const store = storeOn(await openDatabase(await createUrl()));
    const batch = [
      ...Array.from({ length: 100 }, (_, n) => keyed(`k${n}`, 'a')),
      submission({ locale: null }),
    ];
    const results = await Promise.allSettled(batch.map((item) => store.addSubmission(item)));
    expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['rejected']));
    expect(await store.addSubmission(keyed('k0', 'a'))).toMatchObject({ kind: 'stored' });
    expect(await store.countSubmissions('meetup')).toBe(1);
    expect(await readAll(store)).toHaveLength(1);
  });

  test('a slow transaction that rolls back takes no submission with it', async () => {
    const db = await openDatabase(await createUrl());
    const store = storeOn(db);
    let adding;
    const slow = db.transaction().execute(async (transaction) => {
      await transaction
        .insertInto('versions')
        .values({ form: 'x', version: 'v', recency: 1, definition: '{}' })
        .execute();
      adding = store.addSubmission(submission());
      await sleep(30);
      throw new Error('undone');
    });
    await expect(slow).rejects.toThrow('undone');
    expect(await store.getSubmission((await adding).id)).toBeDefined();
    expect(await store.listHandles()).toEqual([]);
  });

  test('close finishes accepted writes and refuses later ones', async () => {
    const url = await createUrl();
    const store = await openStore(url);
    await store.ping();
    const accepted = [addNumbered(store, 5), store.saveVersions([definition('v1')])];
    const closed = store.close();
    await expect(store.addSubmission(submission())).rejects.toThrow('The store is closed.');
    await Promise.all([closed, ...accepted]);
    await expect(store.ping()).rejects.toThrow();
    const reopened = await openForTest(url);
    expect(await readAll(reopened)).toHaveLength(5);
    expect(await reopened.listHandles()).toEqual(['meetup']);
  });

  test('refuses a store from a newer release', async () => {
    const url = await createUrl();
    const db = await openDatabase(url);
    await sql`insert into askwell_migrations values ('9999-future', '2099-01-01T00:00:00Z')`.execute(db);
    await db.destroy();
    await expect(openStore(url)).rejects.toThrow(/newer release of Askwell \(migration 9999-future\)/);
  });
});
