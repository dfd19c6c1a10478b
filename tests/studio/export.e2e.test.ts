import { readFileSync } from 'node:fs';
import readXlsxFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { submission } from '../store/fixtures.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startStudio } from './support.ts';

const EXPORT = '/studio/w/default/forms/everything/export';

const studio = await startStudio();
const viewer = await studio.signIn('viewer');
const browser = await launchBrowser();
const id = await studio.submit('everything', { name: '=1+1', role: 'staff', guests: [{ guest: '00420' }] });
await studio.submit('everything', { name: 'Second', role: 'Student' });

test('a viewer narrows the submissions and downloads them', async () => {
  const page = await viewer.page(browser, { viewport: PHONE });
  await page.goto(EXPORT);
  await expectAccessible(page);
  await page.getByLabel('Search the answers').fill('staff');
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByRole('heading', { name: 'Download the submissions that match' }).waitFor();
  await page.getByLabel('Write choices as').selectOption('Labels');
  async function download(name) {
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name }).click(),
    ]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  const [{ data }] = await readXlsxFile((await download('Download XLSX')).bytes);
  expect(data).toHaveLength(2);
  expect(Object.fromEntries(data[0].map((name, index) => [name, data[1][index]]))).toMatchObject({
    name: '=1+1',
    role: 'Member of staff',
    role_other: '[not shown]',
    employer: '[skipped]',
    party: 2,
  });
  const guests = await download('CSV of guests');
  expect(guests.name).toMatch(/^everything-guests-\d{4}-\d\d-\d\d\.csv$/);
  expect(String(guests.bytes)).toBe(`\uFEFFid,guests#,guest,vegan\r\n"${id}",1,"00420",\r\n`);
  expect(JSON.parse(String((await download('Codebook as JSON')).bytes)).form).toBe('everything');
});

test('a refused download is the page again, with its cause', async () => {
  const response = await viewer.fetch(`${EXPORT}/csv?sheet=pets&labels=true`);
  const html = await response.text();
  expect([response.status, response.headers.get('content-disposition')]).toEqual([400, null]);
  expect(html).toContain('The repeats are: guests.');
  await expectValidHtml(html);
});

test('a failure part of the way through is a failed download', async () => {
  const { store } = studio;
  const [{ version }] = await store.listVersions('note');
  const added = await Promise.all(
    Array.from({ length: 900 }, () => store.addSubmission(submission({ form: 'note', version }))),
  );
  await store.db.updateTable('submissions').set({ answers: '{' }).where('id', '=', added.at(-1).id).execute();
  const response = await viewer.fetch('/studio/w/default/forms/note/export/jsonl');
  expect(response.status).toBe(200);
  await expect(response.text()).rejects.toThrow('terminated');
});
