import { load } from 'cheerio';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { findDraft, listDrafts, putDraft } from '../../src/store/drafts.ts';
import { findTemplate, TEMPLATES, templateText } from '../../src/templates/templates.ts';
import { row, table, workbook } from '../importers/workbooks.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startStudio, STUDIO_SURVEYS } from './support.ts';

const ROOT = '/studio/w/default';
const SURVEY = {
  title: 'Pets & people',
  elements: [
    { type: 'boolean', name: 'pet', title: 'Do you have a pet?' },
    { type: 'text', name: 'kind', title: 'Which?', visibleIf: '{pet} = true', enableIf: '{pet} = <b>1</b>' },
  ],
};

const [studio, browser] = await Promise.all([startStudio(), launchBrowser()]);
const owner = await studio.signIn('owner');

const parse = async (response: Response | Promise<Response>) => load(await (await response).text());
const draftText = async (handle: string, workspace = 'default') =>
  (await findDraft(studio.store.db, workspace, handle))?.text;
const handles = async (workspace = 'default') =>
  (await listDrafts(studio.store.db, workspace)).map(({ handle }) => handle);

async function inspect(page: Page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
}

function upload(file: string, content: BlobPart, fields: Record<string, string> = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  body.set('file', new File([content], file));
  return owner.fetch(`${ROOT}/new/import`, { method: 'POST', body });
}

test('with scripts off, an empty Studio leads to a first form in one click, and each way to start works', async () => {
  const root = '/studio/w/fresh';
  const page = await (
    await studio.signIn('owner', 'fresh')
  ).page(browser, { scripts: false, viewport: PHONE });
  await page.goto(root);
  await inspect(page);
  await page.getByRole('button', { name: 'Use this template (Contact)' }).click();
  await page.waitForURL(`${root}/drafts/contact/build`);
  expect(await draftText('contact', 'fresh')).toMatch(/^workspace: fresh$/m);

  await page.goto(`${root}/new`);
  await inspect(page);
  expect(await page.locator('.gallery > li').count()).toBe(TEMPLATES.length);
  await page.getByLabel('Name').fill('Lunch');
  await page.getByRole('button', { name: 'Create the form' }).click();
  await page.waitForURL(`${root}/drafts/lunch/build`);
  expect(await draftText('lunch', 'fresh')).toContain('How did we do?');

  await page.goto(`${root}/new`);
  await page.getByRole('link', { name: 'Preview Team pulse' }).click();
  await page.frameLocator('iframe').getByText('How was your workload?').waitFor();
  await inspect(page);
  await page.getByLabel('Name (optional)').fill('March pulse');
  await page.getByRole('button', { name: 'Use this template' }).click();
  await page.waitForURL(`${root}/drafts/march-pulse/build`);

  await page.goto(`${root}/new`);
  const buffer = Buffer.from(`\uFEFF${JSON.stringify(SURVEY)}\r\n`);
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'Pets.JSON', mimeType: 'application/json', buffer });
  await page.getByRole('button', { name: 'Import the file' }).click();
  await page.getByRole('heading', { name: 'What was not carried over' }).waitFor();
  expect(await page.locator('.notice.done').count()).toBe(0);
  await page.reload();
  expect(await page.locator('.losses').textContent()).toMatch(/“.+”, at .*\(kind\).*enableIf.*<b>1<\/b>/);
  await inspect(page);
  await page.getByRole('link', { name: 'Open the builder' }).click();
  await page.waitForURL(`${root}/drafts/pets-people/build`);
  expect(await draftText('pets-people', 'fresh')).toMatch(/^workspace: fresh$/m);

  await page.goto(root);
  await page.getByRole('link', { name: 'Duplicate (Lunch)' }).click();
  await inspect(page);
  await page.getByRole('button', { name: 'Create the copy' }).click();
  await page.goto(root);
  expect(await page.locator('.form-cards h2').allTextContents()).toEqual([
    'Contact us',
    'Lunch',
    'Lunch (copy)',
    'March pulse',
    'Pets & people',
  ]);
  await inspect(page);
});

test('a double click makes one form, and two people at once get a handle each', async () => {
  const html = await (await owner.fetch(`${ROOT}/new`)).text();
  await expectValidHtml(html);
  const once = load(html)('[name=template][value=nps]').siblings('[name=once]').val() as string;
  const send = (fields = {}) => owner.post(`${ROOT}/new`, { template: 'nps', ...fields });
  const twice = await Promise.all([send({ once }), send({ once })]);
  expect(twice.map(({ headers }) => headers.get('location'))).toEqual(
    Array(2).fill(`${ROOT}/drafts/nps/build`),
  );
  expect(await draftText('nps')).toBe(templateText(findTemplate('nps')!));
  await Promise.all([send(), send()]);
  expect((await handles()).filter((handle) => handle.startsWith('nps'))).toEqual(['nps', 'nps-2', 'nps-3']);
});

test('a made-up handle avoids another workspace’s, and a typed one that will not do is refused with what was typed', async () => {
  const made = await owner.post(`${ROOT}/new`, { builder: 'on', name: 'PRIVATE' });
  expect(made.headers.get('location')).toBe(`${ROOT}/drafts/private-2/build`);
  expect(await draftText('private-2')).toBe('name: PRIVATE\nfields: []\n');
  const ways: Record<string, string>[] = [{ builder: 'on' }, { template: 'nps' }, { from: 'note' }, {}];
  for (const way of ways) {
    for (const [handle, cause] of Object.entries({
      Private: 'already taken',
      '../x': 'cannot be a handle',
    })) {
      const response = await owner.post(`${ROOT}/new`, { ...way, name: 'Kept "as" typed', handle });
      const $ = await parse(response);
      expect([response.status, $('#name').val(), $('details[open] #handle').val()]).toEqual([
        400,
        'Kept "as" typed',
        handle,
      ]);
      expect($('#handle-error').text()).toContain(cause);
    }
  }
});

test('a copy keeps the comments, and nothing of another workspace can be copied', async () => {
  await owner.post(`${ROOT}/new`, { from: 'everything', name: 'Second round' });
  expect(await draftText('second-round')).toBe(
    STUDIO_SURVEYS['content/surveys/everything.yaml'].replace('name: Everything', 'name: Second round'),
  );
  expect((await owner.fetch(`${ROOT}/new?from=private`)).status).toBe(404);
  expect((await owner.post(`${ROOT}/new`, { from: 'private' })).status).toBe(404);
  expect((await owner.post(`${ROOT}/new`, { template: '../templates' })).status).toBe(404);
});

describe('an upload', () => {
  test('that loses nothing leads straight to the builder, once', async () => {
    const bytes = new Uint8Array(await workbook({ survey: table(row('integer', 'age')) }));
    const once = 'a'.repeat(64);
    const locations = [];
    for (const file of ['Field visit.xlsx', 'Field visit.xlsx', 'Other.xlsx'])
      locations.push((await upload(file, bytes, { once })).headers.get('location'));
    expect(locations).toEqual(
      ['field-visit', 'field-visit', 'other'].map((handle) => `${ROOT}/drafts/${handle}/build`),
    );
  });

  test.each([
    ['a.json', '{"pages": [', 400, 'not valid JSON'],
    ['a.json', '{"hello": 1}', 400, 'not a SurveyJS survey'],
    ['a.json', '', 400, 'a.json is empty'],
    ['a.xlsx', 'type,name', 400, 'not an .xlsx workbook'],
    ['a.xls', 'x', 400, 'old Excel format'],
    ['a.csv', 'x', 400, 'neither SurveyJS'],
    ['a.json', new Uint8Array(10_000_001), 413, 'larger than 10 MB'],
    ['a.json', new Uint8Array(12_000_000), 413, 'larger than 10 MB'],
  ])('that is bad gets its cause, and the title stays: %s %#', async (file, content, status, cause) => {
    const before = await handles();
    const response = await upload(file, content, { name: 'Año <1>' });
    const $ = await parse(response);
    expect([response.status, $('#title').val(), $('#name').val()]).toEqual([status, 'Año <1>', '']);
    expect($('#file-error').text()).toContain(cause);
    expect(await handles()).toEqual(before);
  });
});

test('a long list of forms has pages and a search, and a viewer is offered no way to make one', async () => {
  const root = '/studio/w/busy';
  const viewer = await studio.signIn('viewer', 'busy');
  const names = async (query = '') => {
    const $ = await parse(viewer.fetch(root + query));
    expect($('a[href*="/new"], form[action*="/new"]').length).toBe(0);
    return $('.form-cards h2')
      .toArray()
      .map((heading) => $(heading).text());
  };
  expect(await names()).toEqual([]);
  const saved = {
    workspace: 'busy',
    ancestors: [],
    savedBy: 'Owner',
    viaAgent: false,
    savedAt: new Date().toISOString(),
  };
  for (let n = 1; n <= 62; n++)
    await putDraft(
      studio.store.db,
      { ...saved, handle: `b${n}`, file: `b${n}.yaml`, text: `name: Café ${n}\n` },
      undefined,
    );
  expect(await names()).toHaveLength(60);
  expect(await names('?page=9')).toEqual(['Café 61', 'Café 62']);
  expect(await names('?search=42+CAFE')).toEqual(['Café 42']);
});
