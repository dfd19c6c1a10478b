import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { useStage } from '../browser/stage.ts';
import { agent } from '../support/agent.ts';
import { exampleSite } from '../support/site.ts';
import { inspect, ON_PAGE, request, take } from './ways.ts';

const stage = useStage({ webmcp: 'flag' }, exampleSite);

const PRICES = { monthly: '€15 a month', daily: '50 cents a day' };
const LATER = { fair: 4, clear: 2, calling: 'Weekly', streaming: 'Daily' };

/** What a person met on the way. One who ends early meets no offer. */
interface Seen {
  /** The address that took them back to the panel, where the way has one. */
  back?: string;
  framing?: string;
  pages?: string[];
}

type Way = (pid: string, years: number, goesOn: boolean) => Promise<Seen>;

async function backAtPanel(page: Page) {
  await page.waitForURL(/panel=/);
  return new URL(page.url()).search;
}

const onPage =
  (options): Way =>
  async (pid, years, goesOn) => {
    const page = await stage.visit(`/f/panel?pid=${encodeURIComponent(pid)}`, options);
    expect(await page.content()).not.toMatch(/panel=|under_40|years < /);
    await take(page, { type: String(years), into: 'How old' }, { tick: 'Yes' }, { press: 'Next' });
    if (!goesOn) return { back: await backAtPanel(page) };

    const offer = await page.getByText('Calls and 20 GB').filter({ visible: true }).innerText();
    await inspect(page);
    await take(page, { tick: '4', of: 'How fair' }, { tick: '2', of: 'How clear' }, { press: 'Next' });
    const pages = ['about', 'offer'];
    for (const [number, press] of [
      [3, 'Next'],
      [4, 'Submit'],
    ] as const) {
      await page.getByText(`Page ${number} of 4`).waitFor();
      const isCalls = await page.getByRole('heading', { name: 'Calls' }).isVisible();
      pages.push(isCalls ? 'calls' : 'data');
      await take(page, { tick: isCalls ? LATER.calling : LATER.streaming }, { press });
    }
    const framing = Object.keys(PRICES).find((name) => offer.includes(PRICES[name]));
    return { back: await backAtPanel(page), framing, pages };
  };

const byAgent: Way = async (pid, years, goesOn) => {
  const page = await stage.visit(`/f/panel?pid=${encodeURIComponent(pid)}`);
  const { call } = await agent(page);
  expect(JSON.stringify(await call('describe_form'))).not.toMatch(/panel=|under_40|years < /);
  const { panels } = await call('get_form_summary');
  const pages = panels.map(({ panel }) => panel);
  expect(await call('submit_form', { years, has_phone: true, ...(goesOn && LATER) })).toMatchObject({
    success: true,
  });
  return { back: await backAtPanel(page), ...(goesOn && { pages }) };
};

const byApi: Way = async (pid, years, goesOn) => {
  const { start, seed, answers, order } = await request(stage.server, 'POST', '/f/panel/start');
  const sent = { pid, years, has_phone: true, ...(goesOn && LATER) };
  expect(
    (await request(stage.server, 'POST', `/f/panel/page?start=${start}&seed=${seed}`, sent)).status,
  ).toBe(201);
  return goesOn ? { framing: answers.framing, pages: order.pages } : {};
};

const WAYS = [
  ...ON_PAGE.map(({ way, options }) => ({ way, channel: 'page', go: onPage(options) })),
  { way: 'by agent', channel: 'agent', go: byAgent },
  { way: 'by API', channel: 'api', go: byApi },
];

beforeAll(async () => {
  const young = (number) => ({ pid: `early ${number}`, years: 25, has_phone: true, ...LATER });
  await Promise.all(
    Array.from({ length: 50 }, (_, number) => request(stage.server, 'POST', '/f/panel/page', young(number))),
  );
});

test('the first fifty are split evenly between the conditions', async () => {
  const rows = await stage.server.submissions('panel');
  expect(
    rows.filter(({ outcome, answers }) => outcome === 'complete' && answers.framing === 'daily'),
  ).toHaveLength(25);
});

describe.each(WAYS)('$way', ({ way, channel, go }) => {
  test.each([
    { years: 16, outcome: 'screened', panel: 'screened' },
    { years: 30, outcome: 'over_quota', panel: 'full' },
    { years: 55, outcome: 'complete', panel: 'complete' },
  ])(
    'someone of $years is stored as $outcome, and goes back with their id',
    async ({ years, outcome, panel }) => {
      const pid = `${way} & ${years}`;
      const goesOn = outcome === 'complete';
      const {
        back,
        framing = expect.stringMatching(/^(monthly|daily)$/),
        pages,
      } = await go(pid, years, goesOn);
      if (channel !== 'api') expect(back).toBe(`?panel=${panel}&pid=${encodeURIComponent(pid)}`);

      const [row, ...others] = (await stage.server.submissions('panel')).filter(
        ({ answers }) => answers.pid === pid,
      );
      expect(others).toEqual([]);
      expect(row).toMatchObject({ channel, outcome, duration: expect.any(Number) });
      expect(row.answers).toEqual({ pid, framing, years, has_phone: true, ...(goesOn && LATER) });
      if (goesOn) expect(row.order).toEqual({ pages, views: expect.arrayContaining(['fair', 'clear']) });
    },
  );
});
