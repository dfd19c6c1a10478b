import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { beforeEach, expect, test } from 'vitest';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { folderStorage } from '../../src/store/files/folder-storage.ts';
import { define, startApp, type TestApp } from '../parity/app.ts';
import { temporaryDirectory } from '../support/files.ts';
import { encode, partHead, TYPES } from './wire.ts';

const FIELDS = `fields:
  - { key: who, type: text, label: Who, required: true }
  - { key: cv, type: file, label: CV, when: who != 'Nobody' }
  - { key: more, type: repeat, label: More, fields: [{ key: all, type: file, label: All, multiple: true, max: 50 }] }
`;
const FORMS = {
  open: define('open', FIELDS),
  closed: define('closed', `closes: 2020-01-01\n${FIELDS}`),
  full: define('full', `limit: 1\n${FIELDS}`),
  invited: define('invited', `access: invite\n${FIELDS}`),
};
const AS_PAGE = { Accept: 'text/html' };
const CV = ['cv', 'A life', 'cv.txt'] as const;

let app: TestApp;
let folder: string;
beforeEach(async () => {
  app = await startApp(Object.values(FORMS));
  folder = join(temporaryDirectory(), 'uploads');
  app.services.files = folderStorage(folder);
});

/** Files on disk, and rows in the store. */
async function kept() {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const rows = await app.services.store.db.selectFrom('uploads').select('id').execute();
  return [entries.filter((entry) => entry.isFile()).length, rows.length];
}

const send = (key: string, body: string, headers = {}) =>
  app.send(`/api/v1/f/${key}/page`, {
    method: 'POST',
    body,
    headers: { 'Content-Type': TYPES.multipart, ...headers },
  });
const apply = (key: string, who: string, headers = {}) =>
  send(key, encode('multipart', [['who', who], CV]), headers);
const upload = (key: string) =>
  app.send(`/api/v1/f/${key}/upload?field=cv&name=cv.txt`, { method: 'POST', body: 'A life' });

async function invitation() {
  const { store } = app.services;
  return (await issueKeys(store.db, store.formIdOf(FORMS.invited), 'invite', ['']))[0]!.secret;
}

test.each([
  ['the API', {}],
  ['a page', AS_PAGE],
])('a form that takes no more keeps no file from %s', async (_channel, headers) => {
  const used = await invitation();
  await Promise.all([app.postJson('full', { who: 'First' }), app.postJson(used, { who: 'First' })]);
  for (const key of ['closed', 'full', used]) expect((await apply(key, 'Late', headers)).status).toBe(403);
  expect((await apply('invited', 'Stranger', headers)).status).toBe(401);
  for (const key of ['closed', 'full', used]) expect((await upload(key)).status).toBe(403);
  expect(await kept()).toEqual([0, 0]);
});

test.each([
  ['the API', {}],
  ['a page', AS_PAGE],
])('a body that breaks after a file, or has too many, keeps none from %s', async (_channel, headers) => {
  expect(
    (await send('open', `${partHead('cv', 'cv.txt')}A life\r\n${partHead('who')}Cut`, headers)).status,
  ).toBe(400);
  const long = encode('multipart', [CV, ['who', 'a'.repeat(2 ** 20)]]);
  expect((await send('open', long, headers)).status).toBe(413);
  expect(await kept()).toEqual([0, 0]);
});

test('a post with more files than the limit keeps none', async () => {
  const files = Array.from(
    { length: 1001 },
    (_, i) => [`more[${Math.floor(i / 50)}].all`, 'a', 'a.txt'] as const,
  );
  const response = await send('open', encode('multipart', files));
  expect([response.status, (await response.json()).error]).toEqual([
    413,
    expect.stringContaining('1000 files'),
  ]);
  expect(await kept()).toEqual([0, 0]);
});

test('wrong answers keep no file, and use neither an invitation nor a key', async () => {
  const invite = await invitation();
  const key = { 'Idempotency-Key': 'once' };
  expect([(await apply(invite, '')).status, (await apply('open', '', key)).status]).toEqual([400, 400]);
  expect(await kept()).toEqual([0, 0]);
  expect([(await apply(invite, 'A')).status, (await apply('open', 'A', key)).status]).toEqual([201, 201]);
  expect(await kept()).toEqual([2, 2]);
});

test('a retry, and a file that logic hides, add nothing', async () => {
  const key = { 'Idempotency-Key': 'once' };
  const statuses = [];
  for (const who of ['A', 'A', 'B']) statuses.push((await apply('open', who, key)).status);
  statuses.push((await apply('open', 'Nobody')).status);
  expect(statuses).toEqual([201, 200, 422, 201]);
  expect(await kept()).toEqual([1, 1]);
});

test('a page that asks for a correction keeps the file that it shows', async () => {
  const $ = load(await (await apply('open', '', AS_PAGE)).text());
  const reference = String($('[name=cv]:not([type=file])').val());
  const { id } = await (await app.postJson('open', { who: 'A', cv: reference })).json();
  expect(await app.answersOf(id)).toMatchObject({ cv: { name: 'cv.txt' } });
  expect(await kept()).toEqual([1, 1]);
});

test('an upload can be taken back from its own form, until it is submitted', async () => {
  const [first, second] = [
    (await (await upload('open')).json()).file,
    (await (await upload('open')).json()).file,
  ];
  const withdraw = async (key: string, id: string) =>
    (await app.send(`/api/v1/f/${key}/upload?id=${id}`, { method: 'DELETE' })).status;
  expect((await app.postJson('open', { who: 'A', cv: first.id })).status).toBe(201);
  expect([
    await withdraw('open', first.id),
    await withdraw('full', second.id),
    await withdraw('open', 'x'),
  ]).toEqual([204, 204, 400]);
  expect(await kept()).toEqual([2, 2]);
  expect(await withdraw('open', second.id)).toBe(204);
  expect(await kept()).toEqual([1, 1]);
});
