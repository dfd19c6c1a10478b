import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { TOOL_SETS } from '../../src/tools/sets.ts';
import { useStage } from '../browser/stage.ts';
import { agent } from '../support/agent.ts';
import { ROOT } from '../support/process.ts';
import { hostSite, withIcon } from './site.ts';

const stage = useStage({ webmcp: 'flag' }, hostSite);

const BASIC = ['describe_form', 'submit_form'];
const FULL = [...TOOL_SETS.full.map(({ name }) => name), 'list_forms'].sort();
const POLYFILLS = ['global', 'webmcp-polyfill'];

const codeOf = (name: string) =>
  readFileSync(join(ROOT, 'node_modules/@mcp-b', name, 'dist/index.iife.js'), 'utf8');

const NAMES = 'document.modelContext.getTools().then((tools) => tools.map(({ name }) => name).sort())';

/** Notes whether a tool is ever taken back from the browser. A proxy keeps the function looking native. */
const WATCH_WITHDRAWAL = `window.wasWithdrawn = false;
  const hosts = Object.getPrototypeOf(document.modelContext);
  hosts.registerTool = new Proxy(hosts.registerTool, {
    apply(register, host, [tool, options]) {
      options.signal.addEventListener('abort', () => (window.wasWithdrawn = true));
      return register.call(host, tool, options);
    },
  })`;

interface Setting {
  isNative?: boolean;
  /** Runs before the page's scripts, as an extension's does. */
  injected?: string;
  /** How long the page's own script takes to come. */
  lateMs?: number;
}

/** The tools' script comes late, as on a real line, and the page lists its tools at `load`. */
function visit(path: string, { isNative, injected = '', lateMs = 0 }: Setting = {}) {
  return stage.visit(`/acme${path}`, {}, async (page) => {
    await page.route('**/tools.*.js', (route) => sleep(300).then(() => route.continue()));
    await page.route('**/global-last.*.js', (route) => sleep(lateMs).then(() => route.continue()));
    await withIcon(page);
    await page.addInitScript(`${isNative ? '' : 'delete Document.prototype.modelContext;'} ${injected};
      addEventListener('load', () => { window.atLoad = document.modelContext && ${NAMES}; });`);
  });
}

async function expectSubmission(page: Page, email: string) {
  const { format, result } = await page.evaluate<{ format: string; result: string }>(`(async () => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'submit_form');
    const result = await document.modelContext.executeTool(tool, JSON.stringify({ email: '${email}' }));
    return { format: tool.inputSchema.properties.email.format, result };
  })()`);
  expect(format).toBe('email');
  const { id } = JSON.parse(result);
  expect(await stage.server.submissions('mail')).toContainEqual(
    expect.objectContaining({ id, channel: 'agent', answers: { email } }),
  );
}

test.each([
  ['/f/mail', 0],
  ['/global-last', 0],
  ['/global-last', 1500],
])('the browser’s own host has the tools once %s has loaded (bridge %d ms late)', async (path, lateMs) => {
  const page = await visit(path, { isNative: true, lateMs, injected: WATCH_WITHDRAWAL });
  expect(await page.evaluate('atLoad')).toEqual(FULL);
  expect(await (await agent(page)).names()).toEqual(FULL);
  expect(await page.evaluate('wasWithdrawn')).toBe(false);
});

test.each(['global-first', 'global-last', 'polyfill-last'])(
  'a page’s own polyfill has the tools once the page has loaded (%s)',
  async (name) => {
    const page = await visit(`/${name}`);
    expect(await page.evaluate('atLoad')).toEqual(FULL);
    await expectSubmission(page, `${name}@example.com`);
  },
);

describe.each(POLYFILLS)('@mcp-b/%s on a form’s own page', (name) => {
  test('takes the declarative tool first, and has the script’s at load', async () => {
    const page = await visit('/f/mail', { injected: codeOf(name) });
    expect(await page.evaluate('atLoad')).toEqual(FULL);
    await expectSubmission(page, `early-${name}@example.com`);
  });

  test('gets the tools if it comes after the page has loaded', async () => {
    const page = await visit('/f/mail');
    await page.evaluate(codeOf(name));
    await expect.poll(() => page.evaluate(NAMES)).toEqual(FULL);
    await expectSubmission(page, `late-${name}@example.com`);
  });
});

/** The result that an extension's MCP client hears from the bridge. */
const bridged = (method: string, params = {}) => `new Promise((resolve) => {
  const id = Math.random().toString();
  addEventListener('message', ({ data }) => {
    if (data.direction === 'server-to-client' && data.payload.id === id) resolve(data.payload.result);
  });
  const payload = { jsonrpc: '2.0', id, ...${JSON.stringify({ method, params })} };
  postMessage({ channel: 'mcp-default', type: 'mcp', direction: 'client-to-server', payload });
  // The bridge drops what comes before it has connected.
  if (payload.method === 'tools/list') setTimeout(resolve, 2000, { tools: [] });
})`;
const BRIDGED = `${bridged('tools/list')}.then(({ tools }) => tools.map(({ name }) => name).sort())`;

test('a bridge that wraps the browser’s host later gets the tools, and the browser keeps them', async () => {
  const page = await visit('/', { isNative: true });
  await page.evaluate(codeOf('global'));
  // The bridge lists the browser's tools too, but can call only those that were registered through it.
  await expect
    .poll(() => page.evaluate('document.modelContext.nativeToolAbortControllers.has("submit_form")'))
    .toBe(true);
  await expect.poll(() => page.evaluate(BRIDGED)).toEqual(BASIC);
  const described = await page.evaluate(bridged('tools/call', { name: 'describe_form', arguments: {} }));
  expect(JSON.parse(described.content[0].text)).toMatchObject({ success: true });
  const result = await (await agent(page)).call('submit_form', { word: 'wrapped' });
  expect(result).toMatchObject({ success: true });
});

test('a bridge follows the client router to the next form', async () => {
  const page = await visit('/global-first');
  await expect.poll(() => page.evaluate(BRIDGED)).toEqual(FULL);
  await page.getByRole('link', { name: 'Home' }).click();
  await expect.poll(() => page.evaluate(BRIDGED)).toEqual(BASIC);
});

test('a site’s own tools reach a late polyfill, which cannot expose them to another origin', async () => {
  const page = await visit('/own-tool');
  await page.evaluate(codeOf('webmcp-polyfill'));
  await expect.poll(() => page.evaluate(NAMES)).toEqual([...FULL, 'check_stock'].sort());
});
