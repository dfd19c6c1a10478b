import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { load } from 'cheerio';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { FileReference } from '../../src/engine/submission.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { definition, submission } from '../store/fixtures.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startStudio } from './support.ts';

const FORMS = '/studio/w/default/forms';
const MARKUP = '<img src=x onerror=alert(1)>\n=1+1';

const studio = await startStudio();
const owner = await studio.signIn('owner');
const browser = await launchBrowser();

async function inspect(page: Page) {
  await expectAccessible(page);
  await expectValidHtml(await page.content());
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}

const click = (page: Page, role: 'link' | 'button', name: string) =>
  page.getByRole(role, { name, exact: true }).click();

async function submitFile(name: string) {
  const body = new FormData();
  body.set('attachment', new File(['<script>alert(1)</script>'], name, { type: 'text/html' }));
  const headers = { Authorization: 'Bearer everything' };
  const response = await fetch(`${studio.url}/api/v1/submit`, { method: 'POST', body, headers });
  const { id } = (await response.json()) as { id: string };
  return { id, file: (await studio.store.getSubmission(id))!.answers.attachment as FileReference };
}

test('an owner finds, reads, annotates and deletes a submission on a phone, with no script', async () => {
  const id = await studio.submit('everything', {
    name: 'زائر',
    comment: MARKUP,
    role: 'Student',
    ratings: { Food: 'Good' },
    topics: ['Code', 'Data', 'Design'],
    guests: [{ guest: 'First guest', vegan: true }, { guest: 'Second guest' }],
  });
  await studio.submit('everything', { name: 'Someone else', role: 'staff' });
  const page = await owner.page(browser, { scripts: false, viewport: PHONE });
  await page.goto('/studio/w/default');
  expect(await page.locator('.form-cards li').first().textContent()).toMatch(/Everything.*New2Total2/);
  await inspect(page);

  await page.getByRole('link', { name: 'Everything', exact: true }).click();
  await inspect(page);
  await page.getByLabel('Search the answers').fill('second GUEST');
  await click(page, 'button', 'Apply');
  await page.locator('.submissions a').click();
  const answer = (label: string) => page.locator(`dt:text-is("${label}") + dd`).allInnerTexts();
  expect(await answer('Comment')).toEqual([MARKUP]);
  expect(await answer('Employer')).toEqual(['Not shown']);
  expect(await answer('Age')).toEqual(['Skipped']);
  expect([await answer('Food'), await answer('Music')]).toEqual([['Good'], ['Skipped']]);
  expect(await answer('Vegan')).toEqual(['Yes', 'Skipped']);

  await setStatus(studio.store.db, 'everything', [id], 'reviewed', { ...owner, viaAgent: true });
  await page.getByLabel('Mark as').selectOption('Resolved');
  await click(page, 'button', 'Mark');
  await page.getByLabel('Note', { exact: true }).fill(MARKUP);
  await click(page, 'button', 'Add note');
  expect(await page.locator('.timeline li').allTextContents()).toEqual([
    expect.stringContaining('Received'),
    expect.stringContaining('from new to reviewed asked for by an agent'),
    expect.stringMatching(/^Owner of default changed the status from reviewed to resolved \d/),
    expect.stringContaining(MARKUP),
  ]);
  await inspect(page);

  await click(page, 'link', 'Delete…');
  await inspect(page);
  expect(await studio.store.getSubmission(id)).toBeDefined();
  await click(page, 'button', 'Delete 1 submission');
  await page.getByText('No submissions match').waitFor();
  expect(await studio.store.getSubmission(id)).toBeUndefined();
});

test('an owner pages, selects all, marks and deletes in bulk', async () => {
  await Promise.all(Array.from({ length: 53 }, (_, n) => studio.submit('note', { note: `Note ${n}` })));
  const page = await owner.page(browser);
  await page.goto(`${FORMS}/note`);
  await click(page, 'link', 'Older');
  await page.getByLabel('Select all on this page').check();
  await page.getByText('3 selected').waitFor();
  await click(page, 'button', 'Mark');
  expect(await page.getByRole('alert').textContent()).toBe('Choose a status.');
  await page.getByLabel('Mark selected as').selectOption('Spam');
  await click(page, 'button', 'Mark');
  await page.getByText('Marked 3 submissions as spam.').waitFor();

  await click(page, 'link', 'Spam 3');
  await page.getByLabel('Select all').check();
  await click(page, 'button', 'Delete…');
  await click(page, 'button', 'Delete 3 submissions');
  await click(page, 'link', 'Inbox 50');
  await page.getByRole('link', { name: 'Spam 0' }).waitFor();
});

test('a file is a download of its own submission only, and goes with it', async () => {
  const [first, second] = [await submitFile('résumé (1).html'), await submitFile('b.html')];
  const address = `${FORMS}/everything/submissions/${first.id}`;
  const link = load(await (await owner.fetch(address)).text())('.answers a').attr('href')!;
  const response = await owner.fetch(link);
  expect(await response.text()).toBe('<script>alert(1)</script>');
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': `attachment; filename="r_sum_ _1_.html"; filename*=UTF-8''r%C3%A9sum%C3%A9%20%281%29.html`,
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringContaining('sandbox'),
  });
  expect((await owner.fetch(`${address}/files/${second.file.id}`)).status).toBe(404);

  await owner.post(`${FORMS}/everything/delete`, { id: first.id, confirmed: 'yes' });
  const onDisk = readdirSync(dirname(studio.databaseUrl.slice('file:'.length)), { recursive: true }).join();
  expect([onDisk.includes(first.file.id), onDisk.includes(second.file.id)]).toEqual([false, true]);
});

test('a submission keeps the labels of its own version, and a viewer gets no controls', async () => {
  await studio.store.saveVersions([
    definition('old', [{ key: 'gone', label: 'An earlier question' }], 'everything'),
  ]);
  const added = await studio.store.addSubmission(
    submission({ form: 'everything', version: 'old', answers: { gone: 'Kept' } }),
  );
  const viewer = await studio.signIn('viewer');
  for (const path of ['', `/submissions/${(added as { id: string }).id}`]) {
    const $ = load(await (await viewer.fetch(`${FORMS}/everything${path}`)).text());
    expect($('main').text()).toContain('An earlier questionKept');
    expect($('main form[method=post]')).toHaveLength(0);
  }
});

test('a note that is too long is refused and stays on the page', async () => {
  const id = await studio.submit('everything', { name: 'Noted' });
  const note = 'x'.repeat(10_001);
  const response = await owner.post(`${FORMS}/everything/submissions/${id}/notes`, { note });
  const $ = load(await response.text());
  expect([response.status, $('textarea').val()]).toEqual([400, note]);
  expect($('[role=alert]').text()).toContain('10000 characters at most');
});

test('a submission’s page goes by its record, which no tool gives', async () => {
  const { version, answers } = await studio.store.getSubmission(
    await studio.submit('everything', { name: 'Ann' }),
  );
  const recorded = submission({ form: 'everything', version, answers, notShown: 'age', seed: 'abc' });
  const { id } = await studio.store.addSubmission(recorded);
  const $ = load(await (await owner.fetch(`${FORMS}/everything/submissions/${id}`)).text());
  const answer = (label) =>
    $('dt')
      .filter((_, term) => $(term).text() === label)
      .next()
      .text();
  expect([answer('Age'), answer('Employer')]).toEqual(['Not shown', 'Skipped']);

  const body = JSON.stringify({ tool: 'get_submission', input: { id } });
  const headers = { 'Content-Type': 'application/json' };
  const given = await (
    await owner.fetch('/studio/w/default/tools/read', { method: 'POST', headers, body })
  ).json();
  const { notShown, seed, ...rest } = recorded;
  expect(given.submission).toEqual({ ...rest, id, outcome: 'complete', submittedAt: expect.any(String) });
});
