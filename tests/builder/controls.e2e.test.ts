import { expect, test } from 'vitest';
import { readDocument } from '../../src/editing/document/index.ts';
import { startStudio } from '../studio/support.ts';
import { launchBrowser } from '../support/browser.ts';
import { addQuestion, button, newDraft, openBuilder, selectQuestion } from './support.ts';

const [studio, browser] = await Promise.all([startStudio(), launchBrowser()]);
const owner = await studio.signIn('owner');

test('stars, a slider and a grid have cards, and the preview turns to each of their screens', async () => {
  const { url, saved } = await newDraft(studio, 'name: Ratings\nfields: []\n');
  const page = await openBuilder(owner, browser, url);
  await button(page, 'Settings').first().click();
  await page.getByRole('combobox', { name: 'Layout' }).selectOption({ label: 'One question at a time' });
  await button(page, 'Questions').click();
  for (const name of ['Stars', 'Slider', 'Grid']) await addQuestion(page, name, `My ${name}`);
  await expect
    .poll(async () => readDocument({ file: 'a.yaml', text: (await saved())! }).value, { timeout: 10_000 })
    .toMatchObject({
      layout: 'one-at-a-time',
      fields: [
        { type: 'scale', label: 'My Stars', display: 'stars' },
        { type: 'scale', display: 'slider', min: '0', max: '100' },
        { type: 'matrix', display: 'grid' },
      ],
    });
  await button(page, 'Preview').click();
  const frame = page.frameLocator('iframe');
  await frame.getByRole('group', { name: '3 of 3' }).getByRole('radio', { name: 'Row 1: Fair' }).check();
  await selectQuestion(page, 'My Slider');
  await frame.getByRole('group', { name: '2 of 3' }).getByRole('slider').waitFor();
});
