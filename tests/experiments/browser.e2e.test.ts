/** Starts with scripts on: on the server's own page, and on a prerendered one with `<Survey>`. */
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { holdBack, INTAKE, loseNextResponse, press, storedFor, summary, thanked } from '../browser/person.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { BLOCK_ANSWERS } from './forms.ts';
import { experimentsSite } from './site.ts';

const [server, browser] = await Promise.all([
  experimentsSite().then(startServer),
  launchBrowser({ webmcp: 'flag' }),
]);
const START = /\/api\/v1\/f\/[^/]+\/start/;
const ARMS = { gained: 'gain', lost: 'loss', other: 'placebo' };

/** In a browser that can open more. */
async function tab() {
  const context = await browser.newContext({ baseURL: server.url });
  return context.newPage();
}

async function armOn(page: Page) {
  const name = await page
    .locator('[name=gained],[name=lost],[name=other]')
    .filter({ visible: true })
    .getAttribute('name');
  return ARMS[name as keyof typeof ARMS];
}

async function drawOn(page: Page) {
  const arm = await armOn(page);
  await page.locator('[data-askwell]:defined').waitFor();
  const action = await page.locator('form[action*="start="]').getAttribute('action');
  return { arm, start: /start=(\w+)/.exec(action!)![1] };
}

async function finish(page: Page, who: string) {
  await page.locator('[name=who]').fill(who);
  await press(page, 'Next');
  await press(page);
}

const armsOf = async (who: string, handle = 'framing') =>
  (await storedFor(server, who, handle)).map(({ answers }) => answers.arm);

describe.each([
  ['/f/framing', 'framing'],
  ['/f/kiosk', 'kiosk'],
  ['/framing', 'framing'],
])('at %s', (path, handle) => {
  test('one person keeps one condition, and the next gets a start of their own', async () => {
    const page = await tab();
    await page.goto(`${path}?pid=1`);
    const first = await drawOn(page);
    await page.reload();
    expect(await drawOn(page)).toEqual(first);
    const second = await page.context().newPage();
    await second.goto(`${path}?pid=1`);
    expect(await drawOn(second)).toEqual(first);
    await second.goto(`${path}?pid=2`);
    expect((await drawOn(second)).start).not.toBe(first.start);
    await second.goBack();
    expect(await drawOn(second)).toEqual(first);
    await second.close();

    await finish(page, path);
    await thanked(page);
    const [stored] = await storedFor(server, path, handle);
    expect(stored).toMatchObject({ answers: { arm: first.arm, pid: '1' }, duration: expect.any(Number) });
    await press(page, 'Start a new response');
    const next = await drawOn(page);
    expect(next.start).not.toBe(first.start);
    await page.reload();
    expect(await drawOn(page)).toEqual(next);
    await page.context().close();
  });
});

test('Start again, another language and a draft that names a condition change nothing', async () => {
  const page = await newPage(browser, { baseURL: server.url });
  await page.goto('/f/framing');
  const first = await drawOn(page);
  await page.getByLabel('Your name').fill('Ada');
  await page.addInitScript(
    (arm) => {
      for (const name of Object.keys(localStorage).filter((key) => key.includes('draft')))
        localStorage.setItem(
          name,
          localStorage.getItem(name)!.replace('"input":{', `"input":{"arm":"${arm}",`),
        );
    },
    first.arm === 'gain' ? 'loss' : 'gain',
  );
  await page.reload();
  expect(await drawOn(page)).toEqual(first);
  await press(page, 'Start again');
  expect(await drawOn(page)).toEqual(first);
  await page.getByLabel('Your name').fill('Ada');
  await press(page, 'Deutsch');
  await page.getByRole('button', { name: 'Weiter' }).last().waitFor();
  expect(await drawOn(page)).toEqual(first);
  expect(await page.content()).not.toMatch(/Secret framing|Sugar pill/);
  await page.close();
});

test('a prerendered page shows no question before its start, says when it has none, and tries again', async () => {
  const page = await newPage(browser, { baseURL: server.url });
  await page.route(START, (route) => route.abort());
  await page.goto('/framing');
  await summary(page).getByText('could not be started').waitFor();
  expect(await page.getByRole('textbox').count()).toBe(0);
  await expectAccessible(page);
  await page.unroute(START);
  const { arm } = await drawOn(page);
  expect(await summary(page).count()).toBe(0);
  await finish(page, 'Bo');
  await thanked(page);
  expect(await armsOf('Bo')).toEqual([arm]);
  await page.close();
});

test('a first page that is the same for all shows at once, and Next waits for the start', async () => {
  const page = await newPage(browser, { baseURL: server.url });
  const release = await holdBack(page, START);
  await page.goto('/late');
  await page.getByLabel('Your name').fill('Cy');
  await press(page, 'Next');
  await press(page, 'Next');
  expect(await page.getByLabel('Your name').isVisible()).toBe(true);
  release();
  const label = await page.getByText(/Your view of (apples|beans)/).textContent();
  await page.getByLabel('Your view').fill('Fine');
  await press(page);
  await thanked(page);
  expect(await storedFor(server, 'Cy', 'late')).toMatchObject([
    { answers: { arm: label!.includes('apples') ? 'a' : 'b', view: 'Fine' } },
  ]);
  await page.close();
});

test('a submit whose reply was lost is stored once, after a reload too', async () => {
  const page = await newPage(browser, { baseURL: server.url });
  await page.goto('/f/framing');
  const { arm } = await drawOn(page);
  await loseNextResponse(page);
  await finish(page, 'Di');
  await summary(page).waitFor();
  await Promise.all([page.waitForResponse(START), page.reload()]);
  const [reply] = await Promise.all([page.waitForResponse(INTAKE), press(page)]);
  await thanked(page);
  expect([reply.status(), await armsOf('Di')]).toEqual([200, [arm]]);
  await page.close();
});

test('once a tab has sent, an untouched one starts afresh, and one with answers may store them as it showed them', async () => {
  const sending = await tab();
  const [untouched, typed] = [await sending.context().newPage(), await sending.context().newPage()];
  for (const page of [sending, untouched, typed]) await page.goto('/f/kiosk');
  const first = await drawOn(typed);
  await typed.getByLabel('Your name').fill('Flo');
  await finish(sending, 'Gus');
  await thanked(sending);
  await expect.poll(async () => (await drawOn(untouched)).start).not.toBe(first.start);

  await Promise.all([typed.waitForEvent('load'), finish(typed, 'Flo')]);
  await summary(typed).getByText('second response').waitFor();
  await press(typed);
  await thanked(typed);
  expect([await armsOf('Gus', 'kiosk'), await armsOf('Flo', 'kiosk')]).toEqual([[first.arm], [first.arm]]);
  await sending.context().close();
});

test('an agent waits for the condition, and cannot choose it', async () => {
  const page = await newPage(browser, { baseURL: server.url });
  await page.route(START, (route) => route.abort());
  await page.goto('/framing');
  const tools = await agent(page);
  expect(await tools.call('submit_form', { who: 'Ed' })).toMatchObject({
    error: expect.stringContaining('not be started'),
  });
  await page.unroute(START);
  const arm = await armOn(page);
  expect(await tools.call('submit_form', { who: 'Ed', arm: 'gain' })).toMatchObject({
    errors: [{ field: 'arm', code: 'locked' }],
  });
  expect(await tools.call('submit_form', { who: 'Ed' })).toMatchObject({ success: true });
  expect(await armsOf('Ed')).toEqual([arm]);
  await page.close();
});

test.each([
  ['/f/mixed', true],
  ['/mixed', true],
  ['/mixed', false],
])('at %s, scripts %s, the order that was seen is stored', async (path, scripts) => {
  const who = `${path} ${scripts}`;
  const page = await newPage(browser, { baseURL: server.url, scripts });
  await page.goto(path);
  if (!scripts) await press(page, 'Start');
  await page.getByLabel('Your name').fill(who);
  const itemsOnPage = () =>
    page
      .locator('[data-field=items] > [data-field]:visible')
      .evaluateAll((all) => all.map((box) => box.dataset.field));
  const items = await itemsOnPage();
  const title = page.locator('.aw-step-title:visible');
  await press(page, 'Next');
  const pages = ['intro'];
  for (let number = 2; number <= 6; number++) {
    await page.getByText(`Page ${number} of 7`).waitFor();
    const key = (await title.textContent())!.replace('Block ', '');
    pages.push(key);
    await page.getByLabel(`Question ${key}`).fill(BLOCK_ANSWERS.a_q);
    if (scripts && number === 3) {
      await page.reload();
      await title.getByText(`Block ${key}`).waitFor();
    }
    await press(page, 'Next');
  }
  await page.getByText('Page 7 of 7').waitFor();
  const reviewed = await page.locator('.aw-review dt').allTextContents();
  expect(reviewed.slice(1)).toEqual([
    ...items.slice(1).map((key) => `Item ${key![1]}`),
    ...pages.slice(1).map((key) => `Question ${key}`),
  ]);
  if (scripts) {
    const { panels } = await (await agent(page)).call('get_form_summary', {});
    expect(panels.flatMap(({ panel, visible }: any) => (visible ? panel : []))).toEqual([...pages, 'review']);
  }
  await press(page);
  await thanked(page);
  expect(await storedFor(server, who, 'mixed')).toMatchObject([{ order: { items, pages } }]);
  await page.close();
});

test('a long group and the instances of a repeat are in the stored order, and so are the errors', async () => {
  const page = await newPage(browser, { baseURL: server.url });
  await page.goto('/long');
  await page.locator('[name=who]').fill('Hal');
  for (let count = 0; count < 2; count++) await page.locator('[value="add:guests"]').click();
  const namesIn = (path: string) =>
    page
      .locator(`[data-field="${path}"] input[type=text]`)
      .evaluateAll((all) => all.map((input) => input.getAttribute('name')!.replace(/.*\./, '')));
  const [many, about] = [await namesIn('many'), await namesIn('guests[0].about')];
  expect(await namesIn('guests[1].about')).toEqual(about);
  await page.locator('[name=q7]').fill('Yes');
  await page.locator('[name=why]').waitFor();
  await page.locator('.aw-actions button').first().click();
  const required = many.filter((key) => /^q[012]$/.test(key));
  const errors = await page.locator('.aw-summary a').allTextContents();
  expect(errors.map((text) => /Q\d/.exec(text)![0].toLowerCase())).toEqual(required);
  for (const name of [...required, 'guests[1].q203']) await page.locator(`[name="${name}"]`).fill('Yes');
  await page.locator('.aw-actions button').first().click();
  await thanked(page);
  expect(await storedFor(server, 'Hal', 'long')).toMatchObject([{ order: { many, 'guests.about': about } }]);
  await page.close();
});
