import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { holdBack, loseNextResponse, press, startTrip, storedFor, submitAs } from './person.ts';
import { useStage } from './stage.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

const stage = useStage();

const name = (page: Page) => page.getByLabel('Your name');
const resumed = (page: Page) => page.getByText('We kept your answers');
const draftCount = (page: Page) => page.evaluate('localStorage.length');

test('a closed tab resumes at its step, until the person starts again', async () => {
  const page = await stage.visit('/none');
  const [closed] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate('void open("/f/trip?source=poster")'),
  ]);
  await closed.waitForLoadState();
  await startTrip(closed, 'Returner', 'No');
  await closed.getByLabel('Your town').fill('Évora');
  await closed.close({ runBeforeUnload: true });
  await expect.poll(() => page.evaluate('JSON.stringify(localStorage)')).toContain('Évora');

  await page.goto('/f/trip');
  await resumed(page).waitFor();
  expect(await page.getByRole('textbox', { name: 'Your town' }).inputValue()).toBe('Évora');
  expect(await page.locator('[name=source]').inputValue()).toBe('poster');
  await expectAccessible(page);
  await press(page, 'Start again');
  expect(await page.getByRole('textbox', { name: 'Your name' }).inputValue()).toBe('');
  await page.reload();
  expect([await resumed(page).isVisible(), await draftCount(page)]).toEqual([false, 0]);
});

test('a draft lasts a week', async () => {
  const page = await stage.visit('/f/tea');
  await page.getByLabel('Tea word').fill('Oolong');
  await page.reload();
  for (const [days, text] of [
    [6, 'Oolong'],
    [8, ''],
  ] as const) {
    await page.clock.setFixedTime(Date.now() + days * DAY_MS);
    await page.reload();
    expect(await page.getByLabel('Tea word').inputValue()).toBe(text);
  }
  expect(await draftCount(page)).toBe(0);
});

test('success clears the draft and tells the site, and the next person gets a blank form', async () => {
  const page = await stage.visit('/f/logic');
  await name(page).fill('Tablet');
  await expect.poll(() => draftCount(page)).toBe(1);
  await page.evaluate(`document.addEventListener('askwell:sent', (event) => (window.sent = event.detail))`);
  await submitAs(page, stage.server, 'logic', 'Tablet');
  expect(await page.evaluate('window.sent')).toEqual({ id: expect.any(String) });
  await page.reload();
  expect([await name(page).inputValue(), await draftCount(page)]).toEqual(['', 0]);
});

test('`drafts: false` keeps nothing', async () => {
  const page = await stage.visit('/f/kiosk');
  await name(page).fill('Private');
  await page.reload();
  expect([await name(page).inputValue(), await draftCount(page)]).toEqual(['', 0]);
});

test.each([
  ['Typed', ''],
  ['Linked', '?who=Linked'],
])('a lost response, a reload and a resend store one submission (%s)', async (who, query) => {
  const page = await stage.visit(`/f/logic${query}`);
  if (!query) await name(page).fill(who);
  await loseNextResponse(page);
  await press(page);
  await page.getByRole('button', { name: 'Try again' }).waitFor();
  await page.reload();
  expect(await submitAs(page, stage.server, 'logic', who)).toEqual({ who });
});

test('a lost response, a change of language and a resend store one submission', async () => {
  const page = await stage.visit('/f/tongues?who=Twice&metres=2');
  await press(page, 'Next');
  await loseNextResponse(page);
  await press(page);
  await page.getByText('We could not confirm').waitFor();
  await press(page, 'Português');
  await page.waitForURL('**/pt/f/tongues?*');
  await page.getByLabel('Metros').press('Enter');
  await page.locator('.aw-thanks').waitFor();
  expect(await storedFor(stage.server, 'Twice', 'tongues')).toHaveLength(1);
});

test('what is entered while the script loads wins over the draft, which wins over a default', async () => {
  const page = await stage.visit('/f/kinds?at=05:00');
  await name(page).fill('Draft');
  await page.getByLabel('Wake-up call').fill('06:00');
  await page.getByLabel('Meat').check();
  const release = await holdBack(page, /\.js$/);
  await page.reload({ waitUntil: 'commit' });
  await name(page).fill('Newer');
  await page.getByLabel('S', { exact: true }).check();
  release();
  await resumed(page).waitFor();
  const answers = await submitAs(page, stage.server, 'kinds', 'Newer');
  expect(answers).toMatchObject({ diet: ['Meat'], size: 'S', at: '06:00' });
});

test.each([
  ['forbidden', `Object.defineProperty(window, 'localStorage', { get() { throw new Error('Denied'); } })`],
  ['full', `Storage.prototype.setItem = () => { throw new Error('Full'); }`],
])('the form works where storage is %s', async (who, script) => {
  const page = await stage.visit('/f/logic', {}, (blank) => blank.addInitScript(script));
  await name(page).fill(who);
  await page.evaluate(`document.dispatchEvent(new Event('visibilitychange'))`);
  expect(await submitAs(page, stage.server, 'logic', who)).toEqual({ who });
});
