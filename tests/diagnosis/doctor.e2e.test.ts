import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkSecureContext, parseAddress } from '../../src/doctor/address.ts';
import { countFailures, diagnose } from '../../src/doctor/diagnose.ts';
import { formatReport } from '../../src/doctor/report.ts';
import { listFiles } from '../../scripts/library/files.mjs';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser, newPage } from '../support/browser.ts';
import { agent } from '../support/agent.ts';
import { signOriginTrialToken as sign } from '../support/origin-trial.ts';
import { freePort } from '../support/ports.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const survey = (more = '') => `name: Tea\n${more}\nfields: [{ key: note, type: text, label: Note }]\n`;
const embedding = (...ids: string[]) => `---
import { Survey } from 'askwell/components';
---
<html><head><meta charset="utf-8" /></head><body>${ids.map((id) => `<Survey id="${id}" />`).join('')}</body></html>`;

let dir: string;
let real: TestServer;
let formHtml: string;
let origin: string;
let answer: RequestListener;

/** Serves the real page with other headers, as a proxy in front of the site might. */
const proxy = createServer(async (request, response) => {
  if (!request.url!.endsWith('.js') || breaksScripts) return answer(request, response);
  const script = await fetch(real.url + request.url);
  response.writeHead(script.status, { 'content-type': 'text/javascript' }).end(await script.text());
});
let breaksScripts = false;

beforeAll(async () => {
  ({ dir } = await buildSite({
    name: 'doctor',
    config: { devToolbar: { enabled: true } },
    files: {
      'content/surveys/tea.yaml': survey('closes: 2999-01-01'),
      'content/surveys/off.yaml': survey('agents: off'),
      'content/surveys/over.yaml': survey('closes: 2020-01-01'),
      'src/pages/index.astro': embedding(),
      'src/pages/late.astro': embedding('over'),
      'src/pages/mixed.astro': embedding('tea', 'off'),
    },
  }));
  const port = await freePort();
  const env = { ASKWELL_ORIGIN_TRIAL_TOKEN: sign({ origin: `http://127.0.0.1:${port}` }) };
  real = await startServer({ dir }, { port, env });
  formHtml = await (await fetch(`${real.url}/f/tea`)).text();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
});
afterAll(() => proxy.close().closeAllConnections());

function serve(headers: Record<string, string>, edit = (html: string) => html) {
  const all = { 'content-type': 'text/html', 'origin-trial': sign({ origin }), ...headers };
  answer = (_, response) => response.writeHead(200, all).end(edit(formHtml));
}
const inHead = (tag: string) => (html: string) => html.replace('<title>', `${tag}<title>`);

async function examine(seconds = 10) {
  const diagnosis = await diagnose(new URL(origin), { seconds });
  return { failures: countFailures(diagnosis), report: formatReport(diagnosis) };
}

describe('the built server', () => {
  test.each([
    ['/f/tea', 0, /does not verify Google’s signature/],
    ['/mixed', 0, /warn {2}Forms: “off” has agents: off/],
    ['/f/off', 1, /FAIL {2}Forms: “off” has agents: off/],
    ['/f/over', 1, /FAIL {2}Forms: The form is closed/],
    ['/late', 1, /FAIL {2}Forms: “over” is closed/],
    ['/', 1, /no Askwell form/],
    ['/nothing', 1, /answered 404/],
    ['/healthz', 1, /not HTML/],
  ])('%s exits with %i', async (path, code, stdout) => {
    expect(await real.cli(['doctor', `127.0.0.1:${real.port}${path}`])).toMatchObject({
      code,
      stdout: expect.stringMatching(stdout),
      stderr: '',
    });
  });

  test('a missing token fails, unless the browser has the flag', async () => {
    serve({ 'origin-trial': '' });
    expect(await real.cli(['doctor', origin])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/token is missing.*--enable-features=WebMCP/s),
    });
    expect((await real.cli(['doctor', origin, '--with-flag'])).code).toBe(0);
  });

  test('holds nothing of the dev toolbar', () => {
    const texts = listFiles(dir, 'dist').map((path) => readFileSync(join(dir, path), 'utf8'));
    expect(texts.some((text) => text.includes('describe_form'))).toBe(true);
    expect(texts.some((text) => /Input, as JSON|__astro_dev_toolbar__/.test(text))).toBe(false);
  });
});

test('agrees with Chromium on whether a page has tools', async () => {
  const token = (claims: object) => ({ 'origin-trial': sign({ origin, ...claims }) });
  const policy = (value: string) => ({ 'permissions-policy': value });
  const csp = (value: string) => ({ 'content-security-policy': value });
  const meta = inHead(`<META HTTP-EQUIV="Origin-Trial" content="${sign({ origin })}">`);
  const nonce = (html: string) => html.replace('<script type="module"', '$& nonce="abc"');
  const cases: [RegExp, Record<string, string>, typeof meta?][] = [
    [/Found nothing/, {}],
    [/expired on 2020-01-01/, token({ expiry: new Date('2020-01-01') })],
    [/another origin/, token({ origin: 'https://example.com' })],
    [/feature Other/, token({ feature: 'Other' })],
    [/malformed/, { 'origin-trial': sign({ origin }).slice(0, -8) }],
    [/Found nothing/, { 'origin-trial': `${sign({ origin, feature: 'Other' })}, ${sign({ origin })}` }],
    [/meta tag has a current/, { 'origin-trial': '' }, meta],
    [/ignores that/, { 'origin-trial': '', ...policy('tools=()') }, meta],
    [/turns tools off/, policy('camera=(), tools=()')],
    [/unquoted/, policy(`tools=(${origin})`)],
    [/unquoted/, policy('tools=(self https://example.com)')],
    [/leaves out/, policy('tools=("https://example.com")')],
    [/allows tools/, policy(`tools=("${origin}")`)],
    [/allows tools/, policy('tools=*')],
    [/malformed/, policy("tools=('none')")],
    [/blocks .*script-src 'none'/, csp("default-src *; script-src 'none'")],
    [/blocks .*strict-dynamic/, csp("script-src 'self' 'strict-dynamic'")],
    [/Found nothing/, csp("script-src 'nonce-abc'"), nonce],
    [/Found nothing/, csp(`script-src ${origin}`)],
    [/blocks/, {}, inHead(`<meta http-equiv="content-security-policy" content="script-src https:">`)],
    [/origin keying off/, { 'origin-agent-cluster': '?0' }],
  ];
  const browser = await launchBrowser({ webmcp: 'trial' });
  for (const [expected, headers, edit] of cases) {
    serve(headers, edit);
    const { failures, report } = await examine();
    expect(report).toMatch(expected);
    const page = await newPage(browser);
    const { tools } = await agent(page);
    await page.goto(origin, { waitUntil: failures ? 'networkidle' : 'load' });
    const hasTools = async () => (await tools()).some(({ name }) => name === 'describe_form');
    await expect.poll(hasTools, { message: report }).toBe(failures === 0);
    await page.close();
  }
}, 180_000);

test.each([
  [404, /does not load: the server answered 404/],
  [200, /does not load as a module: its type is text\/html/],
])('a script that comes back as a page with status %i', async (status, expected) => {
  const headers = { 'content-type': 'text/html', 'origin-trial': sign({ origin }) };
  answer = ({ url }, response) => response.writeHead(url === '/' ? 200 : status, headers).end(formHtml);
  breaksScripts = true;
  const outcome = await examine().finally(() => (breaksScripts = false));
  expect(outcome).toEqual({ failures: 2, report: expect.stringMatching(expected) });
});

test.each<[string, RegExp, (html: string) => string]>([
  ['no script', /lacks the form’s script/, (html) => html.replace('<script type="module" src', '<script x')],
  ['broken data', /lacks the data/, (html) => html.replace('{"form"', '{"from"')],
  ['deep nesting', /nest more than 512/, () => '<div>'.repeat(500_000)],
  ['too many bytes', /limit of 5 MB/, () => 'x'.repeat(6e6)],
  ['a frame', /Add allow="tools"/, () => `<iframe src="${real.url}/f/tea"></iframe>`],
  ['control characters', /“\uFFFD\[2J”/, () => '<p data-askwell="\x1b[2J"></p>'],
])('a page with %s', async (_, expected, edit) => {
  serve({}, edit);
  expect(await examine()).toEqual({ failures: 1, report: expect.stringMatching(expected) });
});

test('judges the page where the redirects end, and gives up on a loop', async () => {
  answer = (_, response) => response.writeHead(302, { location: `${real.url}/f/tea` }).end();
  expect(await examine()).toEqual({
    failures: 0,
    report: expect.stringContaining(`Redirected (302) to ${real.url}/f/tea`),
  });
  answer = (_, response) => response.writeHead(302, { location: '/' }).end();
  expect((await examine()).report).toContain('redirects more than 10 times');
});

test('names a body that never ends, and a server that hangs up', async () => {
  answer = (_, response) => response.write('<p>');
  expect((await examine(0.2)).report).toContain('within 0.2 s');
  answer = ({ socket }) => socket.destroy();
  expect((await examine()).report).toMatch(/FAIL {2}Page: Could not fetch .*(closed|ECONNRESET)/);
});

test.each([
  [' example.com/f/x ', 'https://example.com/f/x', 'ok'],
  ['example.com:80', 'https://example.com:80/', 'ok'],
  ['localhost:4321', 'http://localhost:4321/', 'ok'],
  ['[::1]:4321', 'http://[::1]:4321/', 'ok'],
  ['HTTP://Example.com', 'http://example.com/', 'fail'],
  ['http://localhost.example.com', 'http://localhost.example.com/', 'fail'],
])('the address %s', (typed, href, level) => {
  const url = parseAddress(typed);
  expect([url.href, checkSecureContext(url)[0]!.level]).toEqual([href, level]);
});

test.each(['', '/f/tea', 'ftp://example.com', 'two words'])('"%s" is no address', (typed) => {
  expect(() => parseAddress(typed)).toThrow('is not the address of a web page');
});
