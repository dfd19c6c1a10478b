import { describe, expect, test } from 'vitest';
import { changesSince } from '../../src/check/changes.ts';
import { runTests } from '../../src/check/run-tests.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { asDrawn } from '../../src/engine/drawn.ts';
import { judge } from '../../src/engine/judge.ts';
import { recordNotShown } from '../../src/engine/not-shown.ts';
import { recall } from '../../src/engine/recall.ts';
import { reviewRows } from '../../src/engine/review.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { ANSWER_TYPES } from '../../src/fields/types.ts';
import { localise } from '../../src/i18n/localise.ts';
import { define, startApp } from '../parity/app.ts';
import { expectValidHtml } from '../support/html.ts';
import { INTERVIEW, RATINGS, SHUFFLED } from './forms.ts';

const read = (yaml: string) => readDefinition(`name: Test\n${yaml}`, 'sample.yaml');
const inPages = (yaml: string) => yaml.replace('layout: one-at-a-time', '');

describe('a scale', () => {
  test.each([
    ['display: stars, min: 0', 'stars count from 1, and `min` is 0'],
    ['display: stars, max: 11', '`stars` shows 2 to 10 points, and this field has 11'],
    ['display: slider, min: 0, max: 1000', 'the scale has 1001 points'],
    ['min: 1, max: 9, step: 2', 'the ends, 1 and 9, are not both multiples of the step, 2'],
  ])('with %s is refused', (keys, message) => {
    const { diagnostics } = read(`fields: [{ key: q, type: scale, label: Q, ${keys} }]`);
    expect(diagnostics).toMatchObject([{ message }]);
  });

  test('takes only its steps, and says so', async () => {
    const form = define('steps', 'fields: [{ key: q, type: scale, label: Q, min: -50, max: 500, step: 50 }]');
    const app = await startApp([form]);
    expect((await app.postJson('steps', { q: -50 })).status).toBe(201);
    const { errors } = (await (await app.postJson('steps', { q: 75 })).json()) as { errors: unknown };
    expect(errors).toEqual([
      { field: 'q', code: 'invalid', message: 'Enter a number in steps of 50 for “Q”' },
    ]);
  });
});

test('the review says how many stars there were', () => {
  const rows = reviewRows(judge(SERVER_ENGINE, localise(define('rated', RATINGS)), { room: 4 }));
  expect(rows.find(({ path }) => path === 'room')!.text).toBe('4 of 5 stars');
});

test('long words ask for a wider grid', async () => {
  async function widthFor(word: string) {
    const columns = [1, 2, 3, 4, 5].map((value) => `{ value: ${value}, label: ${word} ${value} }`);
    const form = define(
      'wide',
      `fields: [{ key: q, type: matrix, display: grid, label: Q, rows: [A, B], columns: [${columns.join()}] }]`,
    );
    return /data-width="?(\d+)/.exec((await startApp([form])).staticPage(form))![1];
  }
  expect([await widthFor('Gut'), await widthFor('Nebensächlich')]).toEqual(['26', '48']);
});

test('each of the builder’s further cards starts a valid question', () => {
  const cards = describeFormat().types.flatMap(({ type, variants = [] }) =>
    variants.map(({ name, starter }) => ({ name, field: { key: 'q', type, ...starter } })),
  );
  expect(cards.map(({ name }) => name)).toEqual(expect.arrayContaining(['Stars', 'Slider', 'Grid']));
  for (const { field } of cards) expect(read(`fields: [${JSON.stringify(field)}]`).diagnostics).toEqual([]);
});

test.each([RATINGS, INTERVIEW, SHUFFLED])('page %# is valid HTML', async (yaml) => {
  const form = define('valid', yaml);
  await expectValidHtml((await startApp([form])).staticPage(form));
});

test('a change of display or of layout does no harm to stored answers', () => {
  const plain = RATINGS.replace(/display: (stars|slider|grid)/g, 'display: radios');
  for (const [one, other] of [
    [plain, RATINGS],
    [inPages(INTERVIEW), INTERVIEW],
  ] as const) {
    expect(changesSince(read(one).definition!, read(other))).toEqual([]);
    expect(changesSince(read(other).definition!, read(one))).toEqual([]);
  }
});

describe('one question at a time', () => {
  const drawn = (yaml: string, seed?: string) =>
    asDrawn(ANSWER_TYPES, localise(define('drawn', yaml)), { seed });

  test('the default layout leaves the version as it was', () => {
    expect(define('a', `layout: pages${RATINGS}`).version).toBe(define('a', RATINGS).version);
  });

  test('each question has a screen, which it shares only with what belongs to it', () => {
    const { slots } = judge(SERVER_ENGINE, drawn(INTERVIEW), {});
    const questions = [...slots.values()].filter(({ type }) => type);
    const screens = [...Map.groupBy(questions, ({ page }) => page).values()];
    expect(screens.map((screen) => screen.map(({ path }) => path).join(' '))).toEqual([
      'source who',
      'age',
      'drink drink_other',
      'milk',
      'cups',
      'first last nights',
      'story',
    ]);
  });

  test('a calculation shares the screen of the question before it, or else of the one after', () => {
    const sum = (key: string) => `{ key: ${key}, type: calculated, label: Sum, value: 1 + 1 }`;
    const number = (key: string) => `{ key: ${key}, type: number, label: Number }`;
    const fields = [sum('x'), number('a'), number('b'), sum('y'), sum('z'), number('c')];
    const { pages } = drawn(`layout: one-at-a-time\nfields: [${fields.join()}]`).form;
    expect(pages.map((page) => `${page.key}: ${page.fields.map(({ key }) => key).join(' ')}`)).toEqual([
      'main.a: x a',
      'main.b: b y z',
      'main.c: c',
    ]);
  });

  test('a shuffle gives the order that it gives on pages, and the same screens for any seed', () => {
    const paths = (yaml: string, seed: string) =>
      [...judge(SERVER_ENGINE, drawn(yaml, seed), {}).slots.values()].flatMap(({ type, path }) =>
        type ? path : [],
      );
    const screens = (seed?: string) =>
      drawn(SHUFFLED, seed)
        .form.pages.map((page) => JSON.stringify({ ...page, fields: page.fields.map(({ key }) => key) }))
        .sort();
    for (const seed of ['a', 'b', 'c', 'd', 'e', 'f']) {
      expect(paths(SHUFFLED, seed)).toEqual(paths(inPages(SHUFFLED), seed));
      expect(screens(seed)).toEqual(screens());
    }
  });

  test.each(['Tea', 'Water'])(
    'what was not shown to someone who drinks %s is stored as on pages',
    (drink) => {
      const verdict = judge(SERVER_ENGINE, drawn(INTERVIEW), { who: 'Ana', age: 40, drink });
      const notShown = recordNotShown(verdict);
      expect(notShown).toBe(recordNotShown(judge(SERVER_ENGINE, drawn(inPages(INTERVIEW)), verdict.input)));
      const stored = { answers: verdict.answers, submittedAt: '2030-01-01T00:00:00.000Z', notShown };
      expect(
        recall(SERVER_ENGINE, localise(define('drawn', INTERVIEW)), stored).slots.get('cups')!.shown,
      ).toBe(drink === 'Tea');
    },
  );

  test('a definition’s tests and the API end a screened response after its question', async () => {
    const tests = 'tests: [{ name: Young, answers: { who: Ana, age: 12 }, outcome: screened }]';
    expect(read(INTERVIEW + tests).diagnostics).toEqual([]);
    expect(runTests(read(INTERVIEW + tests))).toEqual([]);
    expect(runTests(read(inPages(INTERVIEW) + tests))).not.toEqual([]);
    const app = await startApp([define('young', INTERVIEW)]);
    const reply = await app.postJson('young', { who: 'Ana', age: 12 });
    expect(await reply.json()).toMatchObject({ outcome: 'screened' });
  });
});
