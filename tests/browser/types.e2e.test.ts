import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { PHONE } from '../support/browser.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { fixtureSite } from './fixture.ts';
import { choice, press, problems, submitAs } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage();

let stock: TestServer;
beforeAll(async () => {
  stock = await startServer(await fixtureSite(), { mode: 'stock' });
});

const letters = (page: Page) =>
  page.getByRole('group', { name: 'A letter' }).locator('label').allTextContents();

test('matrix, ranking, other, exclusive, defaults and times, on a phone far from UTC', async () => {
  const page = await stage.visit('/f/kinds', { viewport: PHONE, timezoneId: 'America/Los_Angeles' });
  await page.getByLabel('Your name').fill('Kinds');
  await choice(page, 'Venue', 'Good').check();
  await choice(page, 'Food', 'Poor').check();

  for (const [index, key] of ['T', 'C', 'W'].entries())
    await page.getByRole('combobox', { name: `Place ${index + 1}` }).press(key);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');

  await page.getByLabel('Meat').check();
  await page.getByLabel('Nothing').check();
  expect(await page.getByLabel('Meat').isChecked()).toBe(false);
  await choice(page, 'You avoid', 'Other').check();
  await page.getByLabel('Wake-up call').fill('06:30');
  await page.getByLabel('Departure').fill('2027-03-01T00:15');
  expect(await page.getByLabel('Plan').isEditable()).toBe(false);
  await press(page);
  await expect.poll(problems(page)).toEqual([expect.stringMatching(/^Answer “.+ \(Other\)”$/)]);
  await expectAccessible(page);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  await page.getByLabel('Please specify').fill('Nuts');

  await page.reload();
  expect(await submitAs(page, stage.server, 'kinds', 'Kinds')).toEqual({
    who: 'Kinds',
    rating: { Venue: 'Good', Food: 'Poor' },
    order: ['Water', 'Tea', 'Coffee'],
    diet: ['other'],
    diet_other: 'Nuts',
    size: 'M',
    plan: 'Basic',
    at: '06:30',
    leaving: '2027-03-01T00:15',
  });
});

describe.each(['askwell serve', 'the stock server'])('under %s', (name) => {
  const server = () => (name === 'askwell serve' ? stage.server : stock);

  test('each visitor gets an order of their own, with a pinned option in its place', async () => {
    const page = await stage.visit(`${server().url}/f/kinds`);
    const first = await letters(page);
    await page.getByLabel('Your name').fill('Steady');
    expect(await letters(page)).toEqual(first);
    const second = await letters(await stage.visit(`${server().url}/f/kinds`));
    expect(second).not.toEqual(first);
    expect(second.toSorted()).toEqual(first.toSorted());
    expect([first.at(-1), second.at(-1)]).toEqual(['None', 'None']);
  });

  test('the link fills in answers, apart from a locked default', async () => {
    const query = 'who=Linked&size=S&plan=Gold&team=Blue&source=poster&rating.Food=Good&utm=x';
    const page = await stage.visit(`${server().url}/f/kinds?${query}`);
    expect(await submitAs(page, server(), 'kinds', 'Linked')).toEqual({
      who: 'Linked',
      rating: { Food: 'Good' },
      size: 'S',
      plan: 'Basic',
      team: 'Blue',
      source: 'poster',
    });
  });

  test('a closed form says so, and offers no questions', async () => {
    const page = await stage.visit(`${server().url}/f/over`);
    await page.getByText('This form has closed').waitFor();
    expect(await page.getByLabel('Your name').isVisible()).toBe(false);
    await expectAccessible(page);
  });

  test('a form that fills up meanwhile keeps the answers on screen', async () => {
    const late = await stage.visit(`${server().url}/f/single`);
    await late.getByLabel('Your name').fill('Late');
    const early = await stage.visit(`${server().url}/f/single`);
    await early.getByLabel('Your name').fill('Early');
    await submitAs(early, server(), 'single', 'Early');
    await press(late);
    await late.getByText('all the answers that it can take').waitFor();
    expect(await late.getByLabel('Your name').inputValue()).toBe('Late');
  });
});
