import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { arrivedAt, choice, holdBack, press, thanked } from '../browser/person.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { afterFile } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { funnelOf, partialsOf, study, WHOLE } from './support.ts';

const quiet = (keys: string) => study(keys).replace(/screenOut:.*?(?=pages:)/s, '');
const SURVEYS = {
  study: study('agents: full'),
  once: study('resume: true\nfunnel: true\npartials: true').replace(
    'type: hidden',
    'type: hidden, unique: true',
  ),
  plain: quiet('').replace('type: hidden', 'type: hidden, unique: true'),
  approved: study('agents: full\nconfirm: true'),
  counted: quiet('funnel: true'),
  embedded: quiet('funnel: true'),
  kept: quiet('partials: true\ndescription: Three short pages about **you and your work**.'),
};
const site = await buildSite({
  name: 'studies',
  files: {
    ...Object.fromEntries(
      Object.entries(SURVEYS).map(([handle, text]) => [
        `content/surveys/${handle}.yaml`,
        `name: Study\n${text}`,
      ]),
    ),
    'src/pages/panel/out.astro': '<html lang="en"><title>Panel</title><h1>Back at the panel</h1></html>',
    ...Object.fromEntries(
      ['once', 'plain'].map((id) => [
        `src/pages/${id}.astro`,
        `---
import { Survey } from 'askwell/components';
---
<html lang="en"><meta charset="utf-8" /><title>Host</title><main><h1>Host</h1><Survey id="${id}" /></main></html>`,
      ]),
    ),
    'src/pages/host.astro': `---
import { Survey } from 'askwell/components';
---
<html lang="en"><meta charset="utf-8" /><title>Host</title><Survey id="embedded" /></html>`,
  },
});
const [server, browser] = await Promise.all([startServer(site), launchBrowser({ webmcp: 'flag' })]);
const store = await openStore(server.databaseUrl);
afterFile(() => store.close());

const TURN = /\/turn\?/;

async function visit(path: string, scripts = true) {
  const page = await newPage(browser, { baseURL: server.url, scripts });
  await page.goto(path);
  if (scripts) await page.waitForFunction(() => (document.querySelector('.aw') as any).askwell?.start.secret);
  return page;
}

async function giveAge(page: Page, age: number) {
  await page.getByLabel('Age', { exact: true }).fill(String(age));
  await press(page, 'Next');
}

const storedFor = async (pid: string, handle = 'study') =>
  (await server.submissions(handle)).filter(({ answers }) => answers.pid === pid);

test('Next ends the form, once under a double click, and the redirect carries the id', async () => {
  const page = await visit('/f/study?pid=click');
  const scripts = await page.locator('script[src]').evaluateAll((all) => all.map((each: any) => each.src));
  const sources = await Promise.all(scripts.map(async (src) => (await fetch(src)).text()));
  expect((await page.content()) + sources.join()).not.toMatch(/screenOut|< 18|panel\/out|in the trade/);
  await page.getByLabel('Age', { exact: true }).fill('17');
  await page.getByRole('button', { name: 'Next' }).dblclick();
  await page.waitForURL('/panel/out?pid=click');
  expect(await storedFor('click')).toMatchObject([{ outcome: 'screened', answers: { age: 17 } }]);
});

test('on a slow line Next shows that it is busy, then goes on, and a late reply still ends the form', async () => {
  const page = await visit('/f/study?pid=slow');
  await giveAge(page, 30);
  await arrivedAt(page, 'Work');
  const release = await holdBack(page, TURN);
  await choice(page, 'Job', 'trade').check();
  await press(page, 'Next');
  await page.getByRole('button', { name: 'Sending…', disabled: true }).waitFor();
  await page.keyboard.press('Enter');
  await arrivedAt(page, 'Views');
  await page.getByLabel('View', { exact: true }).fill('Typed meanwhile');
  release();
  await page.getByText('Not for people in the trade, at 30.').waitFor();
  await expectAccessible(page);
  expect(await page.getByRole('button').count()).toBe(0);
  await page.goBack();
  expect(await page.locator('form').isHidden()).toBe(true);
  expect((await storedFor('slow')).map(({ answers }) => answers)).toEqual([
    { age: 30, job: 'trade', pid: 'slow' },
  ]);
});

test('Back during the wait stays back, and on a dead line the submit decides', async () => {
  const page = await visit('/f/study?pid=dead');
  await giveAge(page, 30);
  await choice(page, 'Job', 'trade').check();
  await page.route(TURN, () => undefined);
  await press(page, 'Next');
  await page.getByRole('button', { name: 'Sending…' }).waitFor();
  await page.goBack();
  await arrivedAt(page, 'You');
  await page.route(TURN, (route) => route.abort());
  await giveAge(page, 31);
  await arrivedAt(page, 'Work');
  await press(page, 'Next');
  await page.getByLabel('View', { exact: true }).fill('Not kept');
  await press(page);
  await page.getByText('Not for people in the trade, at 31.').waitFor();
  expect((await storedFor('dead')).map(({ answers }) => answers)).toEqual([
    { age: 31, job: 'trade', pid: 'dead' },
  ]);
});

test('Forward does not pass a page whose answers now screen out', async () => {
  const page = await visit('/f/study?pid=forward');
  await giveAge(page, 30);
  await arrivedAt(page, 'Work');
  await page.goBack();
  await page.getByLabel('Age', { exact: true }).fill('16');
  await page.goForward();
  await page.waitForURL('/panel/out?pid=forward');
});

test('an agent’s submit needs no later answers, and its page turn ends the form too', async () => {
  const assistant = await agent(await visit('/f/study?pid=agent'));
  const missing = await assistant.call('submit_form', { age: 30 });
  expect(missing.errors.map(({ field }) => field)).toEqual(['job', 'view']);
  const result = await assistant.call('submit_form', { job: 'trade' });
  expect(result).toMatchObject({ success: true, outcome: 'screened' });
  expect(await assistant.call('submit_form', { job: 'trade' })).toEqual(result);
  expect(await storedFor('agent')).toMatchObject([{ id: result.id, channel: 'agent' }]);

  const guide = await agent(await visit('/f/study?pid=guide'));
  await guide.call('set_field_value', { field: 'age', value: 12 });
  expect(await guide.call('navigate_to_panel', { panel: 'work' })).toMatchObject({ outcome: 'screened' });
});

test('where the person must approve, an agent’s answers stay in the page until they do', async () => {
  const page = await visit('/f/approved?pid=asked');
  const assistant = await agent(page);
  await assistant.call('set_field_value', { field: 'age', value: 30 });
  await assistant.call('set_field_value', { field: 'job', value: 'trade' });
  expect(await assistant.call('navigate_to_panel', { panel: 'last' })).toMatchObject({ panel: 'last' });
  const declined = assistant.call('submit_form');
  await press(page.getByRole('dialog'), 'Decline');
  expect(await declined).toMatchObject({ success: false });
  expect(await storedFor('asked', 'approved')).toEqual([]);
  const confirmed = assistant.call('submit_form');
  await press(page.getByRole('dialog'), 'Confirm');
  expect(await confirmed).toMatchObject({ success: true, outcome: 'screened' });
});

test.each([
  ['counted', '/f/counted'],
  ['embedded', '/host'],
])('the funnel of %s counts people once, with scripts on and off', async (handle, path) => {
  const bodies: unknown[] = [];
  const page = await visit(path);
  page.on('request', (request) => bodies.push(request.postData()));
  await page.reload();
  await giveAge(page, 30);
  await arrivedAt(page, 'Work');
  await page.goBack();
  await giveAge(page, 31);
  await page.reload();
  await page.getByRole('heading', { name: 'Work' }).waitFor();
  expect(bodies.filter(Boolean)).toEqual([]);
  await visit(path);

  const plain = await visit(path, false);
  await plain.reload();
  await giveAge(plain, 40);
  await choice(plain, 'Job', 'other').check();
  await press(plain, 'Next');
  await plain.getByLabel('View', { exact: true }).fill('Fine');
  await press(plain);
  await thanked(plain);
  await expect
    .poll(() => funnelOf(store, handle))
    .toEqual({
      views: 3,
      starts: 2,
      you: { reached: 2 },
      work: { reached: 2, left: 1 },
      last: { reached: 1, complete: 1 },
    });
});

test('partials do not hold up Next, and Start again takes them back', async () => {
  const page = await visit('/f/kept');
  await page.getByText('kept even if you do not finish').waitFor();
  await expectAccessible(page);
  const release = await holdBack(page, TURN);
  await giveAge(page, 30);
  expect(await page.getByRole('heading', { name: 'Work' }).isVisible()).toBe(true);
  release();
  await expect.poll(() => partialsOf(store, 'kept')).toMatchObject([{ page: 'work', answers: { age: 30 } }]);
  await page.reload();
  await press(page, 'Start again');
  await expect.poll(() => partialsOf(store, 'kept')).toEqual([]);
  await giveAge(page, 50);
  await expect.poll(() => partialsOf(store, 'kept')).toMatchObject([{ answers: { age: 50 } }]);
});

const NO_MORE = 'We have no further questions for you.';
const USED = 'This link has already been used';

async function finish(page: Page) {
  await giveAge(page, 30);
  await choice(page, 'Job', 'other').check();
  await press(page, 'Next');
  await page.getByLabel('View', { exact: true }).fill('Fine');
  await press(page);
}

test.each([
  ['/f/once', true],
  ['/f/once', false],
  ['/once', true],
])(
  'at %s, scripts %s: a named person stays screened out, and the next one starts afresh',
  async (path, scripts) => {
    const pid = `out${path.length}${scripts}`;
    const page = await visit(`${path}?pid=${pid}`, scripts);
    await giveAge(page, 16);
    await page.waitForURL(`/panel/out?pid=${pid}`);
    await page.goBack();
    await page.getByText(NO_MORE).waitFor();
    await page.reload();
    await page.getByText(NO_MORE).waitFor();
    if (scripts) await expectAccessible(page);
    await page.goto(`${path}?pid=${pid}&utm_source=mail`);
    await page.getByRole('link', { name: 'Continue' }).click();
    await page.waitForURL(`/panel/out?pid=${pid}`);
    expect(await storedFor(pid, 'once')).toMatchObject([{ outcome: 'screened' }]);

    await page.goto(`${path}?pid=${pid}-next`);
    await finish(page);
    await thanked(page);
  },
);

test('with scripts off, a static page keeps its link in the address, and gives no second try', async () => {
  const page = await visit('/once?pid=static', false);
  await giveAge(page, 30);
  await page.getByRole('heading', { name: 'Work' }).waitFor();
  await page.goto(page.url());
  expect(page.url()).toBe(`${server.url}/f/once?pid=static`);
  await giveAge(page, 16);
  await page.waitForURL('/panel/out?pid=static');
  await page.goto('/once?pid=static');
  await giveAge(page, 25);
  await page.getByText(NO_MORE).waitFor();
  expect(await storedFor('static', 'once')).toHaveLength(1);
});

const useUp = (handle: string, pid: string) =>
  fetch(`${server.url}/api/v1/f/${handle}/page`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ ...WHOLE, pid }),
  });

test.each(['/f/once', '/once', '/plain'])('%s says as it opens that its id was used', async (path) => {
  await useUp(path.split('/').at(-1)!, 'used');
  const page = await newPage(browser, { baseURL: server.url });
  await page.goto(`${path}?pid=used`);
  await page.getByText(USED).first().waitFor();
  await expect.poll(() => page.locator('form').isHidden()).toBe(true);
  await expectAccessible(page);
});

test('an id that is used meanwhile is refused at the next turn', async () => {
  const page = await visit('/f/once?pid=raced');
  await useUp('once', 'raced');
  await giveAge(page, 30);
  await page.getByText(USED).waitFor();
  expect(await page.locator('form').isHidden()).toBe(true);
});

test('a response whose reply was lost can be sent again after a reload, and then its link is used', async () => {
  const page = await visit('/f/once?pid=lost');
  await page.route(/\/page\?/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await finish(page);
  await page.getByText('We could not confirm').waitFor();
  await page.reload();
  await press(page);
  await thanked(page);
  expect(await storedFor('lost', 'once')).toHaveLength(1);
  await press(page, 'Start a new response');
  await page.locator('.aw-used').getByText(USED).waitFor();
});

test('a saved link ends early in a fresh browser with no error, and its first link then says the same', async () => {
  const first = await visit('/f/once?pid=saved');
  await press(first, 'Finish later');
  const page = await visit(await first.getByLabel('Your link').inputValue());
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await giveAge(page, 16);
  await page.waitForURL('/panel/out?pid=saved');
  expect(errors).toEqual([]);
  for (const each of [page, first]) {
    await each.goto('/f/once?pid=saved');
    await each.getByText(NO_MORE).waitFor();
  }
});
