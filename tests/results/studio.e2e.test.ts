import { join } from 'node:path';
import { load } from 'cheerio';
import { expect, test, vi } from 'vitest';
import { admitSubmission, cancelSubmission, changeAnswers } from '../../src/store/places/change.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { answerStudy, begin, STUDY } from './study.ts';

const FORM = '/studio/w/default/forms/study';
const MARKUP = '<img src=x onerror=alert(1)>';

const studio = await startStudio();
const owner = await studio.signIn('owner');
const send = (path: string, init?: RequestInit) => fetch(studio.url + path, init);

const folder = temporaryDirectory();
writeFiles(folder, { 'study.yaml': `name: Tea study\n${STUDY}` });
const version = (await studio.cli(['publish', join(folder, 'study.yaml')])).stdout.trim();
await vi.waitUntil(async () => (await send('/api/v1/f/study/status')).ok, { timeout: 30_000 });
const { complete, screened } = await answerStudy(send);

const page = await owner.page(await launchBrowser(), { viewport: PHONE, javaScriptEnabled: false });

async function open(path: string) {
  await expectValidHtml(await (await page.goto(path))!.text());
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await expectAccessible(page);
}

const textsOf = (selector: string) => page.locator(selector).allInnerTexts();

test('the summary counts complete responses, names the others and charts the funnel', async () => {
  await open(`${FORM}/summary`);
  expect(await page.locator('.notice.outcomes').innerText()).toContain(
    'Left out: 1 screened out, 1 over quota.',
  );
  expect(await page.locator('.overview').innerText()).toMatch(/Submissions\s+4[^]*Median duration\s+\d+ s/);
  const steps = await textsOf('.funnel-steps li');
  expect(steps[2]).toMatch(/About you\s+9\s+2 left \(22.2%\) · 1 screened out · 1 over quota/);
  expect(steps[3]).toMatch(/^The long story only for some\s+\d\s*$/);
  expect(await page.locator('.funnel-steps li').nth(3).locator('[data-fate=elsewhere]').count()).toBe(1);

  await page.getByRole('link', { name: 'See the 4 responses' }).click();
  expect(await page.locator('.submissions > li').count()).toBe(4);
  expect(await page.getByLabel('Outcome', { exact: true }).inputValue()).toBe('complete');

  await page.goBack();
  await page.getByRole('link', { name: 'The tea' }).click();
  await page.getByRole('link', { name: 'See the 4 responses' }).click();
  expect(await page.locator('.submissions > li').count()).toBe(4);
});

test('the summary and a submission say why people were lost, and under which condition', async () => {
  await open(`${FORM}/summary`);
  expect(await textsOf('.reasons tbody tr')).toEqual([
    expect.stringMatching(/^age < 18\s+Screened out\s+1$/),
    expect.stringMatching(/^The quota seniors was full\s+Over quota\s+1$/),
  ]);
  expect(await textsOf('.conditions th')).toEqual([
    ...['Outcome', 'short', 'long'],
    ...['Complete', 'Screened out', 'Over quota', 'Unfinished'],
  ]);
  const cells = (await textsOf('.conditions td')).map((cell) => parseInt(cell));
  expect([0, 2, 4, 6].map((first) => cells[first]! + cells[first + 1]!)).toEqual([4, 1, 1, 1]);
  await open(`${FORM}/submissions/${screened.id}`);
  expect(await page.locator('.facts').innerText()).toMatch(/Reason\s+age < 18/);
  await open(`${FORM}/partials`);
  expect(await page.locator('.given').innerText()).toMatch(/^arm: (short|long)$/);
});

test('the flow has each early end under its page, and the tab of quotas is called so', async () => {
  await open(`${FORM}/flow`);
  expect(await textsOf('.flow > li:first-child .exits > li')).toEqual([
    expect.stringMatching(/^Screened out\s+If age < 18\s+Not this time/),
    expect.stringMatching(/^Over quota\s+If seniors is full at 1, and age > 64\s+.*enough answers/),
  ]);
  expect(await textsOf('.shuffled h3')).toEqual(['3. Tea', '4. Cake']);
  expect(await page.locator('.tabs a[href$="/places"]').innerText()).toBe('Quotas');
});

test('the inbox and the card mark what is not complete', async () => {
  await open(FORM);
  expect(await textsOf('.submissions .outcome')).toEqual(['over quota', 'screened out']);
  await page.getByRole('link', { name: 'Screened out 1' }).click();
  expect(await page.locator('.submissions a').getAttribute('href')).toContain(screened.id);
  await open('/studio/w/default');
  const card = await page.locator('.form-cards > li', { hasText: 'Tea study' }).innerText();
  expect(card).toMatch(/Not complete: 1 screened out, 1 over quota[^]*Complete\s+4/);
  const { stdout } = await studio.cli(['export', 'study', '--outcome', 'screened', '--format', 'jsonl']);
  expect(JSON.parse(stdout)).toMatchObject({ id: screened.id, outcome: 'screened' });
});

test('a timeline has each edit with its files, a cancellation and an admission', async () => {
  const [{ id, assigned }] = complete;
  const { db } = studio.store;
  async function edit(answers: object, name: string) {
    const sent = await send(`/api/v1/f/study/upload?field=photo&name=${name}`, {
      method: 'POST',
      body: Buffer.from(name),
    });
    const { file } = (await sent.json()) as any;
    const change = { version, locale: 'en', notShown: '', uploads: [file.id] };
    await changeAnswers(db, 'study', id, {
      ...change,
      answers: { age: 20, ...assigned, ...answers, photo: file },
    });
  }
  await edit({ cups: 2, page: 'c' }, 'old.txt');
  await edit({ story: MARKUP, page: 'c' }, 'new.txt');
  await cancelSubmission(db, 'study', id);
  await admitSubmission(db, 'study', id, { id: owner.id, name: owner.name });

  await open(`${FORM}/submissions/${id}`);
  expect(await page.locator('.facts').innerText()).toMatch(
    /Outcome\s+complete[^]*Changed[^]*Duration\s+\d+ s/,
  );
  expect(await page.locator('section', { hasText: 'Order shown' }).innerText()).toMatch(
    /Tea\s+Cake|Cake\s+Tea/,
  );
  expect((await textsOf('.timeline > li > p:first-child')).map((each) => each.trim())).toEqual([
    'Received',
    'The respondent changed the answers',
    'The respondent changed the answers',
    'The respondent cancelled it',
    'Owner of default admitted it when it was cancelled',
  ]);
  expect((await textsOf('.edit > li')).map((each) => each.replace(/\s+/g, ' '))).toEqual([
    expect.stringMatching(/^Photo From No answer To old.txt/),
    'Best page From The tea To c',
    `Story From No answer To ${MARKUP}`,
    'Cups From 2 To No answer',
    expect.stringMatching(/^Photo From old.txt .* To new.txt/),
  ]);
  const href = await page.getByRole('link', { name: 'old.txt' }).first().getAttribute('href');
  expect(await (await owner.fetch(href!)).text()).toBe('old.txt');
});

test('an owner lists, reads, downloads and deletes partials; a viewer only reads', async () => {
  for (let age = 34; age < 60; age++) await (await begin(send)).turn('last', { age });
  await open(`${FORM}/partials`);
  expect(await page.locator('h2').innerText()).toBe('27 unfinished responses');
  await page.getByRole('link', { name: 'Older' }).click();
  expect(await textsOf('.submissions > li')).toEqual([
    expect.stringContaining('34'),
    expect.stringContaining('33'),
  ]);
  await open((await page.locator('.submissions a').last().getAttribute('href'))!);
  const view = page.url();
  expect(await page.locator('.submission').innerText()).toMatch(/Cups\s+7[^]*Stopped at\s+Page 5/);

  const csv = await (await owner.fetch(`${FORM}/partials/export/csv`)).text();
  expect(csv.trim().split('\n')).toHaveLength(28);
  expect((await studio.cli(['export', 'study', '--partials'])).stdout.trim()).toBe(csv.trim());
  expect((await owner.fetch(`${FORM}/partials/export/xlsx`)).status).toBe(200);
  const viewer = await studio.signIn('viewer');
  expect(load(await (await viewer.fetch(`${FORM}/partials`)).text())('input[name=id], .danger')).toHaveLength(
    0,
  );
  expect(
    (await owner.fetch(`/studio/w/default/forms/note/partials/view${new URL(view).search}`)).status,
  ).toBe(303);

  await page.getByRole('link', { name: 'Delete…' }).click();
  await page.getByRole('button', { name: 'Delete 1 unfinished response' }).click();
  await page.goto(view);
  expect(await page.locator('.notice').innerText()).toContain('finished or deleted');
  await page.getByRole('button', { name: 'Delete selected…' }).click();
  expect(await page.locator('.problem').innerText()).toBe('Select at least one partial.');
  for (const number of [1, 2]) await page.getByLabel(`Select partial ${number}`, { exact: true }).check();
  await page.getByRole('button', { name: 'Delete selected…' }).click();
  await page.getByRole('button', { name: 'Delete 2 unfinished responses' }).click();
  await page.getByRole('link', { name: 'Delete all…' }).click();
  await page.getByRole('button', { name: 'Delete 24 unfinished responses' }).click();
  expect(await page.locator('h2').innerText()).toBe('No unfinished responses');
  expect(await studio.submissions('study')).toHaveLength(6);
});
