/** The seed that is stored with a submission gives the order that was on the screen. */
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { optionsInOrder } from '../../src/engine/shuffle.ts';
import { localise } from '../../src/i18n/localise.ts';
import { agent } from '../support/agent.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { connectBeside } from '../support/stored.ts';
import { fixtureSite } from './fixture.ts';
import { press, thanked } from './person.ts';
import { QUESTIONNAIRES } from './questionnaires.ts';
import { useStage } from './stage.ts';

const stage = useStage({ webmcp: 'flag' });
let stock: TestServer;
beforeAll(async () => {
  stock = await startServer(await fixtureSite(), { mode: 'stock' });
});

const { pages } = localise(readDefinition(QUESTIONNAIRES.mixed, 'mixed.yaml').definition!).form;

/** The order of each shuffled list on one step: its options' values, or its rows'. */
function orderOnScreen(page: Page, step: number) {
  const lists = page.locator('.aw-step').nth(step).locator('[data-shuffle]');
  return lists.evaluateAll((all) =>
    all.map((list) =>
      [...list.children]
        .map((item) => (item.querySelector('legend') ?? item).textContent)
        .filter((text) => text.length === 1),
    ),
  );
}

/** The same for every step, from the store alone. */
function orderInStore(server: TestServer, name: string) {
  using database = connectBeside(server.databaseUrl);
  const row = database.prepare('select seed from submissions where answers like ?').get(`%"${name}"%`);
  return pages.map(({ fields }, page) =>
    fields
      .filter((field) => field.shuffle)
      .map((field) => optionsInOrder(field, page, row!.seed as string).map(({ value }) => value)),
  );
}

const WRITTEN = [...'ABCDEFGHIJKL'];

test.each([
  ['askwell serve', true],
  ['askwell serve', false],
  ['the stock server', true],
  ['the stock server', false],
])('under %s, scripts %s', async (mode, scripts) => {
  const server = mode === 'askwell serve' ? stage.server : stock;
  const name = `${mode} ${scripts}`;
  const page = await stage.visit(`${server.url}/f/mixed`, { scripts });
  await page.getByLabel('Your name').fill(name);
  const first = await orderOnScreen(page, 0);
  await press(page, 'Next');
  await page.getByText('Rate').waitFor();
  const second = await orderOnScreen(page, 1);
  await press(page);
  await thanked(page);

  expect(orderInStore(server, name)).toEqual([first, second]);
  // Only a file that is served as it was built, with no script, is in the author's order.
  expect(first[0]!.join() === WRITTEN.join()).toBe(server === stock && !scripts);
  expect(second[0]).not.toEqual(WRITTEN);
});

test('a draft and a change of language keep the order, and a tool sends its seed', async () => {
  const page = await stage.visit(`${stock.url}/f/mixed`);
  const order = async () => [await orderOnScreen(page, 0), await orderOnScreen(page, 1)];
  await page.getByLabel('Your name').fill('Steady');
  const seen = await order();
  await page.reload();
  await expect.poll(order).toEqual(seen);
  await press(page, 'Français');
  await page.waitForURL('**/fr/f/mixed');
  expect(await order()).toEqual(seen);

  expect(await (await agent(page)).call('submit_form', {})).toMatchObject({ success: true });
  expect(orderInStore(stock, 'Steady')).toEqual(seen);
});
