import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { PHONE } from '../support/browser.ts';
import { arrivedAt, choice, hasFocus, press, problems, startTrip, submitAs } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage();

const progress = (page: Page) => page.getByText(/^Page \d of \d$/).textContent();
const instance = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
const names = (page: Page) => page.getByRole('textbox', { name: 'Name', exact: true });

test('pages are checked one at a time, skipped by logic, and reviewed', async () => {
  const page = await stage.visit('/f/trip', { viewport: PHONE });
  await press(page, 'Next');
  await expect.poll(problems(page)).toEqual(['Answer “Your name”', 'Answer “Bringing anyone?”']);
  await startTrip(page, 'Pager', 'No');
  expect(await progress(page)).toBe('Page 2 of 3');
  expect(await page.title()).not.toContain('Error');
  await press(page, 'Back');
  await arrivedAt(page, 'About you');
  await page.getByLabel('Your name').press('Enter');
  await arrivedAt(page, 'Last things');
  await expectAccessible(page);
  await page.getByLabel('Your town').fill('Porto');
  await page.keyboard.press('Enter');
  await arrivedAt(page, 'Check your answers');
  await expectAccessible(page);

  await press(page, /Change.*Bringing anyone/);
  expect(await hasFocus(choice(page, 'Bringing anyone?', 'Yes'))).toBe(true);
  await choice(page, 'Bringing anyone?', 'Yes').check();
  await press(page, 'Next');
  await arrivedAt(page, 'Your party');
  expect(await progress(page)).toBe('Page 2 of 4');
  await names(page).fill('Ana');
  await page.keyboard.press('Enter');
  await arrivedAt(page, 'Check your answers');
  expect(await page.locator('dt').allTextContents()).toContain('Guest 1: Meal for Ana');
  expect(await submitAs(page, stage.server, 'trip', 'Pager')).toEqual({
    who: 'Pager',
    company: true,
    source: 'web',
    guests: [{ name: 'Ana' }],
    seats: 2,
    town: 'Porto',
  });

  await press(page, 'Start a new response');
  expect(await progress(page)).toBe('Page 1 of 3');
  expect(await page.getByLabel('Your name').inputValue()).toBe('');
});

test.each(['/f/trip', '/routed-trip'])(
  'the browser’s Back and Forward turn the pages of %s',
  async (path) => {
    const page = await stage.visit(path);
    await startTrip(page, 'History', 'No');
    await page.getByLabel('Your town').fill('Faro');
    await press(page, 'Next');
    await arrivedAt(page, 'Check your answers');
    const form = await page.locator('form').elementHandle();
    await page.goBack();
    await arrivedAt(page, 'Last things');
    await page.goBack();
    await arrivedAt(page, 'About you');
    await page.goForward();
    await arrivedAt(page, 'Last things');
    expect(await page.getByLabel('Your town').inputValue()).toBe('Faro');
    await page.getByLabel('Your town').clear();
    await page.goForward();
    await arrivedAt(page, 'Last things');
    expect(await page.getByText('Check your answers').isVisible()).toBe(false);
    await page.waitForLoadState('networkidle');
    expect(await form.evaluate((element) => element.isConnected)).toBe(true);
  },
);

test('under the client router, leaving a form and coming back keeps the step', async () => {
  const page = await stage.visit('/routed-trip');
  await startTrip(page, 'Wanderer', 'No');
  await page.getByRole('link', { name: 'To none' }).click();
  await page.getByRole('heading', { name: 'None' }).waitFor();
  await page.goBack();
  await page.getByLabel('Your town').waitFor();
  await page.goBack();
  await arrivedAt(page, 'About you');
  expect(await page.getByLabel('Your name').inputValue()).toBe('Wanderer');
  await page.getByRole('link', { name: 'To B' }).click();
  await page.getByLabel('Café word').waitFor();
});

test('instances are added, nested and removed from the middle, within min and max', async () => {
  const page = await stage.visit('/f/trip', { viewport: PHONE });
  const add = page.getByRole('button', { name: /Add another.*Guests/ });
  await startTrip(page, 'Host', 'Yes');
  expect(await page.getByRole('button', { name: 'Remove' }).count()).toBe(0);
  await page.getByLabel('Beans').check();
  await add.click();
  expect(await hasFocus(instance(page, 'Guest 2'))).toBe(true);
  await add.click();
  expect(await add.count()).toBe(0);
  await names(page).nth(0).fill('Ana');
  await names(page).nth(2).fill('Cy');
  await choice(page, 'Meal for Cy', 'Fish').check();
  await page.getByRole('textbox', { name: 'Sauce' }).fill('Green');
  await press(instance(page, 'Guest 3'), /Add.*Bags/);
  await press(page, 'Next');
  await expect.poll(problems(page)).toEqual(['Guest 2: Answer “Name”', 'Guest 3: Bag 1: Answer “Kilos”']);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Bag 1' }).click();
  await page.keyboard.type('7');

  await press(page, 'Remove Guest 2');
  expect(await hasFocus(add)).toBe(true);
  await press(instance(page, 'Guest 2'), /Add another.*Bags/);
  await instance(page, 'Bag 2').getByLabel('Kilos').fill('9');
  const ids = await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id));
  expect(ids).toEqual([...new Set(ids)]);

  await page.reload();
  expect(await page.getByLabel('Seats').textContent()).toBe('3');
  await press(page, 'Next');
  await page.getByLabel('Your town').fill('Braga');
  await page.keyboard.press('Enter');
  expect((await submitAs(page, stage.server, 'trip', 'Host')).guests).toEqual([
    { name: 'Ana', meal: 'Beans' },
    { name: 'Cy', meal: 'Fish', sauce: 'Green', bags: [{ kilos: 7 }, { kilos: 9 }] },
  ]);
});

test('a change of language keeps the answers, the step and the numbers', async () => {
  const page = await stage.visit('/f/tongues');
  await page.getByLabel('Your name').fill('Polyglot');
  await press(page, 'Next');
  await page.getByLabel('Metres').fill('1.755');
  await press(page, 'العربية');
  await page.waitForURL('**/ar/f/tongues');
  expect(await page.locator('html').getAttribute('dir')).toBe('rtl');
  await page.getByLabel('أمتار').waitFor();
  await expectAccessible(page);
  await press(page, 'Português');
  await page.waitForURL('**/pt/f/tongues');
  expect(await page.getByRole('textbox', { name: 'Metros' }).inputValue()).toBe('1,755');

  await page.goto('/f/tongues');
  expect(await page.getByRole('textbox', { name: 'Metres' }).inputValue()).toBe('1.755');
  expect(await submitAs(page, stage.server, 'tongues', 'Polyglot')).toEqual({
    who: 'Polyglot',
    metres: 1.755,
  });
});

test('a double click removes one instance', async () => {
  const page = await stage.visit('/f/trip');
  await startTrip(page, 'Twitchy', 'Yes');
  for (let added = 0; added < 2; added++) await press(page, /Add another.*Guests/);
  const names = page.getByRole('textbox', { name: 'Name' });
  for (const [index, name] of ['Ana', 'Bo', 'Cy'].entries()) await names.nth(index).fill(name);
  await page.getByRole('button', { name: 'Remove Guest 1' }).dblclick();
  expect(await Promise.all((await names.all()).map((name) => name.inputValue()))).toEqual(['Bo', 'Cy']);
});
