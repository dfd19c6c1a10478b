import { beforeAll, describe, expect, test } from 'vitest';
import type { Route } from '../../src/studio/route.ts';
import { ROUTES } from '../../src/studio/routes.ts';
import { postRaw, TYPES } from '../faults/wire.ts';
import { launchBrowser } from '../support/browser.ts';
import { startStudio, type Studio, type Visitor } from './support.ts';

const KIB = 1024;
/** By the end of a path. Every other route, also one added later, must keep to 16 KiB. */
const ROOMIER = Object.entries({
  '/edit': 8192 * KIB,
  '/check': 8192 * KIB,
  '/sync': 8192 * KIB,
  '/live': 8192 * KIB,
  '/preview/ending': 8192 * KIB,
  '/list-columns': 8192 * KIB,
  '/preview/options': 8192 * KIB,
  '/drafts/:handle': 8192 * KIB,
  '/access/invites': 4096 * KIB,
  '/access/mail/pasted': 4096 * KIB,
  '/access/mail/send': 64 * KIB,
  '/access/remind': 64 * KIB,
  '/settings/forms': 64 * KIB,
  '/settings/links': 64 * KIB,
  '/summary/links': 64 * KIB,
  '/tools/write': 4096 * KIB,
  '/notes': 256 * KIB,
  '/tools/read': 64 * KIB,
  '/tools/open': 64 * KIB,
});
const POSTS = ROUTES.filter(({ method }) => method === 'POST');
const LIST_TOOLS = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}';

let studio: Studio;
let owner: Visitor;
let params: Record<string, string>;

beforeAll(async () => {
  studio = await startStudio();
  owner = await studio.signIn('owner');
  params = { workspace: 'default', form: 'note', submission: await studio.submit('note', { note: 'Hello' }) };
});

const pathOf = ({ path }: Route) =>
  `/studio${path.replace(/:(\w+)/g, (_all, name) => params[name] ?? 'other')}`;
const limitOf = ({ path }: Route) => ROOMIER.find(([end]) => path.endsWith(end))?.[1] ?? 16 * KIB;

/** Announces a body of this length, and sends only its first byte. */
function announce(path: string, length: number, header = `Cookie: ${owner.cookie}`) {
  const headers = [`Origin: ${studio.url}`, `Content-Type: ${TYPES.urlencoded}`, `Content-Length: ${length}`];
  return postRaw(studio.port, path, [...headers, header], (socket) => socket.write('a'));
}

const post = (who: Pick<Visitor, 'fetch'>, path: string, body: BodyInit, type = TYPES.urlencoded) =>
  who.fetch(path, { method: 'POST', body, headers: { 'Content-Type': type }, duplex: 'half' } as RequestInit);

test('every route refuses a body past its limit without waiting for it', async () => {
  for (const route of POSTS) expect(await announce(pathOf(route), limitOf(route) + 1), route.path).toBe(413);
});

test('without a session, no route waits for a large body', async () => {
  for (const route of POSTS) {
    const status = await announce(pathOf(route), 16 * KIB + 1, 'Cookie: none=1');
    expect(status, route.path).toBe(route.level === 'public' ? 413 : 303);
  }
});

test('a stalled body gets 408 on every route, and on /mcp', async () => {
  const bearer = `Authorization: Bearer ${await studio.token()}`;
  const statuses = await Promise.all([
    ...POSTS.map((route) => announce(pathOf(route), limitOf(route))),
    announce('/mcp', 100, bearer),
    announce('/mcp', 64 * KIB, bearer),
  ]);
  expect(statuses).toEqual(statuses.map(() => 408));
});

test('the sign-in page does not multiply what it was sent', async () => {
  const signIn = (body: BodyInit) => post(studio.client(), '/studio/sign-in', body);
  expect((await signIn(new Blob(['next=', 'a'.repeat(100_000)]).stream())).status).toBe(413);
  expect((await signIn(`next=${'"'.repeat(16_000)}`)).status).toBe(413);
  expect((await signIn('a&'.repeat(8000))).status).toBe(413);
  const largest = await signIn(`next=${'"'.repeat(5400)}`);
  expect(largest.status).toBe(400);
  expect((await largest.text()).length).toBeLessThan(36 * KIB);
  const raw = [`Origin: ${studio.url}`, 'Content-Length: 0'];
  expect(await postRaw(studio.port, `/studio/sign-in?next=${'"'.repeat(15_000)}`, raw, () => {})).toBe(414);
});

test('a tool’s call is bounded in values too, and marks in its texts are not counted', async () => {
  const call = (input: unknown) =>
    post(owner, '/studio/w/default/tools/read', JSON.stringify({ tool: 'list_forms', input }), TYPES.json);
  const refused = await call(Array(2000).fill({}));
  expect([refused.status, (await refused.json()).error]).toEqual([
    413,
    expect.stringContaining('1,000 values'),
  ]);
  expect((await call({ offset: '\\",[{'.repeat(2000) })).status).toBe(200);
});

test('the longest note is taken in any script, and a person who sends far more is told what fits', async () => {
  const path = `/studio/w/default/forms/note/submissions/${params.submission}`;
  expect((await owner.post(`${path}/notes`, { note: '語'.repeat(10_000) })).status).toBe(303);
  const page = await owner.page(await launchBrowser());
  await page.goto(path);
  const typed = 'word '.repeat(60_000);
  await page.fill('[name=note]', typed);
  await page.getByRole('button', { name: 'Add note' }).click();
  await page.getByText('over the limit of 256 KiB. Go back, and shorten the note').waitFor();
  await page.goBack();
  await expect.poll(async () => (await page.inputValue('[name=note]')).length).toBe(typed.length);
});

test('the names of built-in properties are ordinary text, as a key or as a value', async () => {
  const keys = 'field value locale sheet page id kind role extension intent state format handle name'.split(
    ' ',
  );
  const routes = ROUTES.filter(({ path }) => path !== '/sign-out');
  for (const name of ['__proto__', 'constructor']) {
    const fields = new URLSearchParams([
      ...keys.map((key) => [key, name]),
      ...[name, `${name}[when]`, `${name}.when`].map((key) => [key, '0']),
      ['source', 'name: A\nfields: [{ key: a, type: text, label: A }]'],
    ]);
    const input = `{"form":"note","field":"${name}","${name}":{"when":0}}`;
    for (const route of routes) {
      const path = `${pathOf(route)}?${fields}`;
      const response = await (route.method === 'GET'
        ? owner.fetch(path)
        : route.path.includes('/tools/')
          ? post(owner, path, `{"tool":"${name}","${name}":{"when":0},"input":${input}}`, TYPES.json)
          : post(owner, path, fields));
      expect(response.status, `${route.method} ${route.path}`).toBeLessThan(500);
      await response.arrayBuffer();
    }
  }
  const id = await studio.submit('note', { note: 'Whole' });
  expect((await studio.store.getSubmission(id))!.answers).toEqual({ note: 'Whole' });
});

describe('the Origin of a call to /mcp', () => {
  async function call(server: Studio, ...headers: string[]) {
    const always = [
      `Authorization: Bearer ${await server.token()}`,
      'Accept: application/json, text/event-stream',
      `Content-Type: ${TYPES.json}`,
      `Content-Length: ${LIST_TOOLS.length}`,
    ];
    return postRaw(server.port, '/mcp', [...always, ...headers], (socket) => socket.write(LIST_TOOLS));
  }

  test('may be absent or the server’s own, and nothing else', async () => {
    expect([await call(studio), await call(studio, `Origin: ${studio.url}`)]).toEqual([200, 200]);
    for (const origin of ['https://elsewhere.example', 'http://127.0.0.1:1', 'null'])
      expect(await call(studio, `Origin: ${origin}`), origin).toBe(403);
    const tokenless = await fetch(`${studio.url}/mcp`, { headers: { Origin: 'https://elsewhere.example' } });
    expect(tokenless.status).toBe(403);
  });

  test('is not believed for a name that anyone could point at the server', async () => {
    const proxied = await startStudio({ env: { ASKWELL_TRUST_PROXY: 'true' } });
    const host = 'X-Forwarded-Host: forms.example';
    expect(await call(proxied, host, 'Origin: http://forms.example')).toBe(403);
    expect(await call(proxied, host, 'Origin: https://forms.example')).toBe(200);
  });

  test('must be the public address, where one is set', async () => {
    const named = await startStudio({ env: { ASKWELL_PUBLIC_URL: 'http://forms.example' } });
    expect(await call(named, 'Origin: http://forms.example')).toBe(200);
    expect(await call(named, `Origin: ${named.url}`)).toBe(403);
  });
});
