import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { createRateLimit } from '../../src/intake/rate-limit.ts';
import { networkOf } from '../../src/services/limiter.ts';
import { openStore } from '../../src/store/open.ts';
import { openForTest, readAll, submission } from '../store/fixtures.ts';
import { queryOnce, startPostgres } from '../support/postgres.ts';

const postgres = await startPostgres();

const limitOn = (store, points, seconds) =>
  createRateLimit({ store, settings: { rateLimit: { points, seconds } }, log: { error() {} } });
const statusOf = (counted) =>
  counted.then(
    () => 200,
    ({ status }) => status,
  );

test.each(['fast', 'immediate'])('fails quickly after a %s stop, and recovers by itself', async (mode) => {
  const store = await openForTest(await postgres.createDatabase());
  const { id } = await store.addSubmission(submission());
  const open = await store.db.startTransaction().execute();
  await postgres.stop(mode);
  await expect(open.commit().execute()).rejects.toThrow();
  await open.rollback().execute();
  await expect(store.addSubmission(submission())).rejects.toThrow();
  await expect(store.ping()).rejects.toThrow();
  expect(await statusOf(limitOn(store, 1, 60)('192.0.2.1', 'meetup'))).toBe(503);
  await postgres.start();
  const next = await store.addSubmission(submission());
  expect((await readAll(store)).map((each) => each.id)).toEqual([id, next.id]);
});

test('an instance that freezes in a transaction loses the lock', async () => {
  const url = await postgres.createDatabase();
  const [frozen, other] = [
    await openForTest(url, { busyTimeoutMs: 1000 }),
    await openForTest(url, { busyTimeoutMs: 300 }),
  ];
  const stuck = frozen.db.transaction().execute(async () => {
    await expect(other.addSubmission(submission())).rejects.toThrow('statement timeout');
    await expect.poll(() => other.addSubmission(submission())).toMatchObject({ kind: 'stored' });
  });
  await expect(stuck).rejects.toThrow(/connection/i);
  expect(await frozen.countSubmissions('meetup')).toBe(1);
});

test('commits are durable on a server whose default is not, and reports cannot write', async () => {
  const url = await postgres.createDatabase();
  await queryOnce(url, `alter database ${new URL(url).pathname.slice(1)} set synchronous_commit = off`);
  const store = await openForTest(url);
  expect((await sql`show synchronous_commit`.execute(store.db)).rows).toEqual([{ synchronous_commit: 'on' }]);
  await expect(store.reports.deleteFrom('versions').execute()).rejects.toThrow('read-only');
});

test('two schemas hold two stores', async () => {
  const url = await postgres.createDatabase();
  await (await openForTest(url)).addSubmission(submission());
  await queryOnce(url, 'create schema other');
  const other = await openForTest(`${url}?options=-c%20search_path%3Dother`);
  expect(await other.countSubmissions('meetup')).toBe(0);
});

test('says why it cannot open, without the password', async () => {
  const { host } = new URL(postgres.url);
  const cases = [
    [`postgres://askwell:hunter2@${host}/postgres`, 'password authentication failed'],
    [`postgres://askwell@${host}/postgres?password=hunter2`, 'password authentication failed'],
    [`postgres://askwell:hunter2/x@${host}/postgres`, 'Percent-encode'],
  ];
  for (const [url, reason] of cases) {
    const error = await openStore(url).catch((failure) => failure);
    expect(error.message).toContain(reason);
    expect(inspect(error)).not.toContain('hunter2');
  }
  await expect(openStore(await postgres.createDatabase(), { create: false })).rejects.toThrow('no store yet');
  await queryOnce(postgres.url, `create database latin encoding 'LATIN1' template template0`);
  await expect(openStore(new URL('/latin', postgres.url).href)).rejects.toThrow('encoding is LATIN1');
});

test('instances share a rate limit exactly, and store no address', async () => {
  const url = await postgres.createDatabase();
  const limits = [limitOn(await openForTest(url), 25, 60), limitOn(await openForTest(url), 25, 60)];
  const statuses = await Promise.all(
    Array.from({ length: 60 }, (_, n) => statusOf(limits[n % 2](`2001:db8::${n}`, 'meetup'))),
  );
  expect(statuses.sort()).toEqual([...Array(25).fill(200), ...Array(35).fill(429)]);
  expect(await statusOf(limits[0]('2001:db8:0:1::1', 'meetup'))).toBe(200);
  expect(await statusOf(limits[0]('2001:db8::1', 'other'))).toBe(200);
  const rows = await queryOnce(url, 'select key from rate_limits');
  expect(rows).toEqual(Array(3).fill({ key: expect.stringMatching(/^[\w-]{43}$/) }));
});

test('a window ends', async () => {
  const { counters } = await openForTest(await postgres.createDatabase());
  const count = { key: 'k', points: 1, seconds: 0.05 };
  await counters.add(count);
  await sleep(80);
  expect(await counters.add(count)).toEqual({ total: 1, secondsLeft: 0.05 });
});

test('a last post holds for equal answers, until its time is over', async () => {
  const { lastPosts } = await openForTest(await postgres.createDatabase());
  const keep = (digest, attempt, seconds = 60) => lastPosts.keep('sender', { digest, attempt }, seconds);
  expect([await keep('a', '1'), await keep('a', '2'), await keep('b', '3', 0.05)]).toEqual(['1', '1', '3']);
  await sleep(80);
  expect(await lastPosts.get('sender')).toBeUndefined();
  expect(await keep('b', '4')).toBe('4');
  await lastPosts.keep('other', { digest: 'c', attempt: '5' }, 60);
  expect(await Promise.all(['other', 'nobody', 'sender', 'other'].map(lastPosts.get))).toEqual([
    { digest: 'c', attempt: '5' },
    undefined,
    { digest: 'b', attempt: '4' },
    { digest: 'c', attempt: '5' },
  ]);
});

test.each([
  ['192.0.2.1', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:DB8:0:7:1:2:3:4', '2001:db8:0:7::/64'],
  ['not:an address', 'not:an address'],
])('%s counts as %s', (address, network) => expect(networkOf(address)).toBe(network));
