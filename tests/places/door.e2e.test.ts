import { load } from 'cheerio';
import type { Page } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import { liveVersion, published, publishText } from '../publishing/support.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { startMailServer } from '../support/mail.ts';

const FORMS = '/studio/w/default/forms';
const COURSE = `name: First-aid course
locales: [en, de]
seats: if(brings_guest, 2, 1)
waitlist: true
receipt: { to: email }
fields:
  - { key: name, type: text, label: Your name }
  - { key: email, type: email, label: Your email }
  - key: session
    type: select
    label: { en: Which session?, de: Welcher Termin? }
    options:
      - { value: sat, label: { en: Saturday 16 January, de: Samstag }, capacity: 40 }
      - { value: eve, label: { en: Tuesday 19 January, de: Dienstag }, capacity: 3 }
  - { key: brings_guest, type: boolean, label: Are you bringing someone? }
  - { key: guest, type: text, label: Their name, when: brings_guest }
`;

const smtp = await startMailServer((address) => (address.startsWith('gone@') ? 550 : undefined));
const studio = await startStudio({ env: smtp.env });
const owner = await studio.signIn('owner');
const browser = await launchBrowser();
const fetched = async (path: string) => load(await (await owner.fetch(`${FORMS}/${path}`)).text());
const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();

const version = (await publishText(studio, 'course.yaml', COURSE)).stdout.trim();
await vi.waitUntil(async () => (await liveVersion(studio, 'course')) === version, { timeout: 20_000 });
for (const answers of [
  { name: 'Sample Z', email: 'gone@example.org', session: 'eve' },
  { name: 'Sample <b>', email: 'b@example.org', session: 'eve', brings_guest: true, guest: 'Sample friend' },
  { name: 'Sample waiting', email: 'w@example.org', session: 'eve' },
])
  await studio.submit('course', answers);
for (let at = 30; at > 0; at--) await studio.submit('course', { name: `Sample ${at}`, session: 'sat' });

test('Publish warns of a reworded session and its stale translation, and still publishes', async () => {
  const page = await owner.page(browser);
  await page.goto(`${FORMS}/course/edit`);
  await page.locator('textarea').fill(COURSE.replace('Tuesday 19', 'Wednesday 20'));
  await page.getByRole('button', { name: /^Publish/ }).click();
  await page.getByText('Check the new wording').waitFor();
  const words = await page.locator('form.publish').innerText();
  expect(words).toMatch(
    /Which session\?.*3 places taken and 1 response waiting.*German is still “Dienstag”/s,
  );
  expect(words).not.toMatch(/no harm|Line \d|Welcher|en:/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await page.waitForURL(/\/share$/);
});

test('each row has the same columns, the live label, and a flag where the receipt failed', async () => {
  await expect
    .poll(async () => (await fetched('course/places'))('.roster .badge').text())
    .toBe('receipt failed');
  const page = await owner.page(browser);
  for (const path of ['/places?question=session&option=eve', '?field=session&value=eve']) {
    await page.goto(`${FORMS}/course${path}`);
    expect(await texts(page, '.preview dt')).toEqual(
      Array(3).fill(['Your name', 'Your email', 'Which session?', 'Places']).flat(),
    );
    expect(await texts(page, '.preview:has-text("b@example") dd')).toEqual([
      'Sample <b>',
      'b@example.org',
      'Wednesday 20 January',
      '2',
    ]);
    expect(await texts(page, 'li:has(.badge:text("receipt failed")) dd')).toContain('Sample Z');
    await expectAccessible(page);
  }
  expect((await fetched('course?search=friend'))('.found').text()).toBe('Their nameSample friend');
});

test('the list for the door has everyone who is in, by session and name, and prints alone', async () => {
  const page = await (await studio.signIn('viewer')).page(browser);
  await page.goto(`${FORMS}/course/places`);
  await page.getByRole('link', { name: 'List for the door' }).click();
  await page.getByRole('button', { name: 'Print' }).waitFor();
  expect(await texts(page, '.door header')).toEqual([
    'Saturday 16 January30 responses, 30 places',
    'Wednesday 20 January2 responses, 3 places',
  ]);
  expect(await texts(page, '.door .name')).toEqual([
    ...Array.from({ length: 30 }, (_, at) => `Sample ${at + 1}`),
    'Sample <b>',
    'Sample Z',
  ]);
  expect(await texts(page, 'tr:has-text("Sample <b>") > *')).toEqual([
    '',
    'Sample <b> b@example.orgTheir name: Sample friend',
    '2',
  ]);
  await expectAccessible(page);
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator(':is(a, button):not(.skip):visible').count()).toBe(0);
});

test('guests who choose for themselves are listed under their own option', async () => {
  const room = '{ key: room, type: select, label: Room, options: [{ value: Attic, capacity: 9 }, Hall] }';
  const name = '{ key: name, type: text, label: Name }';
  await published(
    [studio],
    'rooms.yaml',
    `name: Rooms\nfields: [${name}, { key: guests, type: repeat, label: Guests, fields: [${name}, ${room}] }]`,
  );
  const guests = ['Attic', 'Hall', 'Attic'].map((each, at) => ({ name: `G${at}`, room: each }));
  await studio.submit('rooms', { name: 'Host', guests });
  await studio.submit('rooms', { name: 'Alone' });
  const $ = await fetched('rooms/places/door');
  expect(
    $('.door h3, tbody :is(th, .number)')
      .toArray()
      .map((each) => $(each).text()),
  ).toEqual([
    ...['Attic', 'HostGuests: G0, G2', '2'],
    ...['Hall', 'HostGuests: G1', '1'],
    ...['No answer to “Room (guests)”', 'Alone', '1'],
  ]);
});

test('past its bound the list says that it is not whole, and one option’s list still is', async () => {
  const days = Array.from({ length: 20 }, (_, at) => `d${at}`);
  const options = days.map((day) => `{ value: ${day}, capacity: 500 }`).join(', ');
  await published(
    [studio],
    'fair.yaml',
    `name: Fair\nfields: [{ key: days, type: multiselect, label: Days, options: [${options}] }]`,
  );
  const state = async (query = '') => {
    const $ = await fetched(`fair/places/door${query}`);
    return [$('tbody tr').length, $('.door').text().includes('This list is not whole')];
  };
  await Promise.all(Array.from({ length: 100 }, () => studio.submit('fair', { days })));
  expect(await state()).toEqual([2000, false]);
  await studio.submit('fair', { days });
  expect(await state()).toEqual([2000, true]);
  expect(await state('?question=days&option=d3')).toEqual([101, false]);
});

test('of the templates, only the one that has a waiting list says so', async () => {
  const $ = load(await (await owner.fetch('/studio/w/default/new')).text());
  const cards = $('.gallery > li').filter((_, card) => /waiting list/i.test($(card).text()));
  expect(cards.find('h3').text()).toBe('Event registration');
  expect($('.gallery > li:has([value=waiting-list]) h3').text()).toBe('Product launch list');
});
