import { describe, expect, test } from 'vitest';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { runRead } from '../../src/mcp/tools/reads.ts';
import { parseFilter } from '../../src/results/filter.ts';
import { scanPartials } from '../../src/results/partials.ts';
import {
  describeSavedFilters,
  MOST_SAVED,
  renameFilter,
  replaceFilter,
  saveFilter,
} from '../../src/results/where/saved.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { deleteSavedFilter, listSavedFilters } from '../../src/store/saved-filters.ts';
import { ENGINES, openForTest, submission } from '../store/fixtures.ts';
import { FIRST, SECOND } from './support.ts';

describe.each(ENGINES)('on $name', ({ createUrl }) => {
  async function open() {
    const store = await openForTest(await createUrl());
    await store.saveVersions([FIRST]);
    const catalogue = new Catalogue({
      islands: {},
      theme: 'none',
      styles: { none: '' },
      definitions: [SECOND],
    });
    const scope = { services: { store, catalogue, log: console }, workspace: 'default', onlyForms: null };
    return {
      store,
      db: store.db,
      call: (name, args = {}) => runRead(scope, name, { form: 'meetup', ...args }),
    };
  }

  test('a saved filter is named, replaced, told of a later version, given to a tool, moved and removed', async () => {
    const { store, db, call } = await open();
    const zone = { timezone: 'Asia/Tokyo' };
    expect(await saveFilter(db, 'meetup', '  Older\n ones ', { where: 'age > 30', ...zone })).toBe(
      'Older ones',
    );
    await saveFilter(db, 'meetup', 'Low', { where: 'score <= 2' });
    await expect(saveFilter(db, 'meetup', 'LOW', { status: 'new' })).rejects.toThrow('“Low” already');
    await expect(saveFilter(db, 'meetup', ' ', { status: 'new' })).rejects.toThrow('Give the filter a name');
    await expect(saveFilter(db, 'meetup', 'x'.repeat(81), { status: 'new' })).rejects.toThrow(
      '80 characters',
    );
    await expect(saveFilter(db, 'meetup', 'All', zone)).rejects.toThrow('no filter to save');
    await expect(saveFilter(db, 'meetup', 'Bad', { where: 'scor > 1' })).rejects.toThrow('unknown key');
    const [low] = await listSavedFilters(db, 'meetup');
    await renameFilter(db, 'meetup', low.id, 'low');
    await replaceFilter(db, 'meetup', low.id, { where: 'score <= 3', from: '2020-01-01', ...zone });

    await store.saveVersions([SECOND]);
    const add = async (answers) =>
      (await store.addSubmission(submission({ version: SECOND.version, answers }))).id;
    const [id] = [await add({ score: 3 }), await add({ score: 4 })];
    const { saved_filters } = await call('get_form');
    expect(saved_filters).toEqual([
      { name: 'low', filter: { where: 'score <= 3', from: '2020-01-01', ...zone } },
      {
        name: 'Older ones',
        filter: { where: 'age > 30' },
        problem: expect.stringContaining('not the live one'),
      },
    ]);
    expect((await call('list_submissions', saved_filters[0].filter)).submissions).toMatchObject([{ id }]);
    expect(await call('summarize_form', saved_filters[0].filter)).toMatchObject({ total: 1 });

    await deleteSavedFilter(db, 'another', low.id);
    await Array.fromAsync(moveForm(db, (await formsWithHandle(db, 'meetup'))[0], 'other'));
    const moved = (await formsWithHandle(db, 'meetup')).find(({ workspace }) => workspace === 'other').id;
    expect(await describeSavedFilters(db, moved)).toHaveLength(2);
    await deleteSavedFilter(db, moved, low.id);
    for (let n = 1; n < MOST_SAVED; n++) await saveFilter(db, moved, `Number ${n}`, { status: 'new' });
    await expect(saveFilter(db, moved, 'One more', { status: 'new' })).rejects.toThrow(
      '50 saved filters at most',
    );
  });

  test('of filters that are saved at once under one name, one is kept', async () => {
    const { db } = await open();
    const saving = ['Low', 'low', 'LOW'].map((name) => saveFilter(db, 'meetup', name, { status: 'new' }));
    await Promise.allSettled(saving);
    expect(await listSavedFilters(db, 'meetup')).toHaveLength(1);
  });

  test('a value that was never an option finds nobody, and a number is found however it is written', async () => {
    const { store, call } = await open();
    await store.addSubmission(submission({ version: FIRST.version, answers: { age: 12.5, fax: '7' } }));
    const found = async (field, value) => (await call('list_submissions', { field, value })).submissions;
    expect(await found('role', 'manager')).toEqual([]);
    expect(await found('age', '12.50')).toHaveLength(1);
    expect(await found('fax', '007')).toEqual([]);
  });

  test('partials take the filter too', async () => {
    const { store, db } = await open();
    await store.saveVersions([SECOND]);
    const rows = [
      ['a', FIRST, '2030-12-10T03:00:00.000Z', { score: 1, role: 'guest' }],
      ['b', SECOND, '2030-12-10T20:00:00.000Z', { score: 4 }],
    ] as const;
    for (const [id, { version }, at, answers] of rows) {
      const row = { id, form: 'meetup', version, channel: 'page', locale: 'en', page: 'main', not_shown: '' };
      await db
        .insertInto('partials')
        .values({ ...row, answers: JSON.stringify(answers), started_at: at, updated_at: at, start: id })
        .execute();
    }
    const found = async (query) =>
      (await Array.fromAsync(scanPartials(db, 'meetup', parseFilter(query)))).flat().map(({ id }) => id);
    const day = { from: '2030-12-10', to: '2030-12-10' };
    expect(await found(day)).toEqual(['a', 'b']);
    expect(await found({ ...day, timezone: 'America/Los_Angeles' })).toEqual(['b']);
    expect(await found({ where: 'score <= 2' })).toEqual(['a']);
    expect(await found({ version: SECOND.version, language: 'en' })).toEqual(['b']);
    expect(await found({ search: 'a guest' })).toEqual(['a']);
    expect(await found({ where: "outcome() == 'complete'" })).toEqual([]);
    await expect(found({ where: 'scor <= 2' })).rejects.toThrow('unknown key');
  });
});
