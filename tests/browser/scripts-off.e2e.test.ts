import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import {
  ANSWERS,
  INTAKE,
  expectBlank,
  expectEverythingShown,
  fillEverything,
  fillRequired,
  hasFocus,
  loseNextResponse,
  press,
  storedFor,
  summary,
  thanked,
} from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage();
const visit = (path = '/f/every') => stage.visit(path, { scripts: false });

test('errors come back with everything typed, and success redirects to the thanks', async () => {
  const page = await visit();
  const name = '"><i>Careful</i>';
  await fillEverything(page, name);
  await page.getByLabel('Your email').fill('zoe@');
  await press(page);
  await expect.poll(() => hasFocus(summary(page))).toBe(true);
  expect(await page.title()).toBe('Error: Every type');
  await expectEverythingShown(page, { 'Your name': name, 'Your email': 'zoe@' });

  await summary(page).getByRole('link', { name: 'Your email' }).click();
  expect(await hasFocus(page.getByLabel('Your email'))).toBe(true);
  await page.getByLabel('Your email').fill(ANSWERS.email);
  await press(page);
  await thanked(page);
  expect(new URL(page.url()).pathname).toBe('/f/every/thanks');
  expect(await page.getByRole('main').innerText()).toContain('See you in autumn.');
  expect(await storedFor(stage.server, name)).toMatchObject([{ channel: 'page', answers: ANSWERS }]);
});

test('a double click stores one', async () => {
  const page = await visit();
  await fillRequired(page, 'Twice');
  const button = page.getByRole('button', { name: 'Submit' });
  await button.hover();
  // Both posts must reach the server, so the first one's response is held back.
  let posts = 0;
  await page.route(INTAKE, async (route) => {
    if (++posts > 1) return route.continue();
    await route.fetch({ maxRedirects: 0 });
  });
  while (posts < 2) {
    await page.mouse.down();
    await page.mouse.up();
    await sleep(200);
  }
  await thanked(page);
  expect(await storedFor(stage.server, 'Twice')).toHaveLength(1);
});

test('a resend after a lost response and a reload store one', async () => {
  const page = await visit();
  await fillRequired(page, 'Resent');
  await loseNextResponse(page);
  await Promise.all([page.waitForEvent('load'), press(page)]);
  expect(await storedFor(stage.server, 'Resent')).toHaveLength(1);
  await page.reload();
  await thanked(page);
  await page.reload();
  await thanked(page);
  expect(await storedFor(stage.server, 'Resent')).toHaveLength(1);
});

test('a date that is not in the calendar is an error, and stays as it was typed', async () => {
  const page = await visit();
  await fillRequired(page, 'February');
  expect(await page.locator('[data-field=day]').innerText()).toContain('For example, 2030-03-27');
  await page.getByLabel('Arrival').pressSequentially('2027-02-30');
  await page.keyboard.press('Enter');
  await summary(page).getByRole('link', { name: 'Enter a real date' }).waitFor();
  expect(await page.getByLabel('Arrival').inputValue()).toBe('2027-02-30');
  expect(await storedFor(stage.server, 'February')).toEqual([]);
});

test('people with equal answers are each stored, and the next at a device gets a blank form', async () => {
  const [tablet, phone] = [await visit(), await visit()];
  for (const page of [tablet, tablet, phone]) {
    await fillRequired(page, 'Equal');
    await press(page);
    await page.getByRole('link', { name: 'Start a new response' }).click();
    await page.waitForURL('**/f/every');
    await expectBlank(page);
  }
  expect(await storedFor(stage.server, 'Equal')).toHaveLength(3);
});
