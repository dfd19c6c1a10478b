import { parse } from 'csv-parse/sync';
import readWorkbook from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { revisionOf } from '../../src/delivery/revision.ts';
import type { Definition } from '../../src/engine/form.ts';
import { runRead } from '../../src/mcp/tools/reads.ts';
import { exportCodebookJson } from '../../src/results/export/codebook.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { knownTotal } from '../../src/results/export/job.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { exportWorkbook } from '../../src/results/export/workbook.ts';
import { cancelSubmission, changeAnswers } from '../../src/store/places/change.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { activityIn } from '../../src/store/workspace-overview.ts';
import { define } from '../parity/app.ts';
import { ENGINES, openForTest, sqliteUrl, submission } from '../store/fixtures.ts';

const OWNER = { id: 'u', name: 'Owner' };

const STUDY = define(
  'meetup',
  `editable: true
screenOut: [{ when: age < 18, text: Sorry }]
fields:
  - { key: age, type: number, label: Age }
  - { key: tea, type: select, label: Tea, options: [green, black], shuffle: true }
  - { key: guests, type: repeat, label: Guests, max: 3, fields: [{ key: name, type: text, label: Name }] }`,
);
const PLAIN = define(
  'meetup',
  'fields: [{ key: tea, type: select, label: Tea, options: [a, b], shuffle: true }]',
);

const text = async (chunks) => (await Array.fromAsync(chunks)).join('');
const rowsOf = async (job) => parse(await text(exportCsv(job)), { bom: true, columns: true });
const headerOf = async (job) => parse(await text(exportCsv(job)), { bom: true })[0].join();

async function formWith(definition: Definition, url = sqliteUrl()) {
  const store = await openForTest(url);
  await store.saveVersions([definition]);
  const catalogue = new Catalogue({
    islands: {},
    theme: 'none',
    styles: { none: '' },
    definitions: [definition],
  });
  const scope = { services: { store, catalogue, log: console }, workspace: 'default', onlyForms: null };
  return {
    store,
    job: (filter = {}, more = {}) => ({ store, form: 'meetup', filter, ...more }),
    add: async (answers, more = {}) =>
      (await store.addSubmission(submission({ version: definition.version, answers, ...more }))).id,
    call: (name, args = {}) => runRead(scope, name, args),
  };
}

describe.each(ENGINES)('on $name', ({ createUrl }) => {
  test('a timeline has the latest edits, every other event, and the number that it leaves out', async () => {
    const { store, add, call } = await formWith(STUDY, await createUrl());
    const id = await add({ age: 20 });
    await setStatus(store.db, 'meetup', [id], 'reviewed', OWNER);
    const change = { version: STUDY.version, locale: 'en', notShown: '' };
    for (let age = 21; age <= 45; age++)
      await changeAnswers(store.db, 'meetup', id, { ...change, answers: { age } });

    const { timeline, older_events_left_out } = await call('get_submission', { id });
    expect([timeline.length, older_events_left_out]).toEqual([21, 5]);
    expect(timeline.slice(-2)).toMatchObject([{ answers: [{ from: 25, to: 26 }] }, { kind: 'status' }]);
    expect(await revisionOf(store, id, 2)).toMatchObject({
      before: { answers: { age: 21 } },
      submission: { answers: { age: 22 } },
      later: { answers: { age: 45 } },
    });
  });

  test('lists, summaries and totals go by outcome, and follow every change', async () => {
    const { store, add, call, job } = await formWith(STUDY, await createUrl());
    const first = await add({ age: 30, tea: 'green' }, { duration: 10 });
    const second = await add({ age: 40, tea: 'green' }, { duration: 30, channel: 'page' });
    await add({ age: 50, tea: 'black' });
    const screened = await add({ age: 12 }, { outcome: 'screened', duration: 2 });
    const spam = await add({ age: 13 }, { outcome: 'screened' });
    await setStatus(store.db, 'meetup', [spam], 'spam', OWNER);
    const summary = (filter = {}) => call('summarize_form', { form: 'meetup', ...filter });
    const listed = async (filter) =>
      (await call('list_submissions', { form: 'meetup', ...filter })).submissions.map(({ id }) => id);

    expect(await summary()).toMatchObject({
      outcome: 'complete',
      total: 3,
      outcomes: { complete: 3, screened: 1, cancelled: 0 },
      duration: { median: 20, known: 2 },
      questions: [{ statistics: { min: 30 } }, { bars: [{ count: 2 }, { count: 1 }] }, {}, {}],
    });
    expect(await summary({ outcome: 'Screened' })).toMatchObject({ total: 1, outcomes: { complete: 3 } });
    expect(await summary({ outcome: 'all' })).toMatchObject({ total: 4, duration: { median: 10 } });
    expect(await summary({ channel: 'api' })).toMatchObject({
      total: 2,
      outcomes: { complete: 2, screened: 1 },
    });
    expect(await listed({})).toHaveLength(4);
    expect(await listed({ outcome: 'screened' })).toEqual([screened]);
    expect(await listed({ outcome: 'screened', status: 'spam' })).toEqual([spam]);
    expect(await listed({ outcome: 'complete', channel: 'page' })).toEqual([second]);
    expect((await summary({ outcome: 'done' })).error).toContain('must be one of complete, screened');

    await cancelSubmission(store.db, 'meetup', first);
    const change = { version: STUDY.version, locale: 'en', notShown: '' };
    await changeAnswers(store.db, 'meetup', second, { ...change, answers: { age: 40, tea: 'black' } });
    await changeAnswers(store.db, 'meetup', second, { ...change, answers: { tea: 'black' } });
    const outcomes = { complete: 2, screened: 1, over_quota: 0, waiting: 0, cancelled: 1 };
    expect(await summary()).toMatchObject({
      total: 2,
      outcomes,
      questions: [{ answered: 1 }, { bars: [{ count: 0 }, { count: 2 }] }, {}, {}],
    });
    expect((await call('list_forms')).forms).toMatchObject([{ outcomes }]);
    expect((await activityIn(store.db, 'default')).get('meetup')).toMatchObject({ hasIncomplete: true });
    expect(await knownTotal(job({ outcome: 'complete' }))).toBe(2);
    expect(await knownTotal(job({ outcome: 'all', status: 'all' }))).toBe(5);
    expect(await call('get_submission', { id: second })).toMatchObject({
      submission: { outcome: 'complete', duration: 30, updatedAt: expect.any(String) },
      timeline: [
        { change: 'edited', answers: [{ key: 'age', from: 40, to: undefined }] },
        { change: 'edited', answers: [{ key: 'tea', from: 'green', to: 'black' }] },
      ],
    });
  });
});

describe('an export', () => {
  test('says each row’s outcome, on a repeat’s sheet too, with its duration and order', async () => {
    const { store, add, job } = await formWith(STUDY);
    const order = { tea: ['black', 'green'] };
    const id = await add({ age: 30, guests: [{ name: 'Bo' }] }, { duration: 61, order });
    await add({ age: 12 }, { outcome: 'screened' });
    await cancelSubmission(store.db, 'meetup', id);

    expect(await rowsOf(job())).toMatchObject([
      {
        outcome: 'cancelled',
        duration: '61',
        order: JSON.stringify(order),
        updatedAt: expect.stringMatching(/Z$/),
      },
      { outcome: 'screened', duration: '', order: '', updatedAt: '', age: '12' },
    ]);
    expect(await rowsOf(job({}, { sheet: 'guests' }))).toEqual([
      { id, 'guests#': '1', outcome: 'cancelled', name: 'Bo' },
    ]);
    expect(await rowsOf(job({ outcome: 'screened' }))).toHaveLength(1);
    expect(JSON.parse(await text(exportJsonl(job({ outcome: 'cancelled' }))))).toMatchObject({
      duration: 61,
      order,
    });
    const [{ data }] = await readWorkbook(Buffer.concat(await Array.fromAsync(exportWorkbook(job()))));
    expect(data.map((row) => [row[6], row[9]])).toEqual([
      ['outcome', 'duration'],
      ['cancelled', 61],
      ['screened', null],
    ]);
    const { variables } = JSON.parse(await text(exportCodebookJson(job())));
    expect(variables[0]).toMatchObject({ column: 'outcome', options: { length: 5 } });
  });

  test('leaves a field its own column', async () => {
    const fields = ['Outcome', 'duration', 'order'].map((key) => `{ key: ${key}, type: text, label: L }`);
    const { add, job } = await formWith(
      define('meetup', `editable: true\nduration: true\nfields: [${fields}]`),
    );
    await add({ Outcome: 'won', duration: 'long', order: 'tea' }, { duration: 5 });
    expect(await rowsOf(job())).toMatchObject([
      { _outcome: 'complete', _duration: '5', Outcome: 'won', duration: 'long', order: 'tea' },
    ]);
  });

  test('of a plain form gains a column only once an owner has cancelled a submission', async () => {
    const { store, add, job } = await formWith(PLAIN);
    const id = await add({ tea: 'a' }, { order: { tea: ['b', 'a'] } });
    expect(await headerOf(job())).toBe('id,submittedAt,version,channel,locale,status,tea');
    await cancelSubmission(store.db, 'meetup', id, OWNER);
    expect(await headerOf(job())).toBe('id,submittedAt,version,channel,locale,status,outcome,tea');
  });

  test('fails rather than pass off a row that changed after its header was written', async () => {
    const { store, add, job } = await formWith(PLAIN);
    const last = (await Promise.all(Array.from({ length: 150 }, () => add({ tea: 'a' })))).at(-1);
    const cancelled = exportCsv(job());
    await cancelled.next();
    await cancelSubmission(store.db, 'meetup', last, OWNER);
    await expect(text(cancelled)).rejects.toThrow('while it was being exported');

    const id = await add({ tea: 'a' });
    const edited = exportCsv(job());
    await edited.next();
    await store.saveVersions([STUDY]);
    await changeAnswers(store.db, 'meetup', id, {
      version: STUDY.version,
      locale: 'en',
      notShown: '',
      answers: { age: 20 },
    });
    await expect(text(edited)).rejects.toThrow('while it was being exported');
  });
});
