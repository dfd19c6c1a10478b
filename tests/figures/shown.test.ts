import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { stringify } from '../../src/markup/stringify.ts';
import { computeShared } from '../../src/results/sharing/compute.ts';
import { drawSummary } from '../../src/studio/summary/report.ts';
import { sqliteUrl } from '../store/fixtures.ts';
import { poll, storeOf } from './support.ts';

const LEAD = 'key: lead, type: boolean, label: Lead';
const cost = (currency: string) => `key: cost, type: number, label: Cost, format: { currency: ${currency} }`;
const SLIDER = 'key: risk, type: scale, label: Risk, min: 0, max: 100, display: slider';

const card = (summary: any, key: string) =>
  load(stringify([drawSummary(summary)]))(`[data-key="${key}"]`).text();

async function sharedOf({ store, form }: Awaited<ReturnType<typeof storeOf>>): Promise<any> {
  const view = { filter: {}, show: [], omit: [], version: form.definition.version };
  return (await computeShared(store, form, view)).summary;
}

test('figures and bars have the format of their question, and the JSON stays plain', async () => {
  const rate = 'key: rate, type: calculated, label: Rate, value: cost / 100, format: percent';
  const { add, summary } = await storeOf(sqliteUrl(), poll(LEAD, cost('GBP'), rate));
  await add([5, 19.99, 1200.5].map((each) => ({ lead: each > 5, cost: each, rate: 0.25 })));
  const whole = await summary();
  expect(whole.questions[1]).toMatchObject({
    statistics: { sum: 1225.49 },
    bars: [{ value: '5', label: '£5.00' }, {}, {}],
  });
  expect(card(whole, 'cost')).toMatch(/Total£1,225.49Mean£408.50.*Median£19.99Range£5.00 to £1,200.50/);
  expect(card(whole, 'rate')).toContain('Median25%');
  expect(card(await summary({ by: 'lead' }), 'cost')).toContain('£1,220.49');
  expect((await summary({ by: 'cost' })).split.groups[0].label).toBe('£5.00');
});

test('a shared summary has the format, in its wide ranges too', async () => {
  const stored = await storeOf(sqliteUrl(), poll(cost('GBP')));
  await stored.add(Array.from({ length: 20 }, (_, place) => ({ cost: place * 5 })));
  expect(card(await sharedOf(stored), 'cost')).toMatch(/Total£950.00.*Under £30.00.*£30.00 to under £60.00/);
});

test('amounts in two currencies get the sign of neither', async () => {
  const old = poll(cost('EUR'));
  const { add, summary } = await storeOf(sqliteUrl(), old, poll(cost('GBP')));
  await add([{ cost: 5 }], { version: old.version });
  await add([{ cost: 7 }]);
  expect(card(await summary(), 'cost')).not.toMatch(/[£€]/);
});

test('an interval is drawn within what could be answered, and stays whole in the JSON', async () => {
  const { add, summary } = await storeOf(
    sqliteUrl(),
    poll(
      LEAD,
      'key: stars, type: scale, label: Stars, min: 1, max: 5, display: stars',
      SLIDER,
      'key: hours, type: number, label: Hours, min: 0',
      'key: grid, type: matrix, label: Grid, rows: [a], columns: [1, 2, 3]',
      'key: order, type: ranking, label: Order, options: [x, y]',
    ),
  );
  await add([
    { lead: true, stars: 2, risk: 72, hours: 1, grid: { a: '1' }, order: ['x', 'y'] },
    { lead: true, stars: 4, risk: 80, hours: 3, grid: { a: '3' }, order: ['y', 'x'] },
  ]);
  const expected = {
    stars: '1 to 5',
    risk: '25.18 to 100',
    hours: '0 to 14.71',
    grid: '1 to 3',
    order: '0 to 2',
  };
  for (const figures of [await summary(), await summary({ by: 'lead' })]) {
    expect(figures.questions[1].statistics.interval[0]).toBeCloseTo(-9.71);
    for (const [key, words] of Object.entries(expected)) {
      expect(card(figures, key)).toContain(words);
      expect(card(figures, key)).not.toMatch(/−|126/);
    }
  }
});

test('a slider has ranges however few its values, shared too', async () => {
  const stored = await storeOf(sqliteUrl(), poll(SLIDER));
  await stored.add([0, 3, 3, 41, 72, 90, 100].map((risk) => ({ risk })));
  const { bars } = (await sharedOf(stored)).questions[0];
  expect(bars.map(({ count }) => count)).toEqual([3, 0, 0, 0, 1, 0, 0, 1, 0, 2]);
  expect([bars[0].label, bars[9].label]).toEqual(['0 to under 10', '90 to 100']);
});

test('signatures are counted as people who signed, under their names', async () => {
  const { add, summary } = await storeOf(sqliteUrl(), poll('key: sign, type: signature, label: Sign'));
  await add([
    { sign: { id: crypto.randomUUID(), name: 'Sam Lee.svg', type: 'image/svg+xml', size: 300 } },
    {},
  ]);
  const words = card(await summary(), 'sign');
  expect(words).toContain('Signed1Sam Lee');
  expect(words).not.toMatch(/Files|Size|svg/);
});
