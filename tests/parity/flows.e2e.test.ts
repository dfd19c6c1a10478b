import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { MODES } from '../api/fixture.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { PDF } from '../uploads/fixture.ts';

const files = {
  'content/surveys/trip.yaml': `name: Trip
review: true
pages:
  - title: You
    fields:
      - { key: name, type: text, label: Name, required: true }
      - { key: years, type: number, label: Age }
      - { key: carer, type: text, label: Carer, required: true, when: years < 18 }
      - { key: stay, type: boolean, label: Staying }
  - title: Night
    when: stay
    fields:
      - { key: dinner, type: text, label: Dinner, required: true }
      - { key: rating, type: matrix, label: Rating, rows: [Venue, Food], columns: [Bad, Good] }
      - { key: order, type: ranking, label: Order, options: [Sea, Hills] }
thanks:
  - { when: stay, text: 'Sleep well, {{ name }}.' }
  - { redirect: '/healthz?who={{ name }}' }
`,
  'content/surveys/party.yaml': `name: Party
fields:
  - { key: host, type: text, label: Host, required: true }
  - { key: plan, type: file, label: Plan, accept: pdf }
  - key: guests
    type: repeat
    label: Guests
    itemLabel: Guest
    max: 2
    fields:
      - { key: name, type: text, label: Name }
      - { key: pets, type: repeat, label: Pets, itemLabel: Pet, fields: [{ key: kind, type: text, label: Kind }] }
`,
  'content/surveys/poll.yaml': `name: Poll
pages:
  - fields:
      - { key: source, type: hidden, default: web }
      - { key: first, type: select, label: First, required: true, shuffle: true, options: &all [a, b, c, d, e, f, g, h, i, { value: z, pinned: true }] }
  - fields: [{ key: second, type: multiselect, label: Second, shuffle: true, options: *all }]
`,
  'content/surveys/past.yaml': 'name: Past\ncloses: 2020-01-01\nfields: [{ key: a, type: text, label: A }]\n',
};
const site = await buildSite({ name: 'flows', files });
const browser = await launchBrowser();
const servers = { serve: await startServer(site), stock: await startServer(site, { mode: 'stock' }) };

async function open(path: string, server = servers.serve) {
  const page = await newPage(browser, { scripts: false, viewport: PHONE });
  await page.goto(`${server.url}/f/${path}`);
  return page;
}

async function loading(page: Page, action: () => Promise<void>) {
  await Promise.all([page.waitForEvent('load'), action()]);
}
const press = (page: Page, name: string | RegExp, nth = 0) =>
  loading(page, () => page.getByRole('button', { name }).nth(nth).click());
const box = (page: Page, name: string) => page.getByRole('textbox', { name });
const focused = (page: Page) => page.locator(':focus');
const lastAnswers = async (handle: string, server = servers.serve) =>
  (await server.submissions(handle)).at(-1)!.answers;

async function expectSound(page: Page) {
  await expectValidHtml(await page.content());
  await expectAccessible(page);
}

test('pages, Enter, Back, the review and its change links lead to a piped ending', async () => {
  const page = await open('trip');
  await expectSound(page);
  await box(page, 'Name').fill('Ada');
  await page.getByLabel('Yes').check();
  await press(page, 'Next');
  expect(await focused(page).textContent()).toBe('Night');
  await press(page, 'Next');
  expect(await page.title()).toBe('Error: Trip');
  await expectSound(page);
  await page.getByRole('group', { name: 'Food' }).getByLabel('Good').check();
  await press(page, 'Back');
  expect(await box(page, 'Name').inputValue()).toBe('Ada');
  await press(page, 'Next');
  await box(page, 'Dinner').fill('Soup');
  await loading(page, () => box(page, 'Dinner').press('Enter'));
  expect(await page.locator('.aw-review').innerText()).toContain('Food: Good');
  await expectSound(page);
  await press(page, /Change.*Name/);
  expect(await focused(page).getAttribute('name')).toBe('name');
  await box(page, 'Name').fill('*Bo*');
  await press(page, 'Next');
  await press(page, 'Submit');
  expect(await page.locator('.aw-thanks p').textContent()).toBe('Sleep well, *Bo*.');
  await expectSound(page);
  expect(await lastAnswers('trip')).toEqual({
    name: '*Bo*',
    stay: true,
    dinner: 'Soup',
    rating: { Food: 'Good' },
  });
});

test('a question due to a typed answer is no error, a page is skipped, and an ending redirects', async () => {
  const page = await open('trip');
  await box(page, 'Name').fill('Zoë & co');
  await box(page, 'Age').fill('12');
  await press(page, 'Next');
  expect(await page.title()).toBe('Trip');
  expect(await page.locator('[aria-invalid], .aw-summary:visible').count()).toBe(0);
  await expectSound(page);
  await box(page, 'Carer').fill('Sam');
  await press(page, 'Next');
  expect(await focused(page).textContent()).toBe('Check your answers');
  await press(page, 'Submit');
  expect(page.url()).toBe(`${servers.serve.url}/healthz?who=Zo%C3%AB%20%26%20co`);
});

test('instances come and go, nested too, and an upload survives that and an error', async () => {
  const page = await open('party');
  await page.getByLabel('Plan').setInputFiles({ name: 'plan.pdf', mimeType: 'application/pdf', buffer: PDF });
  await press(page, /Add.*Guests/);
  await box(page, 'Name').fill('Ada');
  await press(page, /Add.*Guests/);
  expect(await focused(page).locator('> legend').textContent()).toBe('Guest 2');
  expect(await page.getByRole('button', { name: /Add.*Guests/ }).count()).toBe(0);
  await box(page, 'Name').last().fill('Bo');
  for (const kind of ['cat', 'dog']) {
    await press(page, /Add.*Pets/, 1);
    await box(page, 'Kind').last().fill(kind);
  }
  await loading(page, () => box(page, 'Kind').last().press('Enter'));
  expect(await page.title()).toBe('Error: Party');
  expect(await page.getByRole('checkbox', { name: 'plan.pdf' }).isChecked()).toBe(true);
  await expectSound(page);
  await press(page, 'Remove Pet 1');
  await press(page, 'Remove Guest 1');
  await box(page, 'Host').fill('Cy');
  await press(page, 'Submit');
  expect(await lastAnswers('party')).toMatchObject({
    plan: { name: 'plan.pdf', size: PDF.length },
    guests: [{ name: 'Bo', pets: [{ kind: 'dog' }] }],
  });
});

test('a closed form’s page says so, and asks nothing', async () => {
  const page = await open('past');
  expect(await page.locator('main').innerText()).toContain('has closed');
  expect(await page.locator('form').count()).toBe(0);
  await expectSound(page);
});

describe.each(MODES)('under the %s server', (mode) => {
  test('the link’s hidden answer is stored, and a shuffle keeps its order', async () => {
    const page = await open('poll?source=poster', servers[mode]);
    const order = async () => (await page.locator('label:visible').allTextContents()).join('');
    const first = await order();
    expect(first === 'abcdefghiz').toBe(mode === 'stock');
    await press(page, 'Next');
    expect(await order()).toBe(first);
    await page.getByRole('radio', { name: 'c' }).check();
    await press(page, 'Next');
    const second = await order();
    expect(second).toMatch(/^(?!abcdefghi)[a-i]{9}z$/);
    await press(page, 'Back');
    expect(await order()).toBe(first);
    await press(page, 'Next');
    expect(await order()).toBe(second);
    await press(page, 'Submit');
    expect(await lastAnswers('poll', servers[mode])).toEqual({ source: 'poster', first: 'c' });
  });
});
