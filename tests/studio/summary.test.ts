import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import type { Definition } from '../../src/engine/form.ts';
import { judge } from '../../src/engine/judge.ts';
import { localise } from '../../src/i18n/localise.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { seriesOf } from '../../src/results/summary/periods.ts';
import { runRead } from '../../src/mcp/tools/reads.ts';
import { createAnswerer } from '../../src/samples/answers.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { readFolder } from '../../src/definition/folder.ts';
import type { NewSubmission } from '../../src/store/submissions/rows.ts';
import { openStore } from '../../src/store/open.ts';
import { startApp } from '../parity/app.ts';
import { afterFile, temporaryDirectory } from '../support/files.ts';
import { ROOT } from '../support/process.ts';
import { STUDIO_SURVEYS } from './support.ts';
import { summarise } from '../../src/results/summary/summarise.ts';

function define(source: string) {
  const { definition, diagnostics } = readDefinition(source, 'poll.yaml');
  if (!definition) throw new Error(JSON.stringify(diagnostics));
  return definition;
}

const poll = (...fields: string[]) =>
  define(`name: Poll\nfields:\n${fields.map((field) => `  - { ${field} }\n`).join('')}`);

/** The last version is today's. */
async function storeOf(...versions: Definition[]) {
  const store = await openStore(`file:${join(temporaryDirectory(), 'askwell.db')}`);
  afterFile(() => store.close());
  await store.saveVersions(versions);
  const definition = versions.at(-1)!;
  const id = store.formIdOf(definition);
  const form = { id, handle: 'poll', name: 'Poll', workspace: 'default', definition, isLive: true };
  return {
    store,
    add: (answers: NewSubmission['answers'], more: Partial<NewSubmission> = {}) =>
      store.addSubmission({
        form: 'poll',
        version: definition.version,
        channel: 'page',
        locale: 'en',
        status: 'new',
        answers,
        ...more,
      }),
    summary: (filter = {}, options = {}) => summarise(store, form, filter, options),
  };
}

describe('a summary', () => {
  test('has one bar a value across versions, of those who were shown the question', async () => {
    const old = poll(
      'key: role, type: select, label: Role, options: [a, gone, unused]',
      'key: why, type: text, label: Why',
    );
    const now = poll(
      'key: role, type: select, label: Your role, options: [{ value: a, label: Alpha }, b]',
      "key: paid, type: boolean, label: Paid, when: role == 'a'",
    );
    const { add, summary } = await storeOf(old, now);
    await add({ role: 'a', why: 'x'.repeat(999) }, { version: old.version });
    await add({ role: 'gone' }, { version: old.version });
    await add({ role: 'a', paid: false }, { channel: 'agent' });
    await add({ role: 'a' });
    await add({ role: 'b' });
    await add({ role: 'a', paid: true }, { status: 'spam' });

    const { total, questions } = await summary({ status: 'all' });
    expect(total).toBe(5);
    expect(questions).toMatchObject([
      {
        label: 'Your role',
        bars: [
          { label: 'Alpha', count: 3, percent: 60 },
          { value: 'b', count: 1 },
          { value: 'gone', count: 1 },
        ],
      },
      { shown: 2, answered: 1, bars: [{ count: 0 }, { value: 'false', percent: 50 }] },
      { key: 'why', retired: true, shown: 2, latest: [{ text: `${'x'.repeat(300)}…` }] },
    ]);
    expect(await summary({ channel: 'agent' })).toMatchObject({ total: 1, channels: { agent: 1, page: 0 } });
    expect((await summary({ status: 'spam' })).total).toBe(0);
  });

  test('judges today() at the time of the submission', async () => {
    const { store, add, summary } = await storeOf(
      poll(`key: early, type: boolean, label: Early, when: "today() < '2020-01-01'"`),
    );
    await add({});
    await store.db.updateTable('submissions').set({ submitted_at: '2019-12-31T10:00:00.000Z' }).execute();
    await add({});
    expect((await summary()).questions[0]).toMatchObject({ shown: 1, answered: 0 });
  });

  test('gives the figures that suit each type', async () => {
    const { add, summary } = await storeOf(
      poll(
        'key: score, type: nps, label: Score',
        'key: grid, type: matrix, label: Grid, rows: [r, s], columns: [x, y]',
        'key: order, type: ranking, label: Order, options: [p, q]',
        'key: guests, type: repeat, label: Guests, fields: [{ key: years, type: number, label: Years }]',
        'key: day, type: date, label: Day',
      ),
    );
    await add({ score: 0, grid: { r: 'x' }, order: ['q', 'p'], guests: [{ years: 0 }, { years: 5 }] });
    await add({
      score: 9,
      grid: { r: 'y', s: 'y' },
      order: ['q', 'p'],
      guests: [{ years: 40 }],
      day: '2030-03-01',
    });
    await add({ score: 10, order: ['p', 'q'], guests: [{ years: 1 }], day: '2029-01-02' });
    await add({ score: 7, guests: [{ years: 4 }] });
    expect((await summary()).questions).toMatchObject([
      { statistics: { mean: 6.5, median: 8 }, nps: { score: 25, detractors: 1, passives: 1, promoters: 2 } },
      { rows: [{ shown: 4, answered: 2, bars: [{ percent: 25 }, { percent: 25 }] }, { answered: 1 }] },
      {
        options: [
          { value: 'q', meanRank: 1.33, first: 2 },
          { value: 'p', meanRank: 1.67 },
        ],
      },
      { key: 'guests', statistics: { mean: 1.25 } },
      { key: 'guests.years', within: 'Guests', shown: 5, statistics: { mean: 10, median: 4, min: 0 } },
      { earliest: '2029-01-02', latest: '2030-03-01', bars: [{ value: '2029-01-02' }, { count: 1 }] },
    ]);
  });

  test('pages a long form', async () => {
    const { summary } = await storeOf(
      poll(...Array.from({ length: 130 }, (_, n) => `key: q${n}, type: text, label: Q${n}`)),
    );
    expect((await summary()).nextOffset).toBe(100);
    const rest = await summary({}, { offset: 100 });
    expect([rest.questions.length, rest.questions[0]!.key, rest.nextOffset]).toEqual([30, 'q100', undefined]);
  });

  test('fills the gaps over time, in a unit that keeps the series short', () => {
    const series = (last: string) =>
      seriesOf(
        new Map([
          ['2030-01-31', 2],
          [last, 1],
        ]),
      );
    expect(series('2030-02-02').periods.map(({ count }) => count)).toEqual([2, 0, 1]);
    expect(series('2030-06-01').periods[0]).toEqual({ from: '2030-01-28', to: '2030-02-03', count: 2 });
    expect(series('2032-06-01').periods[1]).toEqual({ from: '2030-02-01', to: '2030-02-28', count: 0 });
  });
});

describe('sample answers', () => {
  const strict = poll(
    String.raw`key: code, type: text, label: Code, required: true, pattern: '[A-Z]{2}-\d{3,}(x|y)?'`,
    'key: short, type: text, label: Short, required: true, maxLength: 7',
    'key: part, type: number, label: Part, required: true, min: 0.05, max: 1, step: 0.1',
    'key: night, type: time, label: Night, required: true, min: "22:00"',
    'key: some, type: multiselect, label: Some, required: true, min: 2, options: [a, b, { value: c, exclusive: true }]',
  );
  const forms = [
    strict,
    define(STUDIO_SURVEYS['content/surveys/everything.yaml']),
    ...readFolder(join(ROOT, 'content/surveys')).definitions,
  ];

  test.each(forms)('to $handle are what the server would store, and the same for one seed', (definition) => {
    const now = Date.parse('2030-03-27');
    const fileFor = () => ({ id: 'id', name: 'sample.txt', type: 'text/plain', size: 1 });
    const make = () => {
      const [answer, random] = [createAnswerer(definition), seededRandom('1')];
      return Array.from({ length: 200 }, (_, number) =>
        answer({ random, number, mood: random(), fileFor }, now),
      );
    };
    const samples = make();
    for (const sample of samples) {
      const { answers, faults } = judge(SERVER_ENGINE, localise(definition), sample, now);
      expect({ answers, faults }).toEqual({ answers: sample, faults: [] });
    }
    expect(new Set(samples.map((sample) => JSON.stringify(sample))).size).toBeGreaterThan(50);
    expect(make()).toEqual(samples);
  });
});

test('a cancelled `summarize_form` ends its scan, even where nothing matches', async () => {
  const { services, postJson } = await startApp([poll('key: a, type: text, label: A')]);
  await postJson('poll', { a: 'yes' });
  const summary = (signal?: AbortSignal) =>
    runRead(
      { services, workspace: 'default', onlyForms: null },
      'summarize_form',
      { form: 'poll', channel: 'agent' },
      signal,
    );
  expect(await summary()).toMatchObject({ success: true, total: 0 });
  expect(await summary(AbortSignal.abort())).toEqual({ success: false, error: 'The request was cancelled.' });
});
