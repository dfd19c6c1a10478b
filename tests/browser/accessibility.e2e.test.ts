import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { choice, fillRequired, press, summary, thanked } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage();

async function expectSound(page: Page) {
  await page.waitForLoadState();
  await expectValidHtml(await page.content());
  await expectAccessible(page);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
}

test.each([
  [true, 'light'],
  [true, 'dark'],
  [false, 'light'],
  [false, 'dark'],
] as const)('blank, with errors and thanked at 320 px (scripts: %s, %s)', async (scripts, colorScheme) => {
  const page = await stage.visit('/f/every', { scripts, colorScheme, viewport: PHONE });
  await expectSound(page);

  await choice(page, 'The venue', '4').check();
  await choice(page, 'Your job', 'Student').check();
  await page.getByLabel('Your website').fill('not an address '.repeat(9));
  await press(page);
  await summary(page).waitFor();
  await expectSound(page);

  await fillRequired(page, 'Sound');
  await page.getByLabel('Your website').clear();
  await press(page);
  await thanked(page);
  await expectSound(page);
});

test('a site’s page with several forms, before and after errors', async () => {
  const page = await stage.visit('/several', { viewport: PHONE });
  await expectSound(page);
  for (const place of ['0', '1', '2']) await press(page.getByTestId(place));
  expect(await summary(page).count()).toBe(3);
  await expectSound(page);
});
