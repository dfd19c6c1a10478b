import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { startLine } from '../support/line.ts';
import { INTAKE, choice, press, storedFor, submitAs, thanked } from './person.ts';
import { useStage } from './stage.ts';

const name = (page: Page) => page.getByLabel('Your name');
const letter = (page: Page, label: string) => choice(page, 'A letter', label);

/** What the form holds, on every step. */
const HELD = `[...new FormData(document.forms[0])].filter(([name, value]) => value && name[0] !== '_').join(' ')`;

/** Numbers each arrival at a history entry, once the page has dealt with it. */
const COUNT_ARRIVALS = `for (const type of ['pageshow', 'popstate'])
  addEventListener(type, (event) => setTimeout(() => {
    window.arrival = performance.timeOrigin + performance.now();
    window.wasCached ||= event.persisted;
  }));`;

/** Playwright's own `goBack` never hears a page come from the back-forward cache. */
async function travel(page: Page, steps: number) {
  const start = await page.evaluate<number>('window.arrival');
  await page.evaluate(`history.go(${steps})`);
  await expect.poll(() => page.evaluate('window.arrival'), { timeout: 20_000 }).toBeGreaterThan(start);
}

async function toFrench(page: Page) {
  await press(page, 'Français');
  await page.waitForURL('**/fr/f/*');
}

describe.each([false, true])('back-forward cache: %s', (backForwardCache) => {
  const stage = useStage({ backForwardCache });
  const visit = (path: string) => stage.visit(path, {}, (blank) => blank.addInitScript(COUNT_ARRIVALS));

  describe.each(['poll', 'kiosk-poll'])('%s', (handle) => {
    test('a shuffled choice is the same after Back', async () => {
      const page = await visit(`/f/${handle}`);
      await letter(page, 'C').check();
      await press(page, 'Next');
      for (let round = 0; round < 2; round++) {
        await page.goto('/f/tea');
        await travel(page, -1);
        expect(await page.evaluate(HELD)).toBe('letter,C');
      }
      expect(await page.evaluate('!!window.wasCached')).toBe(backForwardCache);
      await travel(page, -1);
      expect(await page.evaluate(HELD)).toBe('letter,C');
    });

    test('Back after a change of language shows the current answers', async () => {
      const page = await visit(`/f/${handle}`);
      await name(page).fill('Old');
      await letter(page, 'A').check();
      await toFrench(page);
      await name(page).fill('New');
      await letter(page, 'B').check();
      await press(page, 'Suivant');
      for (const steps of [-1, -1, 1]) {
        await travel(page, steps);
        expect(await page.evaluate(HELD)).toBe('who,New letter,B');
      }
    });

    test('no entry of the history shows answers that were sent', async () => {
      const page = await visit(`/f/${handle}`);
      await name(page).fill('Private');
      await letter(page, 'A').check();
      await toFrench(page);
      await press(page, 'Suivant');
      await page.getByLabel('Your town').press('Enter');
      await page.locator('.aw-thanks').waitFor();
      await page.goto('/f/tea');
      for (const steps of [-1, -1, -1, 1]) {
        await travel(page, steps);
        expect(await page.evaluate(HELD)).toBe('');
        expect(await page.evaluate(`document.querySelector('.aw-thanks').hidden`)).toBe(true);
      }
      expect(await page.evaluate('localStorage.length + sessionStorage.length')).toBe(0);
    });
  });

  test.each([
    ['the newer answers', false, 'who,Newer'],
    ['nothing once the answers are sent', true, ''],
  ])('a change of language that is posted again shows %s', async (_, isSent, held) => {
    const page = await visit('/f/poll');
    await name(page).fill('Older');
    const [post] = await Promise.all([page.waitForRequest(INTAKE), toFrench(page)]);
    await name(page).fill('Newer');
    if (isSent) {
      await press(page, 'Suivant');
      await page.getByLabel('Your town').press('Enter');
      await page.locator('.aw-thanks').waitFor();
    }
    // As a reload of the error page that a dropped line left in the history would.
    const resend = { method: 'POST', postData: post.postData()!, headers: post.headers() };
    await page.route(post.url(), (route) => route.continue(resend));
    await page.goto(post.url());
    await page.waitForURL('**/fr/f/poll');
    expect(await page.evaluate(HELD)).toBe(held);
  });

  test('a submit during a slow change of language is the only one', async () => {
    const who = `Switcher ${backForwardCache}`;
    const line = await startLine(stage.server);
    const page = await visit(`${line.url}/f/poll`);
    await name(page).fill(who);
    await press(page, 'Next');
    const release = line.hold(/^POST/);
    // Playwright would wait for the next page before it pressed anything else.
    await page.evaluate(`document.querySelector('[lang=fr]').click();
      setTimeout(() => document.querySelector('.aw-actions button').click(), 200)`);
    await expect.poll(() => line.waiting, { timeout: 20_000 }).toBe(2);
    release();
    await thanked(page);
    expect(page.url()).not.toContain('/fr/');
    expect(await storedFor(stage.server, who, 'poll')).toHaveLength(1);
    await press(page, 'Start a new response');
    await name(page).fill(`${who} again`);
    await press(page, 'Next');
    await submitAs(page, stage.server, 'poll', `${who} again`);
  });
});
