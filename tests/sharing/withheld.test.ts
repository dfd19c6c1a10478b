/** What a shared page does about one large amount and about small groups, and what the owner is told. */
import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { stringify } from '../../src/markup/stringify.ts';
import { computeShared } from '../../src/results/sharing/compute.ts';
import { isDominated } from '../../src/results/sharing/dominance.ts';
import { warningsOf } from '../../src/results/sharing/links.ts';
import { statisticsOf } from '../../src/results/summary/numbers/number-counts.ts';
import { sharedReport } from '../../src/studio/sharing/shared-report.ts';
import { poll, storeOf, times } from '../figures/support.ts';
import { sqliteUrl } from '../store/fixtures.ts';

const PLANS = poll(
  'key: plan, type: select, label: Plan, options: [Free, Pro, Team, Enterprise]',
  'key: spend, type: number, label: Spend, min: 0',
);
const upTo = (length: number) => Array.from({ length }, (_, index) => index);

async function share(amounts: Record<string, number[]>, by = 'plan') {
  const { store, form, add, summary } = await storeOf(sqliteUrl(), PLANS);
  await add(Object.entries(amounts).flatMap(([plan, all]) => all.map((spend) => ({ plan, spend }))));
  const view = { filter: {}, by, show: [], omit: [], version: PLANS.version };
  const shared = await computeShared(store, form, view);
  const spend: any = shared.summary!.questions.find(({ key }) => key === 'spend');
  const $ = load(stringify([sharedReport(form, view, shared)]));
  return { ...shared, spend, $, warnings: warningsOf(shared, view).join('\n'), owners: summary };
}

describe('one large amount', () => {
  test.each([
    ['over half of the total', [10, 10, 10, 10, 41], true],
    ['under half of it', [10, 10, 10, 10, 39], false],
    ['under half, but far above the rest', [...times(519, 100), 48_000], true],
    ['one of two', [...times(519, 100), 48_000, 48_000], true],
    ['lost in a large total', [...times(5000, 100), 48_000], false],
    ['below zero', [...times(50, 100), -48_000], true],
    ['among amounts that cancel', [...times(10, 100), ...times(10, -100)], false],
    ['among zeros', times(9, 0), false],
  ])('%s', (_name, values, expected) => {
    expect(isDominated([statisticsOf(values.map((value) => [value, 1]))!])).toBe(expected);
  });

  test('hides the total and the mean, in the whole and in every group', async () => {
    const { spend, $, warnings } = await share({ Free: upTo(200), Pro: [...upTo(200), 48_000] });
    for (const part of [spend, ...spend.groups])
      expect(Object.keys(part.statistics)).toEqual(['median', 'count']);
    expect(spend.bars.at(-1)).toMatchObject({ label: '180 or more', count: 41 });
    expect($('[data-key=spend] h4').first().text()).toBe('Median 100 overall');
    expect($('[data-key=spend]').text()).not.toMatch(/Mean|Total|NaN/);
    expect(warnings).toContain('The total and mean of “Spend” are hidden');
  });

  test('in one group hides the means of all groups, and keeps that of the whole', async () => {
    const { spend, warnings } = await share({ Free: upTo(200), Pro: [1, 2, 3, 4, 190] });
    expect(spend.statistics.sum).toBe(20_100);
    expect(spend.groups.map(({ statistics }: any) => statistics.mean)).toEqual([undefined, undefined]);
    expect(warnings).toContain('The groups’ totals and means of “Spend” are hidden');
  });
});

describe('hidden groups', () => {
  test('are counted as one, exactly, and only the owner gets their names', async () => {
    const amounts = { Free: upTo(40), Pro: upTo(30), Team: upTo(20), Enterprise: [30, 31, 32] };
    const { summary, spend, $, warnings, owners } = await share(amounts);
    expect(summary!.split!.groups.map(({ label, total }) => [label, total])).toEqual([
      ['Free', 40],
      ['Pro', 30],
      ['Others', 23],
    ]);
    const both = await owners({ question: 'spend' }, { where: "plan == 'Team' or plan == 'Enterprise'" });
    const { min, max, ...statistics } = both.questions[0].statistics;
    expect(spend.groups[2].statistics).toEqual(statistics);
    expect($.html() + JSON.stringify(summary)).not.toMatch(/Team|Enterprise/);
    expect($('.notice').text()).toContain('“Others” holds');
    expect(warnings).toMatch(
      /fewer than 5 people: “Enterprise” \(3 responses\).*“Team” \(20 responses\).*“Others”/,
    );
  });

  test('make no split where nothing else is left', async () => {
    const { summary, warnings } = await share({ Team: upTo(20), Enterprise: [30] });
    expect(summary!.split).toBeUndefined();
    expect(warnings).toContain('“Team” (20 responses)');
    expect(warnings).not.toContain('Others');
  });
});
