import { expect, test } from 'vitest';
import { createApp } from '../../src/http/app.ts';
import { patienceAfter, PATIENCE_MS } from '../../src/http/body/pace.ts';
import { createLog } from '../../src/errors/log.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { readSettings, unknownSettings } from '../../src/config/settings.ts';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';

const field = (key: string) => `fields: [{ key: ${key}, type: text, label: Say }]`;
const paged = define('paged', `pages:\n  - ${field('one')}\n  - ${field('two')}\n`);
const single = define('single', `limit: 1\n${field('one')}\n`);

test('spam is answered as a success, takes no place, and has its thanks page', async () => {
  const app = await startApp([single]);
  const spam = await app.postJson('single', { one: 'a', _website: 'Ohio' });
  const honest = await app.postJson('single', { one: 'b', _website: ' ' });
  expect([spam.status, [...spam.headers]]).toEqual([honest.status, [...honest.headers]]);
  for (const [response, status] of [
    [spam, 'spam'],
    [honest, 'new'],
  ] as const) {
    const { id, ...rest } = await response.json();
    expect(rest).toEqual({ ok: true, outcome: 'complete' });
    expect((await app.services.store.getSubmission(id))?.status).toBe(status);
    expect((await app.send(`/api/v1/f/single/thanks?id=${id}`)).status).toBe(200);
  }
});

test('a filled trap survives the steps of plain posts', async () => {
  const app = await startApp([paged]);
  const first = plainPage(app, app.staticPage(paged));
  first.$('input[name=_website]').attr('value', 'Ohio');
  const second = plainPage(app, await (await first.press()).text());
  expect((await second.press()).status).toBe(303);
  expect(await app.services.store.db.selectFrom('submissions').select('status').execute()).toEqual([
    { status: 'spam' },
  ]);
});

test('page turns past the limit keep the answers, until refusals pass it too', async () => {
  const { services } = await startApp([paged]);
  const app = createApp({ ...services, settings: readSettings({ ASKWELL_RATE_LIMIT: '10/600' }) });
  async function turn(address = '192.0.2.1') {
    const init = {
      method: 'POST',
      body: new URLSearchParams('one=mine&_step=0'),
      headers: { Accept: 'text/html' },
    };
    const response = await app.fetch(new Request('http://localhost/api/v1/f/paged/page', init), { address });
    return `${response.status} ${(await response.text()).includes('value="mine"')}`;
  }
  for (let count = 0; count < 400; count++) expect(await turn()).toBe(count < 200 ? '200 true' : '429 true');
  expect(await turn()).toBe('429 false');
  expect(await turn('192.0.2.2')).toBe('200 true');
});

test('a slow link keeps its patience, and a trickle loses it', () => {
  expect(patienceAfter(PATIENCE_MS, 5000, 1400)).toBe(PATIENCE_MS);
  expect(patienceAfter(patienceAfter(PATIENCE_MS, 6000, 1), 6000, 1)).toBeLessThan(0);
});

test('retention deletes what is old, over several batches, and keeps the counts right', async () => {
  const { services, postJson } = await startApp([paged]);
  const { store } = services;
  await Promise.all(Array.from({ length: 260 }, () => postJson('paged', {})));
  await store.db
    .updateTable('submissions')
    .set({ submitted_at: '2020-01-01T00:00:00.000Z' })
    .where('seq', '>', 10)
    .execute();
  await deleteExpired(services, new Date('2021-01-01'));
  expect(await store.countSubmissions('paged')).toBe(10);
  expect(await store.db.selectFrom('submissions').select('id').execute()).toHaveLength(10);
});

test('an error is logged without the values that it quotes, and repeats are left out', () => {
  const lines: string[] = [];
  const log = createLog('warn', { write: (line) => lines.push(line) });
  const cause = Object.assign(new Error('bad value "MARK"\n    at MARK'), { code: '22P02', detail: 'MARK' });
  log.info('Below the level');
  log.error({ err: 'MARK' }, 'Thrown text');
  for (let count = 0; count < 100; count++) log.error({ err: new SyntaxError('MARK', { cause }) }, 'Failed');
  expect(lines).toHaveLength(21);
  expect(lines.join('')).not.toContain('MARK');
  expect(JSON.parse(lines[1]!).err).toMatchObject({ type: 'SyntaxError', cause: { code: '22P02' } });
  expect(lines[1]).toContain('abuse.test.ts');
});

test.each([
  ['ASKWELL_RETENTION_DAYS', '0'],
  ['ASKWELL_RETENTION_DAYS', '30d'],
  ['ASKWELL_LOG_LEVEL', 'loud'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
});

test('an unknown variable is named with the nearest setting, and without its value', () => {
  expect(
    unknownSettings({ ASKWELL_RETENTION: 'MARK', ASKWELL_MAIL_FROM: '', ASKWELL_ZZZ: '', PATH: '' }),
  ).toEqual([
    'ASKWELL_RETENTION is not a setting, and is ignored. Did you mean ASKWELL_RETENTION_DAYS?',
    'ASKWELL_ZZZ is not a setting, and is ignored.',
  ]);
});
