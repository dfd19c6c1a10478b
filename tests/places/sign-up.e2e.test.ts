import type { Browser, Page } from 'playwright-core';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasFocus, loseNextResponse, press, summary } from '../browser/person.ts';
import { startStudio, type Studio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startMailServer } from '../support/mail.ts';
import { buildSite } from '../support/site.ts';

const NAME = '{ key: name, type: text, label: Name }';
const options = (first: string, second: string) =>
  `options: [{ value: ${first.toLowerCase()}, label: ${first}, capacity: 1 }, { value: ${second.toLowerCase()}, label: ${second}, capacity: 4 }]`;
const SLOT = `{ key: slot, type: select, label: When, required: true, ${options('Morning', 'Afternoon')} }`;
const SIMPLE = `fields: [${NAME}, ${SLOT}]`;

/** A form for each test, since each uses places up. */
const FORMS = {
  kinds: `limit: 10
fields:
  - ${NAME}
  - ${SLOT}
  - { key: extras, type: multiselect, label: Extras, ${options('Lunch', 'Tour')} }
  - key: guests
    type: repeat
    label: Guests
    fields: [{ key: room, type: select, label: Room, display: dropdown, ${options('Attic', 'Hall')} }]`,
  race: `pages: [{ fields: [${SLOT}] }, { fields: [${NAME}] }]`,
  last: `limit: 1\nfields: [${NAME}]`,
  lost: SIMPLE,
  queue: `waitlist: true\nthanks: See you there.\n${SIMPLE}`,
  tools: `agents: full\n${SIMPLE}`,
  declared: `limit: 3\n${SIMPLE}`,
  managed: `limit: 20
waitlist: true
quotas: [{ key: early, when: slot == 'morning', limit: 9 }]
fields: [${NAME}, { key: email, type: email, label: Email, unique: true }, ${SLOT}]`,
  mailed: `limit: 1
waitlist: true
receipt: { to: email }
fields: [{ key: email, type: email, label: Email }]`,
  long: `limit: 99\nfields: [${NAME}]`,
  edited: `editable: true\nfields: [${NAME}, ${SLOT.replace('capacity: 4', 'capacity: 1')}]`,
  plain: `fields: [${NAME}]`,
};

const placed = (page: Page) => page.getByRole('heading', { name: 'You have a place' }).waitFor();

const HOST_PAGE = `---
import { Survey } from 'askwell/components';
---
<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><title>Host</title></head>
  <body><main><h1>Host</h1><Survey id="kinds" /></main></body>
</html>`;

let studio: Studio;
let browser: Browser;
let smtp: Awaited<ReturnType<typeof startMailServer>>;

beforeAll(async () => {
  const surveys = Object.entries(FORMS).map(([handle, yaml]) => [
    `content/surveys/${handle}.yaml`,
    `name: Workshop\n${yaml}\n`,
  ]);
  const files = { ...Object.fromEntries(surveys), 'src/pages/host.astro': HOST_PAGE };
  smtp = await startMailServer();
  [studio, browser] = await Promise.all([
    buildSite({ name: 'places', files }).then((site) => startStudio({ site, env: smtp.env })),
    launchBrowser({ webmcp: 'flag' }),
  ]);
});

async function visit(path: string, scripts = true) {
  const page = await newPage(browser, { baseURL: studio.url, scripts });
  const errors: unknown[] = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(path, { waitUntil: 'networkidle' });
  return page;
}

const returnToTab = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

describe('with scripts on', () => {
  test('a static page asks for its counts, follows them, and drops no choice', async () => {
    const page = await visit('/host');
    await page.getByText('Places left: 10').waitFor();
    await page.getByLabel('Lunch').check();
    await studio.submit('kinds', { slot: 'morning', extras: ['lunch'], guests: [{ room: 'attic' }] });
    await returnToTab(page);
    await page.getByText('Places left: 9').waitFor();
    expect(await page.getByLabel('Morning Full').isDisabled()).toBe(true);

    await page.getByRole('button', { name: /^Add/ }).click();
    expect(await page.locator('option').allTextContents()).toEqual([
      'Choose…',
      'Attic – Full',
      'Hall – Places left: 4',
    ]);
    expect(await page.locator('option:disabled').allTextContents()).toEqual(['Attic – Full']);
    await expectAccessible(page);

    // The draft brings it back too.
    await page.reload({ waitUntil: 'networkidle' });
    const lunch = page.getByLabel('Lunch Full');
    expect([await lunch.isChecked(), await lunch.isEnabled()]).toEqual([true, true]);
    await lunch.press('Space');
    await page.keyboard.press('Space');
    expect([await lunch.isChecked(), await hasFocus(lunch)]).toEqual([false, true]);
  });

  test('the loser of the last place keeps their answers and chooses again', async () => {
    const page = await visit('/f/race');
    await page.getByLabel('Morning').check();
    await press(page, 'Next');
    await page.getByLabel('Name').fill('Second');
    await studio.submit('race', { slot: 'morning' });
    await press(page);
    await summary(page).getByText('“Morning” is full').waitFor();
    expect(await page.getByLabel('Morning Full').isChecked()).toBe(true);
    await expectAccessible(page);
    await press(page, 'Next');
    await page.getByLabel('Afternoon').check();
    expect(await page.getByLabel('Morning').isDisabled()).toBe(true);
    await press(page, 'Next');
    await press(page);
    await placed(page);
    expect((await studio.submissions('race')).map(({ answers }) => answers)).toContainEqual({
      name: 'Second',
      slot: 'afternoon',
    });
  });

  test('a form that fills up says so once, and keeps what was typed', async () => {
    const page = await visit('/f/last');
    await page.getByLabel('Name').fill('Late');
    await studio.submit('last', {});
    await returnToTab(page);
    const notice = page.getByText('all the answers that it can take');
    await notice.waitFor();
    await press(page);
    await summary(page).waitFor();
    await expect.poll(() => notice.count()).toBe(1);
    expect(await page.getByLabel('Name').inputValue()).toBe('Late');
  });

  test('someone whose reply was lost is not told that their own place is taken', async () => {
    const page = await visit('/f/lost');
    await page.getByLabel('Morning').check();
    await loseNextResponse(page);
    await press(page);
    await summary(page).waitFor();
    await returnToTab(page);
    await page.getByLabel('Morning Places left: 1').waitFor();
    await press(page, 'Try again');
    await placed(page);
    expect(await studio.submissions('lost')).toHaveLength(1);
  });

  test('someone who waits is told before and after, and the next person is told of their place', async () => {
    await studio.submit('queue', { slot: 'morning' });
    const page = await visit('/f/queue');
    await page.getByLabel('Morning Full: join the waiting list').check();
    await press(page);
    await page.getByRole('heading', { name: 'You are on the waiting list' }).waitFor();
    await page.getByText('Your position on the waiting list: 1').waitFor();
    await expectAccessible(page);
    await press(page, 'Start a new response');
    await page.getByLabel('Afternoon').check();
    await press(page);
    await placed(page);
  });
});

test('someone who edits a full form keeps their own place, with scripts on and off', async () => {
  const tools = await agent(await visit('/f/edited'));
  const { id, edit } = await tools.call('submit_form', { slot: 'morning' });
  await studio.submit('edited', { slot: 'afternoon' });
  for (const scripts of [true, false]) {
    const page = await visit(`/f/edited?_edit=${edit}`, scripts);
    expect(await page.getByLabel('Morning Your place').isChecked()).toBe(true);
    expect(await page.getByLabel('Afternoon Full').isDisabled()).toBe(true);
    await page.getByLabel('Name').fill(`Scripts ${scripts}`);
    await press(page, 'Save changes');
    await page.getByText('Your changes have been saved').first().waitFor();
    expect((await studio.store.getSubmission(id))!.answers).toEqual({
      name: `Scripts ${scripts}`,
      slot: 'morning',
    });
  }
});

describe('an agent', () => {
  test('hears what is left, cannot choose a full option, and learns the outcome', async () => {
    const tools = await agent(await visit('/f/tools'));
    await studio.submit('tools', { slot: 'morning' });
    const full = { value: 'morning', capacity: 1, left: 0, full: true, available: false };
    const open = { value: 'afternoon', capacity: 4, left: 4, full: false };
    expect((await tools.call('describe_form')).fields[1].options).toMatchObject([full, open]);
    expect((await tools.call('explain_field', { field: 'slot' })).options).toMatchObject([full, open]);

    const refusal = { success: false, errors: [{ field: 'slot', code: 'capacity', options: ['afternoon'] }] };
    expect(await tools.call('set_field_value', { field: 'slot', value: 'morning' })).toMatchObject({
      ...refusal,
      applied: false,
    });
    expect(await tools.call('submit_form', { name: 'Kept', slot: 'morning' })).toMatchObject(refusal);
    expect(await tools.call('validate_form_completeness')).toMatchObject({
      complete: false,
      invalid: [{ code: 'capacity' }],
    });
    const result = await tools.call('submit_form', { slot: 'afternoon' });
    expect(result).toEqual({ success: true, id: expect.any(String), outcome: 'complete' });
    expect((await studio.store.getSubmission(result.id))!.answers).toEqual({
      name: 'Kept',
      slot: 'afternoon',
    });
  });

  test('reads the counts in the declarative tool', async () => {
    await studio.submit('declared', { slot: 'morning' });
    const page = await visit('/f/declared', false);
    await expectAccessible(page);
    const tools = await agent(page, { declarative: true });
    const { description, inputSchema } = await tools.tool('submit_form');
    expect(description).toContain('Places left: 2');
    expect(JSON.stringify(inputSchema.properties.slot)).toContain('Afternoon Places left: 2');
    expect(await tools.call('submit_form', { slot: 'afternoon', _agent: 'true' })).toMatchObject([
      { success: true, outcome: 'complete' },
    ]);
  });
});

describe('the Places tab', () => {
  const TAB = '/studio/w/default/forms/managed/places';
  const ids: string[] = [];
  const names = (page: Page, list: string) =>
    page.locator(`#${list} .preview > :first-child dd`).allTextContents();

  beforeAll(async () => {
    for (const [at, slot] of ['morning', 'afternoon', 'morning', 'morning'].entries())
      ids.push(
        await studio.submit('managed', { name: `Sample ${at}`, email: `sample${at}@example.org`, slot }),
      );
  });

  test('an owner cancels and admits with scripts off, and is told first what will happen', async () => {
    const page = await (await studio.signIn('owner')).page(browser, { scripts: false });
    onTestFinished(() => page.close());
    await page.goto('/studio/w/default');
    await expectAccessible(page);
    await page.getByRole('link', { name: '2 of 20 places taken' }).click();
    expect(await names(page, 'in')).toEqual(['Sample 0', 'Sample 1']);
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Morning' }).click();
    expect([await names(page, 'in'), await names(page, 'waiting')]).toEqual([
      ['Sample 0'],
      ['Sample 2', 'Sample 3'],
    ]);

    await page.getByRole('link', { name: 'Cancel… (In, number 1)' }).click();
    expect(await page.locator('.confirm').textContent()).toMatch(
      /Sample 0.*No mail goes.*1 response will move up.*Sample 2/s,
    );
    await expectAccessible(page);
    await press(page, 'Cancel the response');
    await page.getByText('Cancelled the response.').waitFor();
    expect(await names(page, 'in')).toEqual(['Sample 2']);

    await page.getByRole('link', { name: /^Admit/ }).click();
    await page.getByText('past the limit of “Morning” in “When”, which is full').waitFor();
    await press(page, 'Admit past the limit');
    await page.getByText('2 of 1 · 1 over').waitFor();
    expect(await names(page, 'in')).toEqual(['Sample 2', 'Sample 3']);
  });

  test('a repeated post acts once, and a unique answer is never given twice', async () => {
    const owner = await studio.signIn('owner');
    const id = await studio.submit('managed', { email: 'twice@example.org', slot: 'afternoon' });
    const act = (deed: string, once: string) =>
      owner.post(`/studio/w/default/forms/managed/submissions/${id}/${deed}`, { once: once.repeat(64) });
    const outcome = async () => (await studio.store.getSubmission(id))!.outcome;
    await act('cancel', 'a');
    await act('admit', 'b');
    await act('cancel', 'a');
    expect(await outcome()).toBe('complete');
    await act('cancel', 'c');
    await studio.submit('managed', { email: 'twice@example.org', slot: 'afternoon' });
    expect(decodeURIComponent((await act('admit', 'd')).headers.get('set-cookie')!)).toContain(
      'must be unique',
    );
    expect(await outcome()).toBe('cancelled');
  });

  test('the mail that a question promises does go out', async () => {
    const owner = await studio.signIn('owner');
    const id = await studio.submit('mailed', { email: 'first@example.org' });
    await studio.submit('mailed', { email: 'next@example.org' });
    await Promise.all([smtp.waitFor('first@example.org'), smtp.waitFor('next@example.org')]);
    const address = `/studio/w/default/forms/mailed/submissions/${id}/cancel`;
    expect((await (await owner.fetch(address)).text()).match(/They are told by mail/g)).toHaveLength(2);
    await owner.post(address);
    expect((await smtp.waitFor('first@example.org', 2)).text).toMatch(/cancelled/i);
    expect((await smtp.waitFor('next@example.org', 2)).text).toMatch(/place/i);
  });

  test('a long list is paged, and keeps its numbers', async () => {
    for (let at = 1; at <= 52; at++) await studio.submit('long', { name: `Sample ${at}` });
    const page = await (await studio.signIn('viewer')).page(browser, { scripts: false });
    onTestFinished(() => page.close());
    await page.goto('/studio/w/default/forms/long/places');
    for (const [link, first] of [
      ['Next', 26],
      ['Next', 51],
      ['Previous', 26],
      ['Previous', 1],
    ] as const) {
      await page.getByRole('link', { name: link }).click();
      await page.locator('.roster > :first-child').getByText(`Sample ${first}`, { exact: true }).waitFor();
      expect(await page.locator('.position').first().textContent()).toBe(String(first));
    }
    expect(await page.locator('.pager a').allTextContents()).toEqual(['Next']);
  });

  test('a viewer only reads, and a form with no places has no tab', async () => {
    const viewer = await studio.signIn('viewer');
    const html = await (await viewer.fetch(TAB)).text();
    expect(html).toContain('Sample 1');
    expect(html).not.toContain('Cancel…');
    expect((await viewer.post(`/studio/w/default/forms/managed/submissions/${ids[1]}/cancel`)).status).toBe(
      403,
    );
    expect(await (await viewer.fetch('/studio/w/default/forms/plain')).text()).not.toContain('/places');
  });
});
