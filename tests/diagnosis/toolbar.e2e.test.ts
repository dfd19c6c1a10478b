import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { draftSite } from '../support/site.ts';

const survey = (more = '') =>
  `name: Tea\n${more}\nfields: [{ key: note, type: text, label: Note, required: true }]\n`;
const routed = (ids: string[], next: string) => `---
import { ClientRouter } from 'astro:transitions';
import { Survey } from 'askwell/components';
---
<html><head><meta charset="utf-8" /><ClientRouter /></head>
<body><a href="/${next}">Onward</a>${ids.map((id) => `<Survey id="${id}" />`).join('')}</body></html>`;

const OPTIONS = `export default () => ({
  onRequestApproval: ({ name, args }) => {
    (window.asked ??= []).push(name);
    return args.note !== 'refuse';
  },
  additionalTools: [
    { name: 'greet', description: 'Says <b>hello</b>.', execute: ({ who }) => ({ text: 'Hello ' + who }) },
    {
      name: 'wait',
      description: 'Never ends.',
      execute: (_, { signal }) => new Promise(() => (signal.onabort = () => (window.aborted = true))),
    },
  ],
});`;

const BASIC = ['describe_form', 'submit_form'];

async function startDev(files: Record<string, string>, options = {}) {
  const all = { 'content/surveys/tea.yaml': survey(), ...files };
  const config = { devToolbar: { enabled: true } };
  return startServer(await draftSite({ name: 'toolbar', files: all, options, config }), { mode: 'dev' });
}

async function openPanel(page: Page, url: string) {
  // The dev server compiles the page, and the toolbar, at the first request.
  await page.goto(url, { timeout: 45_000 });
  // Astro ignores a click on an app that has not started yet.
  await page.locator('h1', { hasText: 'Agent tools' }).waitFor({ state: 'attached', timeout: 45_000 });
  await page.locator('button[data-app-id=askwell]').dispatchEvent('click');
  await page.getByRole('heading', { name: 'Agent tools' }).waitFor();
}

const names = async (page: Page) => (await page.locator('.tool > summary code').allTextContents()).sort();

async function call(page: Page, name: string, input: string) {
  const card = page.locator('.tool', { has: page.locator(`code:text-is("${name}")`) });
  if ((await card.getAttribute('open')) === null) await card.locator('summary').first().click();
  await card.getByLabel('Input, as JSON').fill(input);
  await card.getByRole('button', { name: 'Call' }).click();
  return {
    card,
    status: () => card.getByRole('status').textContent(),
    result: () => card.locator('.result').textContent(),
  };
}

let server: TestServer;
let page: Page;

beforeAll(async () => {
  server = await startDev({
    'content/surveys/asks.yaml': survey('confirm: true'),
    'src/pages/a.astro': routed(['tea', 'asks'], 'b'),
    'src/pages/b.astro': routed([], 'a'),
  });
  page = await newPage(await launchBrowser());
});

test('lists and calls the tools of Askwell’s own page, in a browser without WebMCP', async () => {
  await openPanel(page, `${server.url}/f/tea`);
  expect(await page.evaluate('"modelContext" in document')).toBe(false);
  await expect.poll(() => names(page)).toEqual(BASIC);

  const { card, status, result } = await call(page, 'submit_form', '{note:');
  expect(await card.textContent()).toMatch(/consequentialHint.*"required": \[\s+"note"/s);
  await expect.poll(status).toMatch(/^The input is not a JSON object/);
  await call(page, 'submit_form', '{}');
  await expect.poll(status).toBe('Failed');
  expect(await result()).toContain('"code": "required"');
  await call(page, 'submit_form', '{"note": "Oolong"}');
  await expect.poll(status).toBe('Succeeded');
  expect(await server.submissions('tea')).toMatchObject([
    { id: JSON.parse((await result())!).id, channel: 'agent', answers: { note: 'Oolong' } },
  ]);
});

test('follows client-side navigation and a form that leaves', async () => {
  const several = [...BASIC, 'list_forms'].sort();
  await openPanel(page, `${server.url}/a`);
  await page.evaluate('window.sameDocument = true');
  for (const expected of [several, []]) {
    await expect.poll(() => names(page)).toEqual(expected);
    await page.getByText('Onward').click();
  }
  await expect.poll(() => names(page)).toEqual(several);
  expect(await page.evaluate('window.sameDocument')).toBe(true);

  await page.locator('[data-askwell=tea]').evaluate((form) => form.remove());
  await expect.poll(() => names(page)).toEqual(BASIC);
  const { result } = await call(page, 'submit_form', '{"note": "Mint"}');
  await page.getByRole('button', { name: 'Confirm', exact: true }).click();
  await expect.poll(result).toContain('"success": true');
  await server.stop();
});

test('shows a site’s own tools and asks its approval hook once, with or without WebMCP', async () => {
  const own = await startDev({ 'src/tools.js': OPTIONS }, { webmcp: './src/tools.js' });
  const native = await newPage(await launchBrowser({ webmcp: 'flag' }));
  const { tools } = await agent(native);
  const all = [...BASIC, 'greet', 'wait'].sort();
  for (const tab of [page, native]) {
    await openPanel(tab, `${own.url}/f/tea`);
    await expect.poll(() => names(tab)).toEqual(all);
    const greet = await call(tab, 'greet', '{"who": "you"}');
    await expect.poll(greet.result).toContain('Hello you');
    expect(await greet.card.textContent()).toContain('<b>hello</b>');
    await expect
      .poll((await call(tab, 'submit_form', '{"note": "refuse"}')).result)
      .toContain('did not approve');
    await expect.poll((await call(tab, 'submit_form', '{"note": "Fine"}')).status).toBe('Succeeded');
    expect(await tab.evaluate('window.asked')).toEqual(['submit_form', 'submit_form']);

    const { card, status } = await call(tab, 'wait', '');
    await card.getByRole('button', { name: 'Cancel' }).click();
    await expect.poll(status).toBe('Cancelled');
    expect(await tab.evaluate('window.aborted')).toBe(true);
  }
  expect((await tools()).map(({ name }) => name).sort()).toEqual(all);
  expect(await own.submissions('tea')).toHaveLength(2);
}, 120_000);
