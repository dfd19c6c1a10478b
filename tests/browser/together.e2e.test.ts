/** Where places, starts, turns, drafts and the links that lead back meet on one page. */
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { startLine } from '../support/line.ts';
import { startServer } from '../support/server.ts';
import { fixtureSite } from './fixture.ts';
import { holdBack, loseNextResponse, press, storedFor, summary, thanked } from './person.ts';

const [server, browser] = await Promise.all([fixtureSite().then(startServer), launchBrowser()]);
const [OWN_PAGE, SITES_PAGE] = ['/f/evening', '/routed-evening'];
const operation = (name: string) => new RegExp(`/api/v1/f/evening/${name}\\?`);

const nameOn = (page: Page) => page.locator('[name=who]');
const started = (page: Page) => page.locator(':defined > form[action*="start="]').waitFor();
const startOn = async (page: Page) =>
  /start=(\w+)/.exec((await page.locator('form').getAttribute('action'))!)?.[1];
const stored = (who: string) => storedFor(server, who, 'evening');

async function newDevice(javaScriptEnabled = true) {
  const context = await browser.newContext({ baseURL: server.url, javaScriptEnabled });
  context.setDefaultTimeout(20_000);
  return context.newPage();
}

async function open(address: string, page?: Page) {
  page ??= await newDevice();
  await page.goto(address);
  await started(page);
  return page;
}

async function send(page: Page, who: string) {
  await nameOn(page).fill(who);
  await press(page, 'Next');
  await press(page);
}

async function finishLater(page: Page, who: string) {
  await nameOn(page).fill(who);
  await press(page, 'Finish later');
  return page.getByLabel('Your link').inputValue();
}

/** All that a person, a script or an agent could find on the device. */
const leftOn = (page: Page) =>
  page.evaluate(() => JSON.stringify([document.body.innerHTML, { ...localStorage }, { ...sessionStorage }]));

test.each([OWN_PAGE, SITES_PAGE])(
  'at %s, Start again leaves a saved link its start, and forgets the link',
  async (path) => {
    const shared = await open(path);
    const link = await finishLater(shared, `Saver ${path}`);
    const first = await startOn(shared);
    await open(path, shared);
    await press(shared, 'Start again');
    expect(await leftOn(shared)).not.toMatch(/awr_|Saver/);
    await send(shared, `Next in line ${path}`);
    await thanked(shared);
    expect(await startOn(shared)).not.toBe(first);

    const home = await open(link);
    expect([await nameOn(home).inputValue(), await startOn(home)]).toEqual([`Saver ${path}`, first]);
  },
);

test('with scripts off, a saved link outlasts the next person at the device, and keeps its condition', async () => {
  const shared = await newDevice(false);
  await shared.goto(OWN_PAGE);
  const link = await finishLater(shared, 'Plain saver');
  await shared.goto(OWN_PAGE);
  await send(shared, 'Plain next');
  await thanked(shared);

  await shared.goto(link);
  expect(await shared.content()).toContain('Plain saver');
  await send(shared, 'Plain saver');
  await thanked(shared);
  const [next] = await stored('Plain next');
  expect(await stored('Plain saver')).toMatchObject([{ answers: { arm: next!.answers.arm } }]);
});

test('once a saved response is screened out elsewhere, the first device starts afresh', async () => {
  const first = await open(SITES_PAGE);
  const other = await open(await finishLater(first, 'Young'));
  const errors: Error[] = [];
  other.on('pageerror', (error) => errors.push(error));
  await other.getByLabel('Your age').fill('12');
  await press(other, 'Next');
  await other.getByText('This class is for adults.').waitFor();
  expect.soft([errors, await other.getByText('Start a new response').isVisible()]).toEqual([[], false]);

  const release = await holdBack(first, operation('later'));
  await Promise.all([first.waitForResponse(operation('start')), first.reload()]);
  release();
  await expect.poll(() => nameOn(first).inputValue()).toBe('');
  await nameOn(first).fill('Grown');
  await Promise.all([first.waitForResponse(operation('turn')), press(first, 'Next')]);
  await press(first);
  await thanked(first);
  expect(await stored('Grown')).toMatchObject([{ outcome: 'complete' }]);
});

test('Start again after a lost reply and a reload does not reuse the start that has served', async () => {
  const page = await open(SITES_PAGE);
  const first = await startOn(page);
  await loseNextResponse(page);
  await send(page, 'Unheard');
  await summary(page).waitFor();
  await Promise.all([page.waitForResponse(operation('start')), page.reload()]);
  await press(page, 'Start again');
  await expect.poll(async () => (await startOn(page)) ?? first).not.toBe(first);
});

test('a new response leaves no trace of the last edit link', async () => {
  const page = await open(OWN_PAGE);
  await send(page, 'Leaver');
  await page.getByLabel('Your link').waitFor();
  await press(page, 'Start a new response');
  expect(await leftOn(page)).not.toContain('awe_');
});

test('a tab that did not make the link still ends it', async () => {
  const first = await open(OWN_PAGE);
  await nameOn(first).fill('Two tabs');
  await expect.poll(() => leftOn(first)).toContain('askwell:draft');
  const second = await open(OWN_PAGE, await first.context().newPage());
  const link = await finishLater(first, 'Two tabs');
  await send(second, 'Two tabs');
  await thanked(second);
  const query = new URL(link).search;
  expect((await fetch(`${server.url}/api/v1/f/evening/later${query}`)).status).toBe(410);
});

test('a start that arrives during a change of language does not stop it', async () => {
  const line = await startLine(server);
  const page = await newDevice();
  // As a host of files would answer.
  const path = join((await fixtureSite()).dir, 'dist/client', OWN_PAGE, 'index.html');
  await page.route(`**${OWN_PAGE}`, (route) => route.fulfill({ path }));
  const releaseStart = await holdBack(page, operation('start'));
  await Promise.all([page.waitForRequest(operation('start')), page.goto(line.url + OWN_PAGE)]);
  await nameOn(page).fill('Linguist');
  await page.evaluate(() => addEventListener('askwell:update', () => console.log('updated')));

  const releasePage = line.hold(/^POST \S+\/page\?/);
  await page.getByRole('button', { name: 'Deutsch' }).click({ noWaitAfter: true });
  await expect.poll(() => line.waiting).toBe(1);
  const updated = page.waitForEvent('console', (message) => message.text() === 'updated');
  releaseStart();
  await updated;
  releasePage();
  await page.locator('html[lang=de]').waitFor();
  expect(await nameOn(page).inputValue()).toBe('Linguist');
});

test('a turn that is answered after the router has left does not touch the next page’s history', async () => {
  const page = await open(SITES_PAGE);
  await nameOn(page).fill('Wanderer');
  const release = await holdBack(page, operation('turn'));
  await Promise.all([page.waitForRequest(operation('turn')), press(page, 'Next')]);
  await page.getByText('To none').click();
  await page.getByRole('heading', { name: 'None' }).waitFor();
  const answered = page.waitForEvent('requestfinished', (request) => operation('turn').test(request.url()));
  release();
  await answered;
  await page.evaluate(() => fetch('/none').then((response) => response.text()));
  expect(await page.evaluate(() => Object.keys(history.state))).not.toContain('aw_evening');
});

test('where storage is forbidden, a person saves, resumes, sends and edits', async () => {
  const page = await newDevice();
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await open(await finishLater(await open(OWN_PAGE, page), 'Private'), page);
  await send(page, 'Private');
  await page.getByText('Change or cancel your response').click();
  await page.locator('[data-askwell]:defined .aw-cancel').waitFor();
  await page.getByLabel('Your age').fill('40');
  await press(page, 'Save changes');
  await page.getByText('Your changes have been saved').waitFor();
  expect([errors, await stored('Private')]).toMatchObject([[], [{ answers: { age: 40 } }]]);
});

test('a page that passes an edit link on to the server keeps nothing of it, and draws no condition', async () => {
  const page = await open(OWN_PAGE);
  await send(page, 'Passer');
  const { search } = new URL(await page.getByLabel('Your link').inputValue());
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  // The page stays, as it does while a slow server answers.
  await page.route(operation('view'), (route) => route.fulfill({ status: 204 }));
  await Promise.all([
    page.waitForRequest(operation('view')),
    page.goto(SITES_PAGE + search, { waitUntil: 'commit' }),
  ]);
  await page.evaluate(() => fetch('/none').then((response) => response.text()));
  expect.soft(asked.filter((url) => operation('start').test(url))).toEqual([]);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('awe_');
});

test('two forms on one page each keep a start, a link and a response of their own', async () => {
  const page = await newDevice();
  await page.goto('/two-evenings');
  const [first, second] = [page.locator('#aw_evening'), page.locator('#aw2_evening')];
  await expect.poll(() => page.locator('form[action*="start="]').count()).toBe(2);
  await first.getByLabel('Your name').fill('Left');
  await press(first, 'Finish later');
  const link = await first.getByLabel('Your link').inputValue();
  await second.getByLabel('Your name').fill('Right');
  await press(second, 'Next');
  await press(second);
  await thanked(second);
  await page.reload();
  expect(await first.getByLabel('Your link').inputValue()).toBe(link);
  expect(await second.getByLabel('Your name').inputValue()).toBe('');
  await send(await open(link), 'Left');
  await expect.poll(() => stored('Left')).toHaveLength(1);
});

test('the back-forward cache gives back a saved response, and shows the next person nothing of a sent one', async () => {
  const caching = await launchBrowser({ backForwardCache: true });
  const page = await open(SITES_PAGE, await caching.newPage({ baseURL: server.url }));
  async function leaveAndReturn() {
    await page.evaluate(() =>
      addEventListener('pageshow', ({ persisted }) => console.log(`cached: ${persisted}`), { once: true }),
    );
    await page.goto('/several');
    const returned = page.waitForEvent('console', (message) => message.text() === 'cached: true');
    await page.evaluate(() => history.back());
    await returned;
  }
  const link = await finishLater(page, 'Cached');
  const first = await startOn(page);
  await leaveAndReturn();
  expect(await page.evaluate(() => document.querySelector<HTMLInputElement>('.aw-link input')!.value)).toBe(
    link,
  );
  expect(await startOn(page)).toBe(first);
  await send(page, 'Cached');
  await thanked(page);
  await leaveAndReturn();
  await expect.poll(() => leftOn(page)).not.toMatch(new RegExp(`Cached|aw[er]_|${first}`));
});
