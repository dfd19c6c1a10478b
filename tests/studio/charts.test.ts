import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { stringify } from '../../src/markup/stringify.ts';
import { drawSummary } from '../../src/studio/summary/report.ts';
import { poll, storeOf, times } from '../figures/support.ts';
import { sqliteUrl } from '../store/fixtures.ts';

function wordsIn(summary: any, selector: string): string[] {
  const $ = load(stringify([drawSummary(summary)]));
  return $(selector)
    .toArray()
    .map((each) => $(each).text());
}

const LEAD = 'key: lead, type: boolean, label: Lead';

test.each([
  ['min: 0', 48_000, 0, '0'],
  ['min: 10, max: 95', 95, 0, '10'],
  ['min: 10, max: 95', 95, 2, '95'],
  ['', 48_000, 0, '0'],
])('the axis of a mean stays within the bounds “%s”', async (bounds, large, tick, end) => {
  const { add, summary } = await storeOf(
    sqliteUrl(),
    poll(LEAD, `key: spend, type: number, label: Spend, ${bounds}`),
  );
  await add([
    ...times(40, { lead: true, spend: 90 }),
    { lead: true, spend: large },
    { lead: false, spend: 10 },
  ]);
  expect(wordsIn(await summary({ by: 'lead' }), '[data-key=spend] .axis > *')[tick]).toBe(end);
});

test('weeks have their figures, and as many names as fit, the latest always', async () => {
  const { add, summary } = await storeOf(sqliteUrl(), poll(LEAD));
  for (let week = 0; week < 8; week++)
    await add(times(week + 1, { lead: true }), {
      at: new Date(Date.UTC(2029, 10, 20 + 7 * week)).toISOString(),
    });
  const weekly = await summary({ by: '@week' });
  const at = (width: string, kind: string) => wordsIn(weekly, `.groups [data-widths~=${width}] .${kind}`);
  expect(at('wide', 'name')).toHaveLength(8);
  expect(at('narrow', 'value').join()).toBe('1,2,3,4,5,6,7,8');
  expect(at('narrow', 'name')).toEqual(['26Nov2029', '10Dec', '24Dec', '7Jan2030']);
});

test('a group that answered only on another scale is not said to be unasked', async () => {
  const ease = (max: number) => poll(LEAD, `key: ease, type: scale, label: Ease, min: 1, max: ${max}`);
  const { add, summary } = await storeOf(sqliteUrl(), ease(5), ease(7));
  await add([{ lead: true, ease: 3 }], { version: ease(5).version });
  await add([{ lead: false, ease: 6 }]);
  expect(wordsIn(await summary({ by: 'lead' }), '[data-key=ease] td[colspan]')).toEqual(
    times(2, 'None on this scale'),
  );
});
