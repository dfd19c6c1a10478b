import { load } from 'cheerio';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { countsByStatus } from '../../src/store/submissions/counts.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { timelineOf } from '../../src/store/submissions/timeline.ts';
import { PASSWORD, startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';

const FORMS = '/studio/w/default/forms';
const PHONE = { width: 360, height: 640 };

const studio = await startStudio();
const owner = await studio.signIn('owner');
const browser = await launchBrowser();

/** By age, from 0. */
const people: string[] = [];
for (let age = 0; age < 55; age++) {
  const role = age % 2 ? 'staff' : 'Student';
  people.push(await studio.submit('everything', { name: `Sample ${age}`, age, role }));
}

const click = (page: Page, role: 'link' | 'button', name: string) =>
  page.getByRole(role, { name, exact: true }).click();
const notes = (length: number, word: string) =>
  Promise.all(Array.from({ length }, (_, n) => studio.submit('note', { note: `${word} ${n}` })));
const ticked = (page: Page) =>
  page.locator('[name=id]:checked').evaluateAll((boxes) => boxes.map((box) => box.getAttribute('value')));
const notesOn = async (id: string) =>
  (await timelineOf(studio.store.db, id)).flatMap((event) => (event.kind === 'note' ? event.text : []));

async function inspect(page: Page) {
  await expectAccessible(page);
  await expectValidHtml(await page.content());
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}

test('with no script, an owner chooses columns, sorts, pages, steps through and comes back', async () => {
  const page = await owner.page(browser, { scripts: false, viewport: PHONE });
  const ages = () => page.locator('tbody td.number').allInnerTexts();
  await page.goto(`${FORMS}/everything?where=age+>+1`);
  await click(page, 'link', 'Table');
  await page.locator('.columns summary').click();
  for (const box of await page.locator('.columns [checked]').all()) await box.uncheck();
  for (const name of ['Age', 'Role'])
    await page.locator('.columns').getByLabel(name, { exact: true }).check();
  await click(page, 'button', 'Show these columns');
  await click(page, 'link', 'Age');
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
    where: 'age > 1',
    view: 'table',
    columns: 'age,role',
    sort: 'age',
  });
  expect(await page.locator('[aria-sort=ascending]').innerText()).toBe('Age');
  expect((await ages()).slice(7, 10)).toEqual(['9', '10', '11']);
  await click(page, 'link', 'Age');
  await click(page, 'link', 'Next');
  expect(await ages()).toEqual(['4', '3', '2']);
  expect(await page.locator('tbody tr').nth(1).innerText()).toContain('Member of staff');
  await inspect(page);

  await page.locator('a.open').first().click();
  await click(page, 'link', 'Previous');
  expect(page.url()).toContain(people[5]);
  for (let step = 0; step < 3; step++) await click(page, 'link', 'Next');
  expect(page.url()).toContain(people[2]);
  expect(await page.getByRole('link', { name: 'Next' }).count()).toBe(0);
  await click(page, 'link', 'Back to the table');
  expect(await ages()).toEqual(['4', '3', '2']);
  expect(await page.locator(':focus').getAttribute('href')).toContain(people[2]);

  await page.getByRole('searchbox').fill('"Sample 41"');
  await page.keyboard.press('Enter');
  await page.locator('tbody mark').first().waitFor();
  expect([await ages(), await page.locator('[aria-sort=descending]').innerText()]).toEqual([['41'], 'Age']);
});

test('the table works by keyboard, and its headings stay in view', async () => {
  const page = await owner.page(browser);
  await page.goto(`${FORMS}/everything?view=table&sort=age`);
  await page.getByRole('region', { name: 'Submissions' }).focus();
  await page.keyboard.press('x');
  expect(await ticked(page)).toEqual([]);
  await page.locator('a.open').first().focus();
  for (const key of `x${'j'.repeat(31)}kxm`) await page.keyboard.press(key);
  expect(await ticked(page)).toEqual([people[0], people[30]]);
  expect(await page.locator(':focus').getAttribute('name')).toBe('status');
  const [region, heading] = [page.locator('.sheet'), page.locator('thead th').first()];
  expect(await region.evaluate((element) => element.scrollTop)).toBeGreaterThan(0);
  expect((await heading.boundingBox())!.y).toBeCloseTo((await region.boundingBox())!.y + 1, 0);
  await region.evaluate((element) => (element.scrollLeft = element.scrollWidth));
  for (const kept of [page.locator('[name=id]').nth(30), page.locator('a.open').nth(30)])
    expect((await kept.boundingBox())!.x).toBeGreaterThan((await region.boundingBox())!.x);
  await page.getByLabel('Select submission 31', { exact: true }).click();
  await page.getByLabel('Select submission 29', { exact: true }).click();
  await page.getByLabel('Select submission 31', { exact: true }).click({ modifiers: ['Shift'] });
  expect(await ticked(page)).toEqual([people[0], ...people.slice(28, 31)]);
});

test('on a phone, an answer is on the first screen and the bar follows the ticks', async () => {
  const page = await owner.page(browser, { viewport: PHONE });
  const bottomOf = async (selector: string) => {
    const { y, height } = (await page.locator(selector).first().boundingBox())!;
    return y + height;
  };
  await page.goto(`${FORMS}/everything`);
  expect(await bottomOf('.submissions dd')).toBeLessThan(PHONE.height);
  await page.getByLabel('Select submission 25', { exact: true }).check();
  expect(await bottomOf('.bulk-bar')).toBeGreaterThan(0);
  expect(await bottomOf('.bulk-bar')).toBeLessThanOrEqual(PHONE.height + 1);
});

test.each([true, false])('after Back, the same rows are ticked or none (scripts: %s)', async (scripts) => {
  const word = scripts ? 'with' : 'lacking';
  const ids = await notes(5, word);
  const page = await owner.page(browser, { scripts });
  await page.goto(`${FORMS}/note?status=new&search=${word}`);
  for (const n of [2, 3]) await page.getByLabel(`Select submission ${n}`).check();
  const before = await ticked(page);
  await page.locator('a.open').first().click();
  await page.getByLabel('Mark as').selectOption('Resolved');
  await click(page, 'button', 'Mark');
  await page.getByText('Marked as resolved.').waitFor();
  await page.goBack();
  await page.goBack();
  await expect.poll(() => page.locator('a.open').count()).toBe(4);
  await page.getByLabel('Mark selected as').selectOption('Archived');
  await click(page, 'button', 'Mark');
  await page.getByText(scripts ? 'Marked 2 submissions' : 'Select at least one submission.').waitFor();
  const archived = await studio.store.db
    .selectFrom('submissions')
    .select('id')
    .where('id', 'in', ids)
    .where('status', '=', 'archived')
    .execute();
  expect(archived.map(({ id }) => id).sort()).toEqual(scripts ? before.sort() : []);
});

test('a typed note outlasts Mark, Back, a double click and the end of the session', async () => {
  const [id] = await notes(1, 'noted');
  const page = await (await studio.signIn('owner')).page(browser, { scripts: false });
  const box = page.getByLabel('Note', { exact: true });
  await page.goto(`${FORMS}/note/submissions/${id}?search=noted`);
  await box.fill('First');
  await page.getByLabel('Mark as').selectOption('Reviewed');
  await click(page, 'button', 'Mark');
  await page.getByText('Marked as reviewed. Added the note.').waitFor();
  await page.goBack();
  await click(page, 'button', 'Mark');
  await page.getByText('Marked as reviewed.').waitFor();

  await setStatus(studio.store.db, 'note', [id!], 'archived', owner);
  await box.fill('Second');
  await page.getByRole('button', { name: 'Add note' }).dblclick();
  await page.locator('.timeline').getByText('Second').waitFor();
  expect((await studio.store.getSubmission(id!))!.status).toBe('archived');

  async function signInAgain(typed: string) {
    await box.fill(typed);
    await page.context().clearCookies();
    await click(page, 'button', 'Add note');
    await page.getByLabel('Email').fill(owner.email);
    await page.getByLabel('Password').fill(PASSWORD);
    await click(page, 'button', 'Sign in');
    await box.waitFor();
    await page.waitForLoadState();
  }
  const third = 'Third <b> & “語”\nline';
  await signInAgain(third);
  expect([await box.inputValue(), page.url()]).toEqual([third, expect.stringContaining('search=noted')]);
  await click(page, 'button', 'Add note');
  expect(await notesOn(id!)).toEqual(['First', 'Second', third]);
  expect(await box.inputValue()).toBe('');

  // Too long for a sign-in to carry, so the page says to press Back.
  const long = '語'.repeat(5000);
  await signInAgain(long);
  await page.goBack();
  await page.goBack();
  expect(await box.inputValue()).toBe(long);
});

test('after Back, the box has a note only if it was not saved', async () => {
  const [id] = await notes(1, 'returned');
  const page = await owner.page(browser);
  const box = page.getByLabel('Note', { exact: true });
  await page.goto(`${FORMS}/note/submissions/${id}`);
  await box.fill('Called,\nno answer ');
  await click(page, 'button', 'Add note');
  await page.getByText('Added the note.').waitFor();
  await page.goBack();
  await expect.poll(() => page.evaluate('history.state')).toBeNull();
  expect(await box.inputValue()).toBe('');

  // The same words once more, which never arrive.
  await page.route('**/notes*', (route) =>
    route.fulfill({ status: 502, contentType: 'text/html', body: 'Down' }),
  );
  await box.fill('Called,\nno answer');
  await page.getByRole('button', { name: 'Add note' }).click();
  await page.getByText('Down', { exact: true }).waitFor();
  await page.goBack();
  expect(await box.inputValue()).toBe('Called,\nno answer');
});

test('under a search, the links by status have no counts and keep the search', async () => {
  await notes(2, 'chipped');
  const page = await owner.page(browser);
  const links = page.getByRole('navigation', { name: 'By status' }).getByRole('link');
  await page.goto(`${FORMS}/note?status=new`);
  expect(await links.first().innerText()).toMatch(/^Inbox\s+\d+$/);
  await page.goto(`${FORMS}/note?search=chipped&status=spam`);
  expect(await links.allInnerTexts()).toEqual(['Inbox', 'New', 'Reviewed', 'Resolved', 'Archived', 'Spam']);
  await links.first().click();
  await page.getByText('2 submissions', { exact: true }).waitFor();
  expect(new URL(page.url()).search).toBe('?search=chipped');
  expect(await links.first().getAttribute('aria-current')).toBe('true');
});

test('a faulty filter, column or count changes nothing', async () => {
  const $ = load(await (await owner.fetch(`${FORMS}/everything`)).text());
  const fields = { all: 'yes', status: 'spam', horizon: $('[name=horizon]').val() as string, counted: '55' };
  const post = (query: string, changes = {}) =>
    owner.post(`${FORMS}/everything/status${query}`, { ...fields, ...changes });
  for (const query of ['?where=agee+>+1', '?status=neww']) expect((await post(query)).status).toBe(400);
  expect((await post('', { horizon: '' })).status).toBe(400);
  const asking = (await post('', { counted: '54' })).headers.get('location')!;
  expect(await (await owner.fetch(asking)).text()).toContain('Mark 55 submissions as spam?');
  expect((await countsByStatus(studio.store.db, 'everything')).spam).toBe(0);

  const faulty = await owner.fetch(`${FORMS}/everything?view=table&sort=agee`);
  expect([faulty.status, await faulty.text()]).toEqual([400, expect.stringContaining('no column “agee”')]);
});

test('the same note can be added again later', async () => {
  const [id] = await notes(1, 'called');
  const add = () => owner.post(`${FORMS}/note/submissions/${id}/notes`, { note: 'No answer' });
  await add();
  await add();
  expect(await notesOn(id!)).toEqual(['No answer']);
  const at = new Date(Date.now() - 3_600_000).toISOString();
  await studio.store.db
    .updateTable('submission_events')
    .set({ at })
    .where('submission_id', '=', id!)
    .execute();
  await add();
  expect(await notesOn(id!)).toEqual(['No answer', 'No answer']);
});

test('a double click on Delete tells the true count, and a later one that it has gone', async () => {
  const [id] = await notes(1, 'gone');
  const ask = async () => {
    const $ = load(await (await owner.fetch(`${FORMS}/note/submissions/${id}/delete`)).text());
    return Object.fromEntries(new URLSearchParams($('.confirm-delete').serialize()));
  };
  const send = async (fields: Record<string, string>) =>
    decodeURIComponent((await owner.post(`${FORMS}/note/delete`, fields)).headers.getSetCookie().join());
  const [clicked, inAnotherTab] = [await ask(), await ask()];
  for (const words of await Promise.all([send(clicked), send(clicked)]))
    expect(words).toContain('Deleted 1 submission.');
  expect(await send(inAnotherTab)).toContain('It was deleted already.');
});

test('a link asks before it drops a typed note, and Mark does not ask', async () => {
  const [id] = await notes(1, 'unsent');
  const page = await owner.page(browser);
  const asked: string[] = [];
  page.on('dialog', (dialog) => void dialog.dismiss().then(() => asked.push(dialog.type())));
  await page.goto(`${FORMS}/note/submissions/${id}`);
  await page.getByLabel('Note', { exact: true }).pressSequentially('Unsent');
  await page.getByRole('link', { name: 'Back to the inbox' }).click({ noWaitAfter: true });
  await expect.poll(() => asked).toEqual(['beforeunload']);
  await click(page, 'button', 'Mark');
  await page.getByText('Added the note.').waitFor();
  expect([asked.length, await notesOn(id!)]).toEqual([1, ['Unsent']]);
});
