import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import readXlsxFile from 'read-excel-file/node';
import { beforeAll, describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { dayOf } from '../../src/results/days.ts';
import { submission } from '../store/fixtures.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { inLibreOffice, inPspp, unzipped } from '../support/outside-readers.ts';
import { startStudio } from './support.ts';

const EXPORT = '/studio/w/default/forms/everything/export';

const studio = await startStudio();
const viewer = await studio.signIn('viewer');
const browser = await launchBrowser();
const id = await studio.submit('everything', { name: '=1+1', role: 'staff', guests: [{ guest: '00420' }] });
await studio.submit('everything', { name: 'Second', role: 'Student' });

const posted = new FormData();
for (const [name, value] of Object.entries({
  name: 'Third Host',
  email: 'secret@example.org',
  role: 'Student',
  drinks: 'Tea',
  'guests[0].guest': 'Their Guest',
  'guests[0].vegan': 'true',
  attachment: new File(['No nuts'], 'allergies.txt'),
}))
  posted.append(name, value);
const headers = { Authorization: 'Bearer everything' };
const reply = await fetch(`${studio.url}/api/v1/submit`, { method: 'POST', headers, body: posted });
if (!reply.ok) throw new Error(await reply.text());

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name }).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

async function tick(page, ...labels) {
  await page.locator('summary', { hasText: 'Columns' }).click();
  for (const name of labels) await page.getByRole('checkbox', { name, exact: true }).check();
}

const linesOf = ({ bytes }) => String(bytes).trim().split('\r\n');

test('a viewer narrows the submissions and downloads them', async () => {
  const page = await viewer.page(browser, { viewport: PHONE });
  await page.goto(EXPORT);
  await expectAccessible(page);
  await page.getByLabel('Search the answers').fill('staff');
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByRole('heading', { name: 'Download 1 submission' }).waitFor();
  await page.getByLabel('Write choices as').selectOption('Labels');

  const [{ data }] = await readXlsxFile((await download(page, 'Download XLSX')).bytes);
  expect(data).toHaveLength(2);
  expect(Object.fromEntries(data[0].map((name, index) => [name, data[1][index]]))).toMatchObject({
    name: '=1+1',
    role: 'Member of staff',
    role_other: '[not shown]',
    employer: '[skipped]',
    party: 2,
  });
  const guests = await download(page, 'CSV of guests');
  expect(guests.name).toMatch(/^everything-guests-\d{4}-\d\d-\d\d\.csv$/);
  expect(String(guests.bytes)).toBe(`\uFEFFid,guests#,guest,vegan\r\n"${id}",1,"00420",\r\n`);
  expect(JSON.parse(String((await download(page, 'Codebook as JSON')).bytes)).form).toBe('everything');
});

test.each([true, false])(
  'a download has what the screen says, with no Apply (scripts: %s)',
  async (javaScriptEnabled) => {
    const page = await viewer.page(browser, { javaScriptEnabled });
    await page.goto(EXPORT);
    await tick(page, 'Your name');
    await page.getByLabel('Search the answers').fill('student');
    expect(linesOf(await download(page, 'Download CSV'))).toEqual(['name', '"Second"', '"Third Host"']);
    if (javaScriptEnabled) await page.getByRole('heading', { name: 'submissions that match' }).waitFor();

    await page.locator('summary', { hasText: 'Filters' }).click();
    await page.getByLabel('The conditions as text').fill('answered(emial)');
    await page.getByRole('button', { name: 'Download CSV' }).click();
    await page.getByRole('alert').getByText('emial').waitFor();
    await page.getByLabel('The conditions as text').fill('answered(email)');
    await page.getByRole('button', { name: 'Show results' }).click();
    await page.getByRole('heading', { name: 'Download 1 submission' }).waitFor();
    expect(linesOf(await download(page, 'Download CSV'))).toEqual(['name', '"Third Host"']);

    await page.getByRole('link', { name: 'Clear filters' }).click();
    await page.getByRole('heading', { name: 'Download 3 submissions' }).waitFor();
    expect(linesOf(await download(page, 'Download CSV'))).toEqual([
      'name',
      `"'=1+1"`,
      '"Second"',
      '"Third Host"',
    ]);
  },
);

test('a caterer gets questions, hosts, files and no email address, as from the command', async () => {
  const page = await viewer.page(browser, { viewport: PHONE });
  await page.goto(`${EXPORT}?search=third`);
  await page.getByLabel('Headings').selectOption('Questions');
  await page.getByLabel('Write choices as').selectOption('Labels');
  await tick(page, 'Your name', 'Attachment', 'Name of the guest', 'Vegan');
  await expectAccessible(page);
  await page.reload();
  await page.getByLabel('Where there is no answer').selectOption('Leave the cell empty');
  await page.getByRole('link', { name: 'Clear filters' }).click();
  await page.getByRole('heading', { name: 'Download 3 submissions' }).waitFor();

  const folder = await unzipped((await download(page, 'Download ZIP')).bytes);
  const path = 'files/attachment/0003-allergies.txt';
  expect(readFileSync(join(folder, path), 'utf8')).toBe('No nuts');
  const sheets = await inLibreOffice(join(folder, 'everything.xlsx'));
  expect(sheets.Guests).toEqual([
    ['Respondent: Your name', 'Respondent: Attachment', 'Name of the guest', 'Vegan'],
    ['=1+1', '', '00420', ''],
    ['Third Host', path, 'Their Guest', 'Yes'],
  ]);
  expect(JSON.stringify(sheets)).not.toMatch(/secret|email/i);

  const out = join(folder, 'command.zip');
  const flags = '--columns name,attachment,guests.guest,guests.vegan --headings labels --labels --no-missing';
  expect(await studio.cli(['export', 'everything', '--out', out, ...flags.split(' ')])).toMatchObject({
    code: 0,
  });
  const fromCommand = await unzipped(readFileSync(out));
  expect(readdirSync(join(fromCommand, 'files/attachment'))).toEqual(['0003-allergies.txt']);
  expect(await readXlsxFile(join(fromCommand, 'everything.xlsx'))).toEqual(
    await readXlsxFile(join(folder, 'everything.xlsx')),
  );
}, 120_000);

test('wide columns, what is known of a response, and SPSS, as from the command', async () => {
  const page = await viewer.page(browser);
  await page.goto(`${EXPORT}?columns=contact`);
  await page.getByRole('button', { name: 'Tick every question' }).click();
  expect(linesOf(await download(page, 'Download CSV'))[0]).toMatch(
    /^name,comment,email,.*,party,guests#,guests.guest,guests.vegan$/,
  );
  await page.getByRole('button', { name: 'Untick all' }).click();
  await page.getByRole('checkbox', { name: 'Drinks' }).check();
  await page.getByLabel('A 0/1 column').check();
  await page.getByLabel('Add the outcome').check();
  const flags = ['export', 'everything', '--columns', 'drinks', '--wide', '--meta'];
  const csv = await download(page, 'Download CSV');
  expect(linesOf(csv)[0]).toBe('drinks.Tea,drinks.Coffee,drinks.Water,outcome,duration,notes');
  expect(linesOf(csv)).toEqual(linesOf({ bytes: (await studio.cli(flags)).stdout }));

  const sav = await download(page, 'Download SPSS');
  expect(sav.name).toMatch(/^everything-[\d-]+\.sav$/);
  const { labels, variables } = await inPspp(sav.bytes);
  expect(labels.map(({ drinks_Tea }) => drinks_Tea)).toEqual(['skipped', 'skipped', 'Yes']);
  expect(variables.drinks_Tea.Label).toBe('Drinks: Tea');
  const out = join(temporaryDirectory(), 'command.sav');
  await studio.cli([...flags, '--out', out]);
  expect((await inPspp(readFileSync(out))).labels).toEqual(labels);
});

test('ticks that would not fit an address are refused in the page', async () => {
  const page = await viewer.page(browser);
  await page.goto(`${EXPORT}?columns=name`);
  const box = page.getByRole('checkbox', { name: 'Your name' });
  await page
    .getByRole('checkbox', { name: 'Age', exact: true })
    .evaluate((age) => (age.value = 'x'.repeat(8000)));
  await page.getByRole('checkbox', { name: 'Age', exact: true }).check();
  await page.locator('summary', { hasText: 'Columns' }).click();
  await page.getByRole('button', { name: 'Download CSV' }).click();
  expect(await box.evaluate((name) => name.validationMessage)).toContain('Too many columns');
  await page.getByRole('checkbox', { name: 'Age', exact: true }).uncheck();
  expect(linesOf(await download(page, 'Download CSV'))[0]).toBe('name');
});

test.each([
  ['/csv?columns=name,emial', 'Did you mean "email"?'],
  ['?columns=name,emial', 'Did you mean "email"?'],
  ['/sav?column=name&sheet=guests', 'None of the chosen columns'],
  ['/zip?column=name&headings=questions', 'keys or labels'],
  ['/codebook?column=name&wide=yes', 'must be true or false'],
])('%s is refused, and keeps its ticks', async (path, cause) => {
  const response = await viewer.fetch(EXPORT + path);
  const html = await response.text();
  expect([response.status, html.includes(cause)]).toEqual([400, true]);
  expect(html.match(/value="[^"]+" checked/g)).toEqual(['value="name" checked']);
});

test('a refused download is the page again, with its cause', async () => {
  const response = await viewer.fetch(`${EXPORT}/csv?sheet=pets&labels=true`);
  const html = await response.text();
  expect([response.status, response.headers.get('content-disposition')]).toEqual([400, null]);
  expect(html).toContain('The repeats are: guests.');
  await expectValidHtml(html);
});

test('a file is named by the day in the filter’s zone, or else the viewer’s', async () => {
  // These two are never on the same day.
  for (const zone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    const headers = { cookie: `${viewer.cookie}; askwell-zone=${zone}` };
    const before = dayOf(Date.now(), zone);
    const replies = [
      await viewer.fetch(`${EXPORT}/csv?timezone=${zone}`),
      await viewer.fetch(`${EXPORT}/codebook`, { headers }),
      await viewer.fetch(`${EXPORT.replace(/export$/, 'partials/export')}/csv`, { headers }),
    ];
    for (const reply of replies)
      expect(reply.headers.get('content-disposition')).toMatch(
        RegExp(`${before}|${dayOf(Date.now(), zone)}`),
      );
  }
});

describe('rows that would mislead', () => {
  const TAB = '/studio/w/default/forms/party/export';
  const source = (max: number) => `name: Party
fields: [{ key: name, type: text, label: Name }, { key: ease, type: scale, label: Ease, min: 1, max: ${max} }]`;

  beforeAll(async () => {
    const rows = [
      [5, 'Coming', {}],
      [7, 'Gone', { outcome: 'cancelled' }],
      [7, 'Junk', { status: 'spam' }],
    ] as const;
    for (const [max, name, changes] of rows) {
      const { definition } = readDefinition(source(max), 'party.yaml');
      await studio.store.saveVersions([definition]);
      const row = { form: 'party', version: definition.version, answers: { name, ease: max }, ...changes };
      await studio.store.addSubmission(submission(row));
    }
  });

  test.each([true, false])(
    'are counted, marked and left out in one click (scripts: %s)',
    async (javaScriptEnabled) => {
      const page = await viewer.page(browser, { javaScriptEnabled, viewport: PHONE });
      const said = async () => (await page.locator('.export-caution:visible').allInnerTexts()).join('\n');
      await page.goto(`${TAB}?status=all`);
      expect(await said()).toMatch(
        /1 of these is not complete: 1 cancelled[^]*1 of these is spam[^]*Ease \[1 to 7; 1 to 5]/,
      );
      expect(await said()).not.toContain('which');
      await tick(page, 'Name');
      expect(await said()).toMatch(/Tick “Outcome” too[^]*Tick “Status” too/);
      await page.getByLabel('Headings').selectOption('Questions');
      expect(await said()).toContain('gets the column “Outcome”');
      if (javaScriptEnabled) await expectAccessible(page);
      expect(linesOf(await download(page, 'Download CSV'))).toContain('"Gone","new","cancelled"');

      await page.getByRole('button', { name: 'Leave out spam' }).click();
      await page.getByRole('heading', { name: 'Download 2 submissions' }).waitFor();
      await page.getByRole('button', { name: 'Export only complete responses' }).click();
      await page.getByRole('heading', { name: 'Download 1 submission' }).waitFor();
      expect(await said()).toBe('');
      expect(linesOf(await download(page, 'Download CSV'))).toEqual(['"Name"', '"Coming"']);
      if (!javaScriptEnabled) return;
      await page.locator('summary', { hasText: 'Filters' }).click();
      await page.locator('select[name=outcome]').selectOption('');
      expect(await said()).toContain('Some of these may be not complete.');
    },
  );

  test('the command warns of two scales in one column', async () => {
    const { stderr } = await studio.cli(['export', 'party']);
    expect(stderr).toContain('askwell: "ease" has answers on different scales (1 to 7; 1 to 5)');
  });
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
