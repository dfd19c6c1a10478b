import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { exampleSite } from '../support/site.ts';
import { startStudio } from './support.ts';

const studio = await startStudio({ site: await exampleSite() });
const viewer = await studio.signIn('viewer');

test('draws the pages, a way round each that has a condition, and the endings', async () => {
  const path = '/studio/w/default/forms/study/flow';
  await expectValidHtml(await (await viewer.fetch(path)).text());
  const { pages, thanks } = (await studio.store.listVersions('study'))[0]!;
  const conditions = pages.flatMap(({ when }) => (when ? `If ${when.source}` : []));
  expect(conditions).not.toEqual([]);

  const page = await viewer.page(await launchBrowser(), { viewport: PHONE });
  await page.goto(path);
  expect(await page.locator('.flow .card > h3').count()).toBeGreaterThanOrEqual(pages.length);
  expect(await page.locator('.fork > .condition').allInnerTexts()).toEqual(conditions);
  expect(await page.locator('.endings > li').count()).toBeGreaterThanOrEqual(thanks.length);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await expectAccessible(page);
});
