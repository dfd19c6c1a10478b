/** Back, with scripts off, at a device that people share. */
import type { Browser, Page } from 'playwright-core';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { choice, press, thanked } from './person.ts';

const EMAIL = '{ key: email, type: email, label: Your email }';
const LETTERS = [...'abcdefghij'];

const site = () =>
  buildSite({
    name: 'plain-history',
    files: {
      'public/elsewhere.html': '<!doctype html><title>Elsewhere</title>',
      'content/surveys/score.yaml': `name: Score\nfields: [${EMAIL}, { key: score, type: scale, label: Score }]`,
      'content/surveys/steps.yaml': `name: Steps
pages: [{ fields: [${EMAIL}] }, { fields: [{ key: a, type: text, label: Second }] }, { fields: [{ key: b, type: text, label: Third }] }]`,
      'content/surveys/shuffled.yaml': `name: Shuffled
fields: [{ key: pick, type: select, label: Pick, shuffle: true, options: [${LETTERS.join()}] }]`,
    },
  });

describe.each([
  ['serve', true],
  ['serve', false],
  ['stock', false],
] as const)('under the %s server, back-forward cache %s', (mode, backForwardCache) => {
  let server: TestServer, browser: Browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([
      site().then((built) => startServer(built, { mode })),
      launchBrowser({ backForwardCache }),
    ]);
  });

  async function open(path: string) {
    const page = await newPage(browser, { baseURL: server.url, scripts: false });
    onTestFinished(() => page.close());
    await page.goto(path);
    return page;
  }

  /** A page from the back-forward cache does not load again. */
  const back = (page: Page) => page.goBack({ waitUntil: 'commit' });

  async function finish(page: Page) {
    await press(page);
    await thanked(page);
    await page.waitForLoadState();
  }

  test('Back from the thanks gives a blank form, and the same answers are a second response', async () => {
    const page = await open('/f/score');
    for (let person = 1; person <= 3; person++) {
      await page.getByLabel('Your email').fill('same@example.org');
      await choice(page, 'Score', '4').check();
      await finish(page);
      expect(await server.submissions('score')).toHaveLength(person);
      await back(page);
      await page.getByLabel('Your email').waitFor();
      await page.waitForLoadState();
      expect(await page.getByLabel('Your email').inputValue()).toBe('');
      expect(await page.locator(':checked').count()).toBe(0);
    }
  });

  test('a page of a sent response does not come back, even when the browser posts it again', async () => {
    const page = await open('/f/steps');
    await page.getByLabel('Your email').fill('first@example.org');
    await press(page, 'Next');
    await page.getByLabel('Second').fill('Private');
    await press(page, 'Next');
    await finish(page);
    await expect(back(page)).rejects.toThrow('ERR_CACHE_MISS');
    await page.waitForURL('chrome-error://chromewebdata/');
    await page.reload();
    await page.waitForURL('**/f/steps');
    expect(await page.content()).not.toMatch(/first@example|Private/);
  });

  test('a shuffled choice returns as it was, even once the page has left the cache', async () => {
    const page = await open('/f/shuffled');
    await choice(page, 'Pick', 'c').check();
    const checked = () =>
      page.locator(':checked').evaluateAll((all) => all.map((one) => one.getAttribute('value')));
    await page.goto('/elsewhere.html');
    await back(page);
    await expect.poll(checked).toEqual(['c']);

    await page.goto('/elsewhere.html');
    await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
    await back(page);
    await page.getByRole('group', { name: 'Pick' }).waitFor();
    await page.waitForLoadState();
    await expect.poll(checked).toEqual(['c']);
  });
});
