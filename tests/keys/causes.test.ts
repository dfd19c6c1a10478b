import { describe, expect, test } from 'vitest';
import { issueKeys, renewInvite, revokeKey, rotateKey } from '../../src/accounts/form-keys.ts';
import { BUILT_IN_MESSAGES } from '../../src/i18n/built-in-messages.ts';
import { en } from '../../src/i18n/en.ts';
import { localise } from '../../src/i18n/localise.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { setKeyExpiry } from '../../src/store/form-keys.ts';
import { holdingsOf } from '../../src/store/holdings.ts';
import { define, startApp } from '../parity/app.ts';

const LANGUAGES = Object.keys(BUILT_IN_MESSAGES);
const REST = `locales: [${LANGUAGES.join()}]\nfields: [{ key: word, type: text, label: Word }]`;
const { services, send, postJson } = await startApp([
  define('keyed', `access: key\n${REST}`),
  define('panel', `access: invite\n${REST}`),
  define('open', REST),
]);
const { db } = services.store;
const issue = async (form: string) =>
  (await issueKeys(db, form, form === 'panel' ? 'invite' : 'key', ['Ann']))[0]!;

const [rotated, revoked, publicKey, working] = await Promise.all(
  ['keyed', 'keyed', 'open', 'keyed'].map(issue),
);
const [renewed, withdrawn, used, erased] = await Promise.all(['panel', 'panel', 'panel', 'panel'].map(issue));
await rotateKey(db, 'keyed', rotated!.id);
await setKeyExpiry(db, rotated!.id, '2020-01-01T00:00:00.000Z');
await revokeKey(db, 'keyed', revoked!.id);
await revokeKey(db, 'open', publicKey!.id);
await renewInvite(db, 'panel', renewed!.id);
await revokeKey(db, 'panel', withdrawn!.id);
await postJson(erased!.secret, { word: 'first' });
await deleteExpired(services, new Date(Date.now() + 60_000));
await postJson(used!.secret, { word: 'first' });

const submit = (key: string) =>
  send('/api/v1/submit', {
    method: 'POST',
    headers: { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json' },
    body: '{"word":"second"}',
  });

describe.each([
  [
    'a rotated key',
    'keyed',
    rotated!.secret,
    401,
    'rotated, and stopped working at 2020-01-01',
    'linkReplaced',
  ],
  ['a revoked key', 'keyed', revoked!.secret, 401, 'key was revoked', 'linkRevoked'],
  ['a key cut short', 'keyed', working!.secret.slice(0, -3), 401, 'copied whole', 'linkUnknown'],
  ['a replaced invitation', 'panel', renewed!.secret, 401, 'invitation was replaced', 'linkReplaced'],
  ['a revoked invitation', 'panel', withdrawn!.secret, 401, 'invitation was revoked', 'linkRevoked'],
  ['a used invitation', 'panel', used!.secret, 403, 'has been used', 'inviteUsed'],
  ['an invitation whose answers were deleted', 'panel', erased!.secret, 401, 'has been used', 'inviteUsed'],
] as const)('%s', (_name, form, secret, status, cause, notice) => {
  test('gets its cause and the way on in the API', async () => {
    const response = await submit(secret);
    const { detail } = (await response.json()) as { detail: string };
    expect(response.status).toBe(status);
    expect(detail).toContain(cause);
    expect(detail).toContain('ask the form’s owner');
  });

  test.each(LANGUAGES)('and on the page, in %s', async (locale) => {
    const words = BUILT_IN_MESSAGES[locale]![notice]!;
    if (locale !== 'en') expect(words).not.toBe(en[notice]);
    const at = (path: string) => `/api/v1/f/${form}/${path}?locale=${locale}&_key=${secret}`;
    expect(await (await send(at('status'))).json()).toMatchObject({ open: false, closed: words });
    const body = new URLSearchParams({ word: 'typed with care' });
    const plain = await send(at('page'), { method: 'POST', body, headers: { Accept: 'text/html' } });
    const html = await plain.text();
    expect(plain.status).toBe(status);
    expect(html).toContain(words);
    expect(html).toContain('typed with care');
  });
});

test('a public form refuses its revoked key too, and a token is told from a key', async () => {
  expect(await (await submit(publicKey!.secret)).json()).toMatchObject({
    status: 401,
    detail: expect.stringContaining('revoked'),
  });
  expect(await (await submit('awt_0123')).text()).toContain('workspace token');
  expect(await (await send(`/api/v1/f/panel/status?_key=${working!.secret}`)).json()).toMatchObject({
    closed: en.linkUnknown,
  });
});

test('nothing refused was stored, and what has ended is neither counted nor named', async () => {
  expect(await holdingsOf(db, 'panel')).toMatchObject({ submission: 1, invitation: 2 });
  expect(await holdingsOf(db, 'open')).toMatchObject({ submission: 0, key: 0 });
  expect(await services.store.countSubmissions('keyed')).toBe(0);
  const ended = await db.selectFrom('form_keys').select('label').where('ended_by', 'is not', null).execute();
  expect(new Set(ended.map(({ label }) => label))).toEqual(new Set(['']));
});

test('a language that is not built in keeps its author’s words', () => {
  const form = define(
    'own',
    'locales: [nl]\nmessages: { notInvited: Geen toegang }\nfields: [{ key: a, type: text, label: A }]',
  );
  expect(localise(form).messages.linkRevoked).toBe('Geen toegang');
});
