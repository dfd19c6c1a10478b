import type { Browser } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { button, newDraft, openBuilder, selectQuestion } from '../builder/support.ts';
import { startStudio, type Studio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { listsSite } from './site.ts';
import { TOWNS } from './support.ts';

const TEXT = `name: Trip
fields:
  - { key: region, type: select, label: Region, options: [north, south] }
  - key: town
    type: select
    label: Town
    options: [Option 1, Option 2]
`;

let studio: Studio;
let browser: Browser;
beforeAll(async () => {
  [studio, browser] = await Promise.all([listsSite().then((site) => startStudio({ site })), launchBrowser()]);
});

test('an owner uploads a list, chooses its columns, narrows it and tries it', async () => {
  const draft = await newDraft(studio, TEXT);
  const page = await openBuilder(await studio.signIn('owner'), browser, draft.url);
  await selectQuestion(page, 'Town');
  async function upload(content: Buffer) {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Use a CSV file').click(),
    ]);
    await chooser.setFiles({ name: 'places.csv', mimeType: 'text/csv', buffer: content });
  }
  await upload(Buffer.from('code,name\n1,Köln', 'latin1'));
  await page.getByText('places.csv is not UTF-8 text').waitFor();
  await upload(Buffer.from(`\uFEFFOur towns\r\n${TOWNS}`));
  await page.getByText(/Searches places.*csv, 127 rows/).waitFor();

  await page.getByLabel('Column that people read').selectOption('name_de');
  await button(page, 'Narrow by an answer').click();
  await expect.poll(draft.saved).toMatch(/value: code[,\s]+label: name_de[,\s]+match:[{\s]+region: region/);
  expect(await draft.saved()).not.toContain('Option 1');
  await expectAccessible(page);

  await button(page, 'Preview').click();
  const preview = page.frameLocator('iframe');
  await preview.getByLabel('north').check();
  await preview.getByRole('combobox').fill('gen');
  await preview.getByRole('option', { name: 'Genf' }).click();
  await preview.getByRole('button', { name: 'Submit' }).click();
  await preview.locator('.aw-thanks').waitFor();

  await button(page, 'Preview').click();
  await button(page, 'Remove the list').click();
  await expect.poll(draft.saved).toContain('Option 1');
  expect(await draft.saved()).not.toContain('optionsFrom');
});

test('a second question takes the uploaded list, with the column that it names', async () => {
  const draft = await newDraft(studio, TEXT);
  const page = await openBuilder(await studio.signIn('owner'), browser, draft.url);
  await selectQuestion(page, 'Town');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Use a CSV file').click(),
  ]);
  const buffer = Buffer.from('Region,Code,Town\nnorth,1,Aarau\nnorth,2,Zug, Stadt\nsouth,3,Lugano');
  await chooser.setFiles({ name: 'places.csv', mimeType: 'text/csv', buffer });
  await page.getByText('Searches places.csv, 3 rows').waitFor();
  await page
    .getByText(/Row 3 of .* has more cells than the 3 headings/)
    .first()
    .waitFor();

  await selectQuestion(page, 'Region');
  await button(page, 'Use places.csv').first().click();
  await expect.poll(draft.saved).toMatch(/value: Region[^]*value: Code[,\s]+label: Town/);
  await button(page, 'List from a file: change the type').waitFor();
});
