import { load } from 'cheerio';
import { afterEach, expect, test, vi } from 'vitest';
import type { Definition } from '../../src/engine/form.ts';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { define, siteOf, startApp, type TestApp } from '../parity/app.ts';
import { encode, ENCODINGS, TYPES, type Encoding } from './wire.ts';

const WHO = '  - { key: who, type: text, label: Your name }\n';
const DRINK =
  '  - { key: drink, type: select, label: Your drink, options: [{ value: t, label: Tea }, Milk] }\n';
const CV = '  - { key: cv, type: file, label: Your CV }\n';
const order = (fields: string, more = '') => define('order', `${more}\nfields:\n${fields}`);

const CHANGES: Record<string, Definition[]> = {
  'adds a required question': [
    order(`${WHO + DRINK + CV}  - { key: age, type: number, label: Age, required: true }`),
  ],
  'removes questions': [order(WHO)],
  'reorders the questions': [order(CV + DRINK + WHO)],
  'adds a calculation': [
    order(`${WHO + DRINK + CV}  - { key: n, type: calculated, label: N, value: 1 + 1 }`),
  ],
  'closes it and removes a question': [order(WHO, 'closes: 2020-01-01')],
  'asks for a key': [order(WHO + DRINK + CV, 'access: key')],
  'removes the form': [],
};

async function deploy({ services }: TestApp, definitions: Definition[]) {
  await services.store.saveVersions(definitions);
  Object.assign(services, siteOf(definitions));
}

async function send(app: TestApp, encoding: Encoding, who: string, key = 'once', name = 'order') {
  const entries = [
    ['who', who],
    ['drink', 't'],
  ] as [string, string][];
  const body =
    encoding === 'json'
      ? JSON.stringify(Object.fromEntries(entries))
      : encode(encoding, encoding === 'multipart' ? [...entries, ['cv', 'A life', 'cv.txt']] : entries);
  const headers = {
    'Content-Type': TYPES[encoding],
    'Idempotency-Key': key,
    Authorization: `Bearer ${name}`,
  };
  const response = await app.send('/api/v1/submit', { method: 'POST', body, headers });
  return { status: response.status, id: (await response.json()).id };
}

const countRows = async ({ services }: TestApp, table: 'submissions' | 'uploads') =>
  (await services.store.db.selectFrom(table).select('id').execute()).length;

afterEach(() => void vi.useRealTimers());

test.each(Object.keys(CHANGES))('a retry gets its first id after a deploy that %s', async (change) => {
  const app = await startApp([order(WHO + DRINK + CV)]);
  const firsts = await Promise.all(ENCODINGS.map((encoding) => send(app, encoding, 'A', encoding)));
  await deploy(app, CHANGES[change]!);
  for (const [index, encoding] of ENCODINGS.entries()) {
    expect(await send(app, encoding, 'A', encoding)).toEqual({ status: 200, id: firsts[index]!.id });
    expect((await send(app, encoding, 'B', encoding)).status).toBeGreaterThanOrEqual(400);
  }
  expect([await countRows(app, 'submissions'), await countRows(app, 'uploads')]).toEqual([3, 1]);
});

test('an invitation’s retry gets its first id after a deploy, and a revoked key gets none', async () => {
  const form = order(WHO + DRINK, 'access: invite');
  const app = await startApp([form]);
  const { store } = app.services;
  const { secret } = (await issueKeys(store.db, store.formIdOf(form), 'invite', ['']))[0]!;
  const { id } = await send(app, 'json', 'A', 'once', secret);
  await deploy(app, [order(DRINK + WHO, 'access: invite')]);
  expect(await send(app, 'json', 'A', 'once', secret)).toEqual({ status: 200, id });
  expect((await send(app, 'json', 'B', 'once', secret)).status).toBe(403);
  await store.db.deleteFrom('form_keys').execute();
  expect((await send(app, 'json', 'A', 'once', secret)).status).toBe(401);
});

test('a retry gets its first id after the form has changed workspace, where the key is otherwise free', async () => {
  const app = await startApp([order(WHO + DRINK + CV)]);
  const firsts = await Promise.all(ENCODINGS.map((encoding) => send(app, encoding, 'A', encoding)));
  await deploy(app, [order(WHO + DRINK + CV, 'workspace: events')]);
  for (const [index, encoding] of ENCODINGS.entries()) {
    expect(await send(app, encoding, 'A', encoding)).toEqual({ status: 200, id: firsts[index]!.id });
    expect((await send(app, encoding, 'B', encoding)).status).toBe(201);
  }
  expect(await countRows(app, 'submissions')).toBe(6);
});

test('a retry on the next day gets its first id, though today() has moved', async () => {
  const app = await startApp([
    order(`${WHO + DRINK}  - { key: day, type: calculated, label: Day, value: today() }`),
  ]);
  const { id } = await send(app, 'json', 'A');
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 86_400_000 });
  expect(await send(app, 'json', 'A')).toEqual({ status: 200, id });
});

test.each([
  [
    'with its labels',
    (version: string) => version,
    ['Your name', '<b>Zoë</b>', 'Your drink', 'Tea', 'Guests'],
  ],
  [
    'by name, where the store lacks its version',
    () => 'unknown',
    ['who', '<b>Zoë</b>', 'drink', 't', 'guests'],
  ],
])('a plain post to a form that is gone shows what was typed, %s', async (_how, declare, words) => {
  const guests =
    '  - { key: guests, type: repeat, label: Guests, fields: [{ key: story, type: textarea, label: Story }] }\n';
  const form = order(WHO + DRINK + guests + CV);
  const app = await startApp([form]);
  await deploy(app, [define('renamed', `fields:\n${WHO}`)]);
  const body = encode('multipart', [
    ['who', '<b>Zoë</b>'],
    ['drink', 't'],
    ['guests[0].story', 'One\r\nTwo'],
    ['cv', 'A life', 'cv.txt'],
    ['_step', '0'],
  ]);
  const headers = { 'Content-Type': TYPES.multipart, Accept: 'text/html' };
  const response = await app.send(`/api/v1/f/order/page?version=${declare(form.version)}`, {
    method: 'POST',
    body,
    headers,
  });
  expect(response.status).toBe(401);
  const $ = load(await response.text());
  expect($('main').text()).toMatch(/no longer takes answers.*Nothing was saved/s);
  expect(
    $('dt, dd')
      .toArray()
      .map((element) => $(element).text())
      .slice(0, 5),
  ).toEqual(words);
  expect($('textarea').text()).toBe('One\nTwo');
  expect($('form, b')).toHaveLength(0);
  expect([await countRows(app, 'submissions'), await countRows(app, 'uploads')]).toEqual([0, 0]);
});
