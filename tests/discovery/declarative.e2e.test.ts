import type { Browser, Page } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { SITE } from './site.ts';

let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([
    buildSite(SITE).then(startServer),
    launchBrowser({ webmcp: 'flag' }),
  ]);
});

async function visit(
  path: string,
  { scripts = false, prepare = (_: Page): unknown => 0, origin = server.url } = {},
) {
  const page = await newPage(browser, { scripts });
  onTestFinished(() => page.close());
  const tools = await agent(page, { declarative: true });
  await prepare(page);
  await page.goto(`${origin}/x${path}`, { waitUntil: scripts ? 'commit' : 'load' });
  /** The one JSON-LD block of the page that the call lands on. */
  async function submit(input: object, name = 'submit_form') {
    const blocks = await tools.call(name, input);
    expect(blocks).toHaveLength(1);
    return blocks[0];
  }
  const schema = async () => (await tools.tool('submit_form')).inputSchema;
  return { page, tools, submit, schema };
}

const stored = async (handle: string, id: string) =>
  (await server.submissions(handle)).find((submission) => submission.id === id);

const TRIP = { who: 'Ada', stay: 'false', email: 'ada@example.org' };

test('the schema describes each question, and has nothing that is hidden, locked or carried', async () => {
  const { properties, required } = await (await visit('/f/trip/')).schema();
  const described = Object.entries<any>(properties).map(([name, { description }]) => [name, description]);
  expect(Object.fromEntries(described)).toEqual({
    who: 'Your name',
    stay: 'Staying over?',
    nights: 'Nights (if stay)',
    email: 'Your email',
    town: 'Your town (optional)',
    diet: 'Your diet',
    extra: 'Extras',
    'rate.Food': 'Rate: Food',
    'rate.Venue': 'Rate: Venue',
    'order[0]': 'Best first: Place 1',
    'order[1]': 'Best first: Place 2',
    _agent: expect.any(String),
    _add: expect.stringContaining('guests'),
  });
  expect(required).toEqual(['who', 'stay', 'email']);
});

test.for(['source', 'badge', 'tier', '_step'])('a call that writes %s fails', async (name) => {
  const { tools } = await visit('/f/trip/');
  const { response } = await tools.start('submit_form', { ...TRIP, [name]: 'b' });
  expect(await response).toMatchObject({ status: 'Error', errorText: expect.stringContaining(name) });
});

test('one call completes every page, and its answers win over the link’s', async () => {
  // The static page, which knows nothing of the link.
  const prepare = (page: Page) =>
    page.route(/\/f\/trip\/\?/, async (route) =>
      route.fulfill({ response: await route.fetch({ url: `${server.url}/x/f/trip/` }) }),
    );
  const { submit } = await visit('/f/trip/?source=poster&town=Bath&email=link@example.org', { prepare });
  const outcome = await submit({ ...TRIP, diet: ['Vegan'], 'rate.Food': 'Good', _agent: 'true' });
  expect(outcome).toMatchObject({ success: true, actionStatus: 'CompletedActionStatus' });
  expect(await stored('trip', outcome.id)).toMatchObject({
    channel: 'agent',
    answers: {
      ...TRIP,
      stay: false,
      source: 'poster',
      town: 'Bath',
      diet: ['Vegan'],
      rate: { Food: 'Good' },
    },
  });
});

test('the errors of every page come at once, and the next call only corrects them', async () => {
  const { submit } = await visit('/f/trip/');
  expect(await submit({ who: 'Bo', stay: 'true', nights: '0', email: 'bo' })).toMatchObject({
    success: false,
    code: 'invalid',
    errors: [
      { field: 'nights', code: 'min', message: 'Enter 1 or more for “Nights”' },
      { field: 'email', code: 'invalid', message: expect.stringContaining('Your email') },
    ],
    next: { tool: 'submit_form', page: 1, pages: 3, needsPerson: false },
  });
  const { id } = await submit({ nights: 2, email: 'bo@example.org' });
  expect(await stored('trip', id)).toMatchObject({ channel: 'agent', answers: { who: 'Bo', nights: 2 } });
});

test('an agent adds an instance, up to the limit', async () => {
  const { submit, schema } = await visit('/f/trip/');
  expect((await submit({ ...TRIP, _add: 'gusts' })).errors).toMatchObject([
    { field: '_add', code: 'unknown' },
  ]);
  expect(await submit({ _add: 'guests' })).toMatchObject({
    code: 'incomplete',
    actionStatus: 'ActiveActionStatus',
  });
  expect(Object.keys((await schema()).properties).filter((name) => /^_|guests/.test(name))).toEqual([
    'guests[0].name',
    '_agent',
  ]);
  const { id } = await submit({ 'guests[0].name': 'Cy' });
  expect((await stored('trip', id))!.answers.guests).toEqual([{ name: 'Cy' }]);
});

test('a person’s own post is not an agent’s', async () => {
  const { page } = await visit('/f/café/');
  await page.getByLabel('Your note').fill('Mine');
  await page.keyboard.press('Enter');
  await page.waitForURL(/\/x\/f\/[^/]+\/thanks\/$/);
  const mine = (await server.submissions('café')).filter(({ answers }) => answers.note === 'Mine');
  expect(mine).toMatchObject([{ channel: 'page' }]);
});

test('with confirm, the call waits for the person’s click', async () => {
  const { page, tools } = await visit('/f/careful/');
  const { response } = await tools.start('submit_form', { note: 'Checked', _agent: 'true' });
  await expect.poll(() => page.getByLabel('Your note').inputValue()).toBe('Checked');
  expect(await server.submissions('careful')).toEqual([]);
  await page.getByRole('button', { name: 'Submit' }).click();
  const [{ id }] = (await response).output;
  expect(await stored('careful', id)).toMatchObject({ channel: 'agent', answers: { note: 'Checked' } });
});

test('only the person ticks a consent, and an agent cannot change a page that they have passed', async () => {
  const { page, tools, schema } = await visit('/f/signed/');
  const refused = async (input: object) => (await (await tools.start('submit_form', input)).response).status;
  expect(Object.keys((await schema()).properties)).toEqual(['note', 'town', '_agent']);
  expect(await refused({ terms: true })).toBe('Error');

  const { response } = await tools.start('submit_form', { note: 'Hi', town: 'Bath', _agent: 'true' });
  await expect.poll(() => page.getByLabel('Your note').inputValue()).toBe('Hi');
  await page.getByRole('button', { name: 'Next' }).click();
  expect((await response).output).toMatchObject([
    { success: false, code: 'incomplete', next: { page: 2, pages: 2, needsPerson: true } },
  ]);
  expect(Object.keys((await schema()).properties)).toEqual(['town', '_agent']);
  expect(await refused({ note: 'Swapped' })).toBe('Error');
  expect(await page.getByLabel('I accept').isChecked()).toBe(false);
  await expectValidHtml(await page.content());

  await page.getByLabel('I accept').check();
  await page.getByRole('button', { name: 'Submit' }).click();
  await page.waitForURL(/thanks/);
  expect(await server.submissions('signed')).toMatchObject([
    { channel: 'agent', answers: { note: 'Hi', town: 'Bath', terms: true } },
  ]);
});

test.for(['quiet', 'readable'])('%s has no declarative tool', async (handle) => {
  const { page, tools } = await visit(`/f/${handle}/`);
  expect(await page.content()).not.toMatch(/toolname|toolparamdescription|_agent/);
  expect(await tools.names()).toEqual([]);
});

test('embedded forms have a tool each', async () => {
  const { tools, submit } = await visit('/several/');
  await expect
    .poll(tools.names)
    .toEqual([expect.stringMatching(/^submit_form\.cafe\.\w+$/), 'submit_form.tea', 'submit_form.tea.2']);
  const { id } = await submit({ note: 'Second' }, 'submit_form.tea.2');
  expect((await stored('tea', id))!.answers).toEqual({ note: 'Second' });
});

test('an ending that redirects gives the agent its id, and then takes the person there', async () => {
  const { page, submit } = await visit('/f/away/');
  const outcome = await submit({ note: 'a b' });
  expect(outcome).toMatchObject({
    success: true,
    id: expect.any(String),
    redirect: '/x/several/?said=a%20b',
  });
  await page.waitForURL(server.url + outcome.redirect);
});

test('a form that has filled, or is gone, says that it is closed', async () => {
  const { submit } = await visit('/f/once/');
  await fetch(`${server.url}/x/api/v1/f/once/page/`, {
    method: 'POST',
    body: new URLSearchParams({ note: 'First' }),
  });
  expect(await submit({ note: 'Late' })).toMatchObject({ success: false, code: 'closed' });

  const prepare = (page: Page) =>
    page.route(/\/x\/f\/tea\/$/, async (route) =>
      route.fulfill({
        contentType: 'text/html',
        body: (await (await route.fetch()).text()).replaceAll('f/tea/page', 'f/removed/page'),
      }),
    );
  const gone = await visit('/f/tea/', { prepare });
  expect(await gone.submit({ note: 'Late' })).toMatchObject({ success: false, code: 'closed' });
});

test('a refusal says when to try again', async () => {
  const limited = await startServer(await buildSite(SITE), { env: { ASKWELL_RATE_LIMIT: '1/600' } });
  const { submit } = await visit('/f/tea/', { origin: limited.url });
  expect((await submit({})).code).toBe('invalid');
  expect(await submit({ note: 'Again' })).toMatchObject({ code: 'refused', retryAfter: expect.any(Number) });
  await limited.stop();
});

test.for([
  ['/f/tea/', ['describe_form', 'submit_form']],
  ['/several/', ['describe_form', 'list_forms', 'submit_form']],
] as const)('with scripts on, the island’s tools replace those of %s', async ([path, names]) => {
  const { tools } = await visit(path, { scripts: true });
  await vi.waitFor(async () => expect(await tools.names()).toEqual(names), 15_000);
  expect((await tools.tools()).filter((tool) => tool.backendNodeId)).toEqual([]);
});

test.for([
  ['before the island', 0],
  ['between the island and its tools', 1],
] as const)('a call %s gets its true result, though they load during the post', async ([note, loaded]) => {
  const scripts = Promise.withResolvers();
  let asked = 0;
  const prepare = async (page: Page) => {
    await page.route(/\.js$/, async (route) => {
      if (asked++ >= loaded) await scripts.promise;
      await route.continue();
    });
    await page.route(/\/page\/\?/, async (route) => {
      scripts.resolve(true);
      await new Promise((resolve) => setTimeout(resolve, 1000));
      await route.continue();
    });
  };
  const { submit } = await visit('/f/tea/', { scripts: true, prepare });
  await expect.poll(() => asked).toBeGreaterThan(loaded);
  const { id } = await submit({ note, _agent: 'true' });
  const same = (await server.submissions('tea')).filter(({ answers }) => answers.note === note);
  expect(same).toMatchObject([{ id, channel: 'agent' }]);
});
