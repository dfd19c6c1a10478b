import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { signOriginTrialToken } from '../support/origin-trial.ts';
import { freePort } from '../support/ports.ts';
import { startServer } from '../support/server.ts';
import { fixtureSite } from './fixture.ts';
import { REQUIRED_ANSWERS, confirmed, fillRequired, press, storedFor, thanked } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage({ webmcp: 'flag' });

/** Puts a stand-in where the browser's own WebMCP was. */
const withHost = (owner: string, host: string) => (page: Page) =>
  page.addInitScript(
    `delete Document.prototype.modelContext; window.tools = {}; ${owner}.modelContext = ${host};`,
  );

const toolNames = (page: Page) => () => page.evaluate('Object.keys(tools).sort()');

test('a token in the header is enough, with no flag', async () => {
  const port = await freePort();
  const token = signOriginTrialToken({ origin: `http://127.0.0.1:${port}` });
  const server = await startServer(await fixtureSite(), { port, env: { ASKWELL_ORIGIN_TRIAL_TOKEN: token } });
  const page = await newPage(await launchBrowser({ webmcp: 'trial' }));
  const assistant = await agent(page);
  await page.goto(`${stage.server.url}/f/every`);
  expect(await page.evaluate('"modelContext" in document')).toBe(false);

  const response = await page.goto(`${server.url}/f/every`);
  expect(await response!.text()).not.toContain(token);
  const { id } = await confirmed(page, assistant.call('submit_form', { ...REQUIRED_ANSWERS, who: 'Trial' }));
  await thanked(page);
  expect(await storedFor(server, 'Trial')).toMatchObject([{ id, channel: 'agent' }]);
});

test('`agents: off` loads and registers no tools', async () => {
  const requested: string[] = [];
  const page = await stage.visit('/f/private', {}, (blank) =>
    blank.on('request', (request) => requested.push(request.url())),
  );
  await page.getByLabel('Private word').fill('hush');
  await press(page);
  await thanked(page);
  expect(await (await agent(page)).names()).toEqual([]);
  expect(requested.filter((url) => url.endsWith('.js'))).toHaveLength(1);
});

test('`agents: read` offers no way to submit', async () => {
  const assistant = await agent(await stage.visit('/f/readable'));
  expect(await assistant.call('describe_form')).toMatchObject({ name: 'Readable' });
  expect(await assistant.names()).not.toContain('submit_form');
});

test('the handle café works, and an accented label reaches the agent', async () => {
  const assistant = await agent(await stage.visit('/f/café'));
  expect((await assistant.tool('submit_form')).inputSchema.properties.word.description).toBe('Café word');
  const { id } = await assistant.call('submit_form', { word: 'crème' });
  expect(await stage.server.submissions('café')).toMatchObject([{ id, answers: { word: 'crème' } }]);
});

test('falls back to navigator.modelContext, whose older form takes no signal', async () => {
  const host = `{
    registerTool(tool) { if (tools[tool.name]) throw new Error('Duplicate'); tools[tool.name] = tool; },
    unregisterTool(name) { delete tools[name]; },
  }`;
  const page = await stage.visit('/b', {}, withHost('navigator', host));
  await expect.poll(toolNames(page)).toEqual(['describe_form', 'submit_form']);
  await page.getByRole('link', { name: 'To A' }).click();
  await expect.poll(() => page.evaluate('tools.submit_form?.inputSchema.required[0]')).toBe('who');
  const input = JSON.stringify({ ...REQUIRED_ANSWERS, who: 'Older' });
  await confirmed(page, page.evaluate(`tools.submit_form.execute(${input})`));
  expect(await storedFor(stage.server, 'Older')).toHaveLength(1);
  await page.getByRole('link', { name: 'To none' }).click();
  await expect.poll(toolNames(page)).toEqual([]);
});

test('a host that refuses `format` gets the schema without it', async () => {
  const host = `{ async registerTool(tool) {
    if (JSON.stringify(tool.inputSchema).includes('"format"')) throw new TypeError('format');
    tools[tool.name] = tool;
  } }`;
  const page = await stage.visit('/f/every', {}, withHost('document', host));
  await expect.poll(toolNames(page)).toEqual(['describe_form', 'submit_form']);
});

test.each(['', 'async'])('a refused registration leaves the form working (%s)', async (kind) => {
  const host = `{ ${kind} registerTool(tool) { tools[tool.name] = tool; throw new Error('Refused'); } }`;
  const page = await stage.visit('/f/every', {}, withHost('document', host));
  await expect.poll(toolNames(page)).toEqual(['describe_form', 'submit_form']);
  await fillRequired(page, 'Refused');
  await press(page);
  await thanked(page);
});
