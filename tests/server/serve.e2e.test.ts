import { hash } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage, type RequestOptions } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { beforeAll, expect, test } from 'vitest';
import { MAIN_SITE } from '../integration/sites.ts';
import { temporaryDirectory } from '../support/files.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite, type TestSite } from '../support/site.ts';

let site: TestSite;
let server: TestServer;

beforeAll(async () => {
  site = await buildSite(MAIN_SITE);
  server = await startServer(site, { env: { ASKWELL_ORIGIN_TRIAL_TOKEN: 'FromTheServer' } });
});

/** Unlike `fetch`, this leaves the path and the encoding as they are. */
async function raw(path: string, options: RequestOptions = {}) {
  const [response] = (await once(request(server.url, { path, ...options }).end(), 'response')) as [
    IncomingMessage,
  ];
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test('prints where the site and its forms are', async () => {
  await expect.poll(() => server.output).toContain(`${server.url}/f/open\n`);
  expect(server.output).toContain('with the key inapp');
});

test("the server's token wins over the build's, and a bad one is reported", async () => {
  for (const path of ['/f/open', '/mine'])
    expect((await raw(path)).headers['origin-trial']).toBe('FromTheServer');
  expect(server.output).toContain('token is malformed');
});

test('the policy of a form page allows its one style', async () => {
  const { headers, body } = await raw('/f/open');
  const digest = hash('sha256', load(body.toString())('style').text(), 'base64');
  expect(headers['content-security-policy']).toContain(
    `script-src 'self'; style-src 'self' 'sha256-${digest}'`,
  );
});

test('sends the best encoding that the client accepts', async () => {
  const accepting = (codings: string) => raw('/f/open', { headers: { 'accept-encoding': codings } });
  const plain = await accepting('br;q=0, gzip; q=0.0');
  expect(plain.headers).toMatchObject({
    vary: 'Accept-Encoding',
    'content-type': 'text/html; charset=utf-8',
  });
  expect(plain.headers).not.toHaveProperty('content-encoding');
  expect(brotliDecompressSync((await accepting('gzip, br;q=0.9')).body)).toEqual(plain.body);
  expect(gunzipSync((await accepting('gzip')).body)).toEqual(plain.body);
});

test('answers HEAD and revalidation, and caches only hashed files for ever', async () => {
  const { headers, body } = await raw('/f/open');
  const head = await raw('/f/open', { method: 'HEAD' });
  expect([head.headers['content-length'], head.body.length]).toEqual([String(body.length), 0]);
  expect(await raw('/f/open', { headers: { 'if-none-match': headers.etag } })).toMatchObject({
    status: 304,
    headers: { 'permissions-policy': 'tools=(self)', 'cache-control': 'no-cache' },
  });
  expect((await raw('/f/quiet', { headers: { 'if-none-match': headers.etag } })).status).toBe(200);
  const script = await raw(load(body.toString())('script[src]').attr('src')!);
  expect(script.headers['cache-control']).toContain('immutable');
});

test('streams a large file, in ranges too', async () => {
  expect((await raw('/large.bin')).body).toHaveLength(600_000);
  const part = await raw('/large.bin', { headers: { range: 'bytes=0-9' } });
  expect([part.status, part.body.length, part.headers['x-content-type-options']]).toEqual([
    206,
    10,
    'nosniff',
  ]);
});

test.each([
  ['/.well-known/security.txt', 200],
  ['/.private', 404],
  ['/_headers', 404],
  ['/%5Fheaders', 404],
  ['/../server/askwell.json', 404],
  ['/%2e%2e%2fserver/askwell.json', 404],
  ['/%E0%A4', 400],
  ['/nowhere', 404],
])('%s gives %i', async (path, status) => {
  expect((await raw(path)).status).toBe(status);
});

test.each(['/f/open', '/f/open/', '/f//open', '/f/open/index.html', '/several'])(
  'a POST to %s is refused',
  async (path) => {
    expect(await raw(path, { method: 'POST' })).toMatchObject({
      status: 405,
      headers: { allow: 'GET, HEAD' },
    });
  },
);

test('gives advice when the port is taken or nothing is built', async () => {
  expect(await server.cli(['serve'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already in use'),
  });
  expect(await server.cli(['serve', '--dir', temporaryDirectory()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('npm run build'),
  });
});

test('on SIGTERM, a submission under way is stored before the exit', async () => {
  const stopping = await startServer(site);
  const headers = { 'content-type': 'application/json', expect: '100-continue' };
  const slow = request(`${stopping.url}/api/v1/f/open/page`, { method: 'POST', headers });
  await once(slow, 'continue');
  const exit = stopping.stop();
  await expect
    .poll(() =>
      fetch(stopping.url).then(
        () => 'open',
        () => 'closed',
      ),
    )
    .toBe('closed');

  const [response] = await once(slow.end('{"note":"Late"}'), 'response');
  expect(response.resume().statusCode).toBe(201);
  expect((await exit).code).toBe(0);
  expect(await stopping.submissions('open')).toMatchObject([{ answers: { note: 'Late' } }]);
});
