import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { choice, holdBack, press, problems, submitAs } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage();

test('hiding cascades, and neither a stale answer nor a withdrawn option is stored', async () => {
  const page = await stage.visit('/f/logic');
  const [plug, garage] = [page.getByLabel('Which plug'), page.getByLabel('Garage')];
  expect([await plug.isVisible(), await garage.isVisible()]).toEqual([false, false]);
  await page.getByLabel('Your name').fill('Stale');
  await choice(page, 'Do you drive?', 'Yes').check();
  await page.getByLabel('Electric').check();
  await plug.fill('Type 2');
  await garage.check();
  await expectAccessible(page);

  await choice(page, 'Do you drive?', 'No').check();
  expect([await plug.isVisible(), await garage.isVisible()]).toEqual([false, false]);
  await choice(page, 'Do you drive?', 'Yes').check();
  expect(await plug.inputValue()).toBe('Type 2');
  await choice(page, 'Do you drive?', 'No').check();
  expect(await submitAs(page, stage.server, 'logic', 'Stale')).toEqual({ who: 'Stale', car: false });
  await page.getByText('Enjoy the walk.').waitFor();
});

test('a conditional requirement, a check and a calculation follow the answers', async () => {
  const page = await stage.visit('/f/logic');
  const optionalPhone = page.getByRole('textbox', { name: 'Your phone (optional)' });
  await page.getByLabel('Your name').fill('Sums');
  expect(await optionalPhone.count()).toBe(1);
  await page.getByLabel('Nights').fill('3');
  await page.getByLabel('Dinners').fill('4');
  expect(await optionalPhone.count()).toBe(0);
  expect(await page.getByLabel('Price').textContent()).toBe('120');
  await press(page);
  await expect.poll(problems(page)).toEqual(['Answer “Your phone”', 'Book no more dinners than nights']);
  await expectAccessible(page);

  await page.getByLabel('Nights').fill('2');
  await page.getByLabel('Dinners').fill('2');
  const answers = await submitAs(page, stage.server, 'logic', 'Sums');
  expect(answers).toEqual({ who: 'Sums', nights: 2, dinners: 2, price: 80 });
});

test('a piped answer stays text in a label, an error and the ending', async () => {
  const name = '<b>Al</b> **x** $& {limit}';
  const page = await stage.visit('/f/logic');
  await page.getByLabel('Your name').fill(name);
  await choice(page, 'Do you drive?', 'Yes').check();
  await page.getByLabel('Electric').check();
  await press(page);
  await expect.poll(problems(page)).toEqual([`Answer “Which plug, ${name}?”`]);
  await page.getByLabel(`Which plug, ${name}?`).fill('Any');
  await submitAs(page, stage.server, 'logic', name);
  await page.getByText(`Drive safely, ${name}.`).waitFor();
  expect(await page.locator('b,strong').count()).toBe(0);
});

test('an ending can redirect, with an answer in the address', async () => {
  const page = await stage.visit('/f/logic');
  await page.getByLabel('Your name').fill('A&B');
  await page.getByLabel('Nights').fill('10');
  await page.getByLabel('Your phone').fill('020 7946 0000');
  await press(page);
  await page.waitForURL('**/none?who=A%26B');
  await page.goBack();
  expect(await page.getByLabel('Your name').inputValue()).toBe('');
});

test('what is typed before the script loads stays, and logic catches up', async () => {
  const page = await stage.visit('/none');
  const release = await holdBack(page, /\.js$/);
  await page.goto('/f/logic', { waitUntil: 'commit' });
  await page.getByLabel('Your name').fill('Early');
  await page.getByLabel('Nights').fill('2');
  release();
  await expect.poll(() => page.getByLabel('Price').textContent()).toBe('80');
  expect(await page.getByLabel('Your name').inputValue()).toBe('Early');
});

test('a page’s script holds only the features that its form uses', async () => {
  const traces = ['data-pipe', 'aw-instance', 'move:', 'aw-files', 'popstate'];
  const page = await stage.visit('/none');
  async function tracesIn(handle: string) {
    const [response] = await Promise.all([
      page.waitForResponse(/\/form\.\w+\.js$/),
      page.goto(`/f/${handle}`),
    ]);
    const script = await response.text();
    return traces.filter((trace) => script.includes(trace));
  }
  expect(await tracesIn('kiosk')).toEqual([]);
  expect(await tracesIn('logic')).toEqual(['data-pipe']);
  expect(await tracesIn('kinds')).toEqual(['move:']);
  expect(await tracesIn('papers')).toEqual(['aw-files']);
  expect(await tracesIn('trip')).toEqual(['data-pipe', 'aw-instance', 'popstate']);
});
