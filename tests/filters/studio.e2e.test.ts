import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { keepVersion } from '../../src/store/forms/versions.ts';
import { listSavedFilters } from '../../src/store/saved-filters.ts';
import { define } from '../parity/app.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { addPeople, INBOX, LOS_ANGELES, TENTH } from './people.ts';

const studio = await startStudio();
const owner = await studio.signIn('owner');
const viewer = await studio.signIn('viewer');
const browser = await launchBrowser();

const namesIn = await addPeople(studio);
const listed = async (page: Page) => namesIn(await page.content());
const whereOf = (page: Page) => new URL(page.url()).searchParams.get('where');
const address = (query: Record<string, string>, path = '') => `${INBOX}${path}?${new URLSearchParams(query)}`;
const openFilters = (page: Page) => page.locator('.filters summary').click();
const labelled = (page: Page, label: string) => page.getByLabel(label, { exact: true });

async function loading(page: Page, act: () => Promise<unknown>) {
  await Promise.all([page.waitForEvent('load'), act()]);
}
const press = (page: Page, role: 'button' | 'link', name: string) =>
  loading(page, () => page.getByRole(role, { name, exact: true }).click());

test.each([true, false])(
  'conditions are built, joined, negated, changed and removed; scripts: %s',
  async (scripts) => {
    const page = await viewer.page(browser, { viewport: PHONE, scripts });
    await page.goto(INBOX);
    expect((await page.locator('.filter-bar').boundingBox())!.height).toBeLessThan(60);
    async function choose(question: string) {
      await openFilters(page);
      await labelled(page, 'Question').selectOption(question);
      if (!scripts) await press(page, 'button', 'Add');
    }

    await choose('Role');
    await labelled(page, 'Member of staff').check();
    await expectAccessible(page);
    await press(page, 'button', 'Add');
    expect(new URL(page.url()).search).toBe('?where=role+%3D%3D+%27staff%27');
    expect(await listed(page)).toEqual(['Early', 'Noon']);

    await choose('How were the talks?');
    await labelled(page, 'Comparison').selectOption('is at most');
    await labelled(page, 'Value').selectOption('2');
    await press(page, 'button', 'Add');
    expect(await listed(page)).toEqual(['Early']);
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

    await press(page, 'link', 'Change: “How were the talks?” is at most 2');
    expect(await labelled(page, 'Value').inputValue()).toBe('2');
    await labelled(page, 'Value').selectOption('3');
    await labelled(page, 'Submissions must meet').selectOption('Not all of the conditions');
    await press(page, 'button', 'Change');
    expect(whereOf(page)).toBe("not (role == 'staff' and talks <= 3)");
    expect(await listed(page)).toEqual(['Noon', 'Late']);

    await press(page, 'link', 'Remove: “How were the talks?” is at most 3');
    expect(await listed(page)).toEqual(['Late']);
    await press(page, 'link', 'Summary');
    expect(whereOf(page)).toBe("not (role == 'staff')");
    await press(page, 'link', 'Clear filters');
    expect(new URL(page.url()).search).toBe('');
  },
);

test('a faulty expression stays on the screen with its cause, and is mended there', async () => {
  const page = await viewer.page(browser);
  const response = await page.goto(address({ where: "role == 'Member of staff'", view: 'table' }));
  expect(response!.status()).toBe(400);
  const text = labelled(page, 'The conditions as text');
  expect(await text.inputValue()).toBe("role == 'Member of staff'");
  expect(await page.locator('#filter-where-error').textContent()).toContain("write its value, 'staff'");
  await expectAccessible(page);
  await text.fill('ratings.Food == ‘Poor’ or true in guests.vegan');
  await loading(page, () => text.press('Enter'));
  expect(await listed(page)).toEqual(['Early', 'Noon']);
  expect(page.url()).toContain('view=table');
  expect(await page.locator('.chip bdi').allTextContents()).toEqual([
    '“Ratings: Food” is Poor',
    '“Guests: Vegan” includes Yes',
  ]);
});

test.each(['', '/summary', '/export', '/export/csv'])('no rows are given for a fault at %j', async (path) => {
  const faults = [
    [{ where: '<b>talks' }, 'filter-where'],
    [{ from: '10/12/2025' }, 'filter-from'],
    [{ timezone: 'Mars/Olympus' }, 'filter-timezone'],
    [{ status: 'old' }, 'filter-status'],
    [{ field: 'rol' }, 'filter-field'],
    [{ field: 'role', value: 'Member of staff' }, 'filter-value'],
    [
      { 'c.question': 'talks', 'c.for': 'talks', 'c.comparison': 'is', 'c.value': '9' },
      'filter-condition-value',
    ],
  ] as const;
  for (const [query, id] of faults) {
    const response = await viewer.fetch(address(query, path));
    const html = await response.text();
    expect([response.status, namesIn(html)]).toEqual([400, []]);
    expect(html).toContain(`id="${id}-error"`);
    expect(html).not.toContain('<b>talks</');
    if (!path) await expectValidHtml(html);
  }
});

test('what else was typed stays beside a fault, and a field that is mended there is used', async () => {
  const page = await viewer.page(browser, { scripts: false });
  await page.goto(address({ field: 'rol', value: 'staff', from: '10 December 2025', search: 'noon' }));
  expect(await labelled(page, 'From').inputValue()).toBe('10 December 2025');
  await labelled(page, 'Key of a question').fill('role');
  await press(page, 'button', 'Show results');
  expect(new URL(page.url()).search).toBe('?from=2025-12-10&search=noon&field=role&value=staff');
  expect(await listed(page)).toEqual(['Noon']);
});

test('a condition that contradicts the others stays in the menus, with the way out', async () => {
  const page = await viewer.page(browser);
  await page.goto(address({ where: "role == 'staff'" }));
  await openFilters(page);
  await labelled(page, 'Question').selectOption('Role');
  await labelled(page, 'Student').check();
  await press(page, 'button', 'Add');
  expect(await page.getByRole('alert').textContent()).toMatch(/can never be true.*“Any of the conditions”/);
  await labelled(page, 'Submissions must meet').selectOption('Any of the conditions');
  await press(page, 'button', 'Add');
  expect(whereOf(page)).toBe("role == 'staff' or role == 'Student'");
});

test('two conditions in an address both hold', async () => {
  const response = await viewer.fetch(`${INBOX}?where=talks>2&where=answered(role)`);
  expect(namesIn(await response.text())).toEqual(['Noon']);
});

test.each([true, false])('after Back, the bar says what the results are; scripts: %s', async (scripts) => {
  const page = await viewer.page(browser, { scripts });
  await page.goto(address({ where: 'talks <= 6' }));
  await openFilters(page);
  await labelled(page, 'The conditions as text').fill('talks <= 2');
  await labelled(page, 'Status').selectOption('Resolved');
  await press(page, 'button', 'Show results');
  await page.goBack({ waitUntil: 'commit' });
  await expect.poll(() => labelled(page, 'The conditions as text').inputValue()).toBe('talks <= 6');
  await press(page, 'button', 'Apply');
  expect(await listed(page)).toEqual(['Early', 'Noon']);
});

test('a condition is built with the keyboard alone', async () => {
  const page = await viewer.page(browser);
  const { keyboard } = page;
  await page.goto(INBOX);
  await labelled(page, 'Search the answers').focus();
  for (const key of ['Tab', 'Tab', 'Enter', 'Tab']) await keyboard.press(key);
  await keyboard.type('How were');
  await labelled(page, 'Comparison').waitFor();
  await keyboard.press('Tab');
  await keyboard.type('is at l');
  await keyboard.press('Tab');
  await keyboard.type('3');
  await keyboard.press('Tab');
  await loading(page, () => keyboard.press('Enter'));
  expect(whereOf(page)).toBe('talks >= 3');
  expect(await listed(page)).toEqual(['Noon']);
});

test('an address with field and value still works, and says what it holds', async () => {
  const html = await (await viewer.fetch(address({ field: 'role', value: 'STAFF' }))).text();
  expect(namesIn(html)).toEqual(['Early', 'Noon']);
  expect(html).toContain('“Role” is Member of staff');
  await expectValidHtml(html);
});

test('a download takes the condition that is still in the menus', async () => {
  const page = await viewer.page(browser);
  await page.goto(`${INBOX}/export`);
  await openFilters(page);
  await labelled(page, 'Question').selectOption('Role');
  await labelled(page, 'Student').check();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download CSV', exact: true }).click(),
  ]);
  expect(namesIn(readFileSync(await file.path(), 'utf8'))).toEqual(['Late']);
  expect((await viewer.fetch(address({ 'c.question': 'role' }, '/export/csv'))).status).toBe(400);
});

const times = (page: Page) => page.locator('main time').allTextContents();

test('in Los Angeles, the days that are filtered are those on the screen', async () => {
  const page = await viewer.page(browser, { timezoneId: LOS_ANGELES, locale: 'en-GB' });
  await page.goto(INBOX);
  await openFilters(page);
  await labelled(page, 'From').fill(TENTH.from);
  await labelled(page, 'To').fill(TENTH.to);
  await press(page, 'button', 'Show results');
  expect(await times(page)).toEqual(['10 Dec 2025, 21:00', '10 Dec 2025, 12:00']);
  await press(page, 'link', 'Export');
  expect(new URL(page.url()).searchParams.get('timezone')).toBe(LOS_ANGELES);

  await page.goto(address({ ...TENTH, timezone: 'utc' }));
  expect(await times(page)).toEqual(['10 Dec 2025, 20:00 UTC', '10 Dec 2025, 03:00 UTC']);

  const first = await viewer.page(browser, { timezoneId: LOS_ANGELES });
  await first.goto(address(TENTH), { waitUntil: 'commit' });
  await first.waitForURL(/timezone=America/);
  expect(await listed(first)).toEqual(['Noon', 'Late']);
});

test('with scripts off, times are in the zone of the address', async () => {
  const page = await viewer.page(browser, { scripts: false });
  await page.goto(address({ ...TENTH, timezone: 'america/los_angeles' }));
  expect(await times(page)).toEqual(['10 Dec 2025, 21:00 GMT-8', '10 Dec 2025, 12:00 GMT-8']);
});

test('an owner saves, renames, replaces and removes a filter, and a viewer uses it', async () => {
  const page = await owner.page(browser, { viewport: PHONE });
  const saved = () => listSavedFilters(studio.store.db, 'everything');
  await page.goto(`${INBOX}/summary`);
  await openFilters(page);
  await labelled(page, 'The conditions as text').fill('talks <= 2');
  await press(page, 'button', 'Save this filter…');
  await labelled(page, 'Name').fill('<i>Low</i>');
  const [post] = await Promise.all([
    page.waitForRequest((each) => each.method() === 'POST'),
    press(page, 'button', 'Save'),
  ]);
  expect(page.url()).toContain('/summary?where=talks');
  const fields = Object.fromEntries(new URLSearchParams(post.postData()!));
  expect((await owner.post(post.url(), fields)).status).toBe(303);
  expect((await viewer.post(post.url(), { name: 'Mine' })).status).toBe(403);
  expect(await saved()).toMatchObject([{ name: '<i>Low</i>', query: { where: 'talks <= 2' } }]);

  const reader = await viewer.page(browser);
  await reader.goto(INBOX);
  await openFilters(reader);
  expect(await reader.getByRole('button', { name: /^Save/ }).count()).toBe(0);
  await press(reader, 'link', '<i>Low</i>');
  expect(await listed(reader)).toEqual(['Early']);

  await page.goto(address({ where: 'talks <= 6' }, '/filters'));
  await labelled(page, 'Name').fill('<I>low</I>');
  await press(page, 'button', 'Save');
  expect(await page.getByRole('alert').textContent()).toContain('already');
  expect(await labelled(page, 'Name').inputValue()).toBe('<I>low</I>');
  await expectAccessible(page);
  await page.locator('.saved-filters summary').click();
  await labelled(page, 'New name').fill('Lower');
  await press(page, 'button', 'Rename');
  await press(page, 'link', 'Replace… Lower');
  await press(page, 'button', 'Replace');
  expect(await saved()).toMatchObject([{ name: 'Lower', query: { where: 'talks <= 6' } }]);
  await page.goto(`${INBOX}/filters`);
  await press(page, 'link', 'Remove… Lower');
  await press(page, 'button', 'Remove');
  expect(await saved()).toEqual([]);
});

test('the hint under the conditions is a filter of this form', async () => {
  const page = await viewer.page(browser);
  await page.goto('/studio/w/default/forms/note');
  await openFilters(page);
  expect(await page.getByText('Such as:').innerText()).toBe('Such as: answered(note)');
});

test('a changed scale is said beside the filter and in the cells, and a link keeps to one', async () => {
  const { db } = studio.store;
  const earlier = define('everything', 'fields: [{ key: talks, type: scale, label: Talks, min: 1, max: 5 }]');
  await keepVersion(db, 'everything', earlier);
  await studio.submit('everything', { talks: 5 });
  const id = await studio.submit('everything', { talks: 5 });
  await db.updateTable('submissions').set({ version: earlier.version }).where('id', '=', id).execute();

  const page = await viewer.page(browser, { viewport: PHONE });
  await page.goto(address({ where: 'talks == 5', view: 'table', columns: 'submittedAt,talks' }));
  const cells = () => page.locator('tbody td.number').allInnerTexts();
  const notice = page.locator('.filter-bar .notice');
  expect(await cells()).toEqual(['5 of 5', '5 of 7']);
  expect(await notice.innerText()).toContain('The scale of “How were the talks?” has changed');
  await expectAccessible(page);
  await press(page, 'link', '1 to 7');
  expect([await cells(), await notice.count()]).toEqual([['5 of 7'], 0]);
  expect(await labelled(page, 'Version').locator(':checked').textContent()).toMatch(
    /^\d+ \w+ \d{4}, \d\d:\d\d \(latest\) · \w+$/,
  );
});

test.each(['score', 'comment'])('on a phone, the first answer is in view: %s', async (key) => {
  await studio.submit('everything', { score: 9, comment: 'A long comment about the talks. '.repeat(5) });
  const page = await owner.page(browser, { viewport: PHONE });
  await page.goto(address({ view: 'table', columns: `submittedAt,${key},name,role` }));
  const rightOf = async (selector: string) => {
    const { x, width } = (await page.locator(selector).first().boundingBox())!;
    return x + width;
  };
  const edge = await rightOf('.sheet');
  expect(await rightOf('thead .opener + th a')).toBeLessThan(edge);
  expect(await rightOf('tbody .opener + td > div')).toBeLessThan(edge);
});

test('a private webhook address is added, with what keeps it from working', async () => {
  const delivery = '/studio/w/default/forms/note/delivery';
  const response = await owner.post(delivery, { kind: 'webhook', target: `${studio.url}/hook` });
  expect(await response.text()).toMatch(
    /Added\. Nothing will be sent to it\..*ASKWELL_ALLOW_PRIVATE_WEBHOOKS/,
  );
});
