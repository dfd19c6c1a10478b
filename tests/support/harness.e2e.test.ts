import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Browser } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from './accessibility.ts';
import { agent } from './agent.ts';
import { launchBrowser, newPage } from './browser.ts';
import { afterFile } from './files.ts';
import { expectValidHtml } from './html.ts';
import { signOriginTrialToken } from './origin-trial.ts';
import { freePort } from './ports.ts';

const documentWith = (body: string) =>
  `<!DOCTYPE html><html lang="en"><head><title>Test</title></head><body><main><h1>Test</h1>${body}</main></body></html>`;

const PAGES: Record<string, string> = {
  '/good': documentWith('<label for="a">Name</label><input id="a" type="text">'),
  '/bad': documentWith('<input type="text"><p style="color:#eee">Faint</p>'),
  '/tools': documentWith(`<script>
    window.registration = new AbortController();
    const register = (name, execute) => document.modelContext?.registerTool(
      { name, description: name, inputSchema: { type: 'object' }, execute }, { signal: registration.signal });
    register('echo', async (input) => ({ got: input }));
    register('wait', (input, { signal }) => new Promise(() => {
      document.title = 'waiting';
      signal.onabort = () => { document.title = 'aborted'; };
    }));
  </script>`),
};

let origin: string;
let browser: Browser;

/** The query gives the response's headers. */
const address = (path: string, headers = {}) => `${origin}${path}?${new URLSearchParams(headers)}`;

beforeAll(async () => {
  const port = await freePort();
  origin = `http://127.0.0.1:${port}`;
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, origin);
    response.writeHead(200, { 'content-type': 'text/html', ...Object.fromEntries(searchParams) });
    response.end(PAGES[pathname]);
  }).listen(port, '127.0.0.1');
  afterFile(() => server.close());
  await once(server, 'listening');
  browser = await launchBrowser({ webmcp: 'flag' });
});

describe('agent', () => {
  test('lists and calls tools, and sees them go', async () => {
    const page = await newPage(browser);
    const assistant = await agent(page);
    await page.goto(address('/tools'));
    expect(await assistant.call('echo', { list: [1, 'a'] })).toEqual({ got: { list: [1, 'a'] } });
    await expect.poll(assistant.names).toEqual(['echo', 'wait']);

    await page.goto(address('/good'));
    expect(await assistant.names()).toEqual([]);

    await page.goBack();
    await assistant.tool('wait');
    await page.evaluate('registration.abort()');
    await expect.poll(assistant.names).toEqual([]);
  });

  test('cancels a call, also when attached after the page loaded', async () => {
    const page = await newPage(browser);
    await page.goto(address('/tools'));
    const call = await (await agent(page)).start('wait');
    await expect.poll(() => page.title()).toBe('waiting');
    await call.cancel();
    expect((await call.response).status).toBe('Canceled');
    await expect.poll(() => page.title()).toBe('aborted');
  });

  test('gets tools from a signed token alone, and not from an expired one', async () => {
    const page = await newPage(await launchBrowser({ webmcp: 'trial' }));
    const assistant = await agent(page);
    await page.goto(address('/tools', { 'origin-trial': signOriginTrialToken({ origin, expiry: 1 }) }));
    expect(await page.evaluate('"modelContext" in document')).toBe(false);
    await page.goto(address('/tools', { 'origin-trial': signOriginTrialToken({ origin }) }));
    expect(await assistant.call('echo', { a: 1 })).toEqual({ got: { a: 1 } });
  });
});

test.each([true, false])('expectAccessible works under a strict CSP (scripts: %s)', async (scripts) => {
  const page = await newPage(browser, { scripts });
  const strict = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'" };
  await page.goto(address('/good', strict));
  await expectAccessible(page);
  await page.goto(address('/bad', strict));
  await expect(expectAccessible(page)).rejects.toThrow(/color-contrast at p[^]*label at input/);
});

test('expectValidHtml names what is wrong', async () => {
  await expectValidHtml(PAGES['/good']!);
  await expect(expectValidHtml(PAGES['/bad']!)).rejects.toThrow('input-missing-label');
  await expect(expectValidHtml(documentWith('<ul><p>a</p></ul>'))).rejects.toThrow('permitted-content');
});
