import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { inTransaction, type Db } from '../../src/store/db.ts';
import { formsWithHandle, type FormId } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { pruneMarks, readFunnel } from '../../src/store/studies/funnel.ts';
import { countPartials, getPartial, listPartials } from '../../src/store/studies/partials.ts';
import { inUnsyncedTransaction } from '../../src/store/unsynced.ts';
import { definition, ENGINES, openForTest, submission } from '../store/fixtures.ts';
import { funnelOf } from './support.ts';
import { clearPartials, erasePartials } from '../../src/store/erasure/wholes.ts';
import { NOBODY } from '../../src/store/places/record.ts';

const form = 'meetup' as FormId;
const event = { form, version: 'v1', day: '2030-03-27', mark: 'one' };
const partial = (start: string) =>
  ({
    form,
    start,
    version: 'v1',
    channel: 'page',
    locale: 'en',
    page: 'b',
    notShown: '',
    answers: '{}',
  }) as const;

describe.each(ENGINES)('$name', ({ name, createUrl, openDatabase }) => {
  test('a write that skips the sync leaves every other synced, even when it fails', async () => {
    const db = await openDatabase(await createUrl());
    onTestFinished(() => db.destroy());
    const [query, skipped, synced] =
      name === 'SQLite' ? [sql`pragma synchronous`, 1, 2] : [sql`show synchronous_commit`, 'off', 'on'];
    const setting = async (on: Db) => Object.values((await query.execute(on)).rows[0]!)[0];
    for (let round = 0; round < 3; round++) {
      const both = [inUnsyncedTransaction(db, setting), inTransaction(db, setting)];
      expect(await Promise.all(both)).toEqual([skipped, synced]);
      await expect(inUnsyncedTransaction(db, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
      expect(await setting(db)).toBe(synced);
    }
  });

  test('two instances count a response once, on its first day, and closing writes what has gathered', async () => {
    const url = await createUrl();
    const [one, other] = [await openForTest(url), await openForTest(url)];
    void one.funnel.add({ ...event, pages: ['a'] });
    void other.funnel.add({ ...event, pages: ['a', 'b'] });
    await Promise.all([one.funnel.flush(), other.funnel.flush()]);
    void other.funnel.add({ ...event, day: '2030-03-28', pages: ['a'], outcome: 'screened' });
    await other.close();
    const figures = { views: 1, starts: 1, a: { reached: 1, screened: 1 }, b: { reached: 1 } };
    expect(await funnelOf(one, form)).toEqual(figures);
    expect(await readFunnel(one.db, form, { from: '2030-03-28' })).toEqual([]);
    await pruneMarks(one.db, new Date('2030-03-28'));
    expect(await one.db.selectFrom('funnel_marks').selectAll().execute()).toEqual([]);
  });

  test('partials are paged and deleted, and follow a move with the funnel', async () => {
    const store = await openForTest(await createUrl());
    await store.saveVersions([definition('v1')]);
    await Promise.all(['a', 'b', 'c', 'a'].map((start) => store.keepPartial(partial(start))));
    await Promise.all([store.funnel.add({ ...event, pages: [] }), store.funnel.flush()]);
    const [newest] = await listPartials(store.db, form, { limit: 1 });
    expect(await listPartials(store.db, form, { limit: 5, after: newest!.seq })).toHaveLength(2);
    expect(await erasePartials(store.db, 'other' as FormId, [newest!.id], NOBODY)).toEqual([]);

    await Array.fromAsync(moveForm(store.db, (await formsWithHandle(store.db, form))[0]!, 'lab'));
    const moved = 'lab/meetup' as FormId;
    expect(await getPartial(store.db, form, newest!.id)).toBeUndefined();
    expect([await funnelOf(store, form), await funnelOf(store, moved)]).toMatchObject([
      { views: 0 },
      { views: 1 },
    ]);
    expect(await erasePartials(store.db, moved, [newest!.id], NOBODY)).toEqual([newest!.id]);
    expect(await clearPartials(store.db, moved, NOBODY)).toBe(2);
  });

  test('a partial that arrives after its response is not kept', async () => {
    const store = await openForTest(await createUrl());
    await store.drawStarts([{ id: 'late', form, seed: 's', factors: [] }]);
    await store.addSubmission({ ...submission(), start: 'late' });
    await store.keepPartial(partial('late'));
    expect(await countPartials(store.db, form)).toBe(0);
  });

  test('past the limit, the oldest partial gives way', async () => {
    const store = await openForTest(await createUrl());
    const { notShown, ...row } = partial('');
    const times = { not_shown: notShown, started_at: '', updated_at: '' };
    for (let from = 0; from < LIMITS.partials; from += 2000) {
      const ids = Array.from({ length: 2000 }, (_, index) => String(from + index));
      await store.db
        .insertInto('partials')
        .values(ids.map((id) => ({ ...row, ...times, id, start: id })))
        .execute();
    }
    await store.keepPartial(partial('new'));
    expect(await countPartials(store.db, form)).toBe(LIMITS.partials);
    expect(await getPartial(store.db, form, '0')).toBeUndefined();
  });
});
