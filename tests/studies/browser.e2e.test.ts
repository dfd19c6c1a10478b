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
import { funnelOf, partialsOf, study } from './support.ts';

const quiet = (keys: string) => study(keys).replace(/screenOut:.*?(?=pages:)/s, '');
const SURVEYS = {
  study: study('agents: full'),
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
