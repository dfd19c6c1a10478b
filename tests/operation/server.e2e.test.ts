import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test, vi } from 'vitest';
import { temporaryDirectory } from '../support/files.ts';
import { startServer, type ServerOptions, type TestServer } from '../support/server.ts';
import { connectBeside } from '../support/stored.ts';
import { operationSite, post, startPost } from './site.ts';

const MODES = ['serve', 'stock'] as const;
let site: { dir: string };
const start = (options?: ServerOptions) => startServer(site, options);
const pathOf = (server: TestServer) => server.databaseUrl.replace('file:', '');

beforeAll(async () => {
  site = await operationSite();
});

test.concurrent.each(MODES)('a stalled body gets 408, and a slow one passes (%s)', async (mode) => {
  const server = await start({ mode });
  const stalls = [
    ['note', 'application/json', 100],
    ['note', 'application/x-www-form-urlencoded', 50_000],
    ['photo', 'multipart/form-data; boundary=b', 50_000],
  ] as const;
  const stalled = await Promise.all(
    stalls.map(([form, type, length]) => startPost(server, form, type, length)),
  );
  const slow = await startPost(server, 'note', 'application/json', 12_002);
  for (let part = 0; part < 4; part++) {
    slow.socket.write(' '.repeat(3000));
    await sleep(2800);
  }
  slow.socket.write('{}');
  for (const { reply } of stalled) expect(await reply).toContain('HTTP/1.1 408');
  await server.stop();
  expect(await slow.reply).toContain('HTTP/1.1 201');
});

test.concurrent.each(MODES)('a stop finishes a request under way (%s)', async (mode) => {
  const server = await start({ mode });
  await vi.waitUntil(() => server.output.includes('The server started'), 20_000);
  const { socket, reply } = await startPost(server, 'note', 'application/json', 2);
  const stopped = server.stop();
  await vi.waitUntil(() => server.output.includes('The server is stopping'), 7000);
  socket.write('{}');
  expect(await reply).toContain('HTTP/1.1 201');
  expect((await stopped).code).toBe(0);
  expect(await server.submissions('note')).toHaveLength(1);
});

test.concurrent(
  'health follows failed writes; the log has no answer, key or address, nor the store an address',
  async () => {
    const server = await start({ env: { ASKWELL_TRUST_PROXY: 'loopback' } });
    const health = async () => (await fetch(`${server.url}/healthz`)).status;
    const headers = { 'X-Forwarded-For': '203.0.113.77', 'Idempotency-Key': 'MARK-key' };
    expect((await post(server, { note: 'MARK' }, headers)).status).toBe(201);
    await post(server, { MARK: 1 });
    await post(server, {}, { Authorization: 'Bearer MARK' });
    await fetch(`${server.url}/api/v1/f/MARK/page?key=MARK`, { method: 'POST' });

    const database = connectBeside(server.databaseUrl);
    database.exec(
      "create trigger broken before insert on submissions begin select raise(abort, 'MARK'); end",
    );
    expect((await post(server, { note: 'MARK' }, { ...headers, 'Idempotency-Key': 'MARK-2' })).status).toBe(
      503,
    );
    expect([await health(), await health()]).toEqual([503, 503]);
    database.exec('drop trigger broken');
    expect(await health()).toBe(200);
    expect(database.prepare("select id from submissions where form != 'note'").all()).toEqual([]);
    database.close();

    const { output, stderr } = await server.stop();
    expect(output).not.toMatch(/MARK|203\.0\.113/);
    const lines = stderr.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));
    expect(lines).toContainEqual(expect.objectContaining({ statuses: expect.objectContaining({ 400: 1 }) }));
    const bytes = readFileSync(pathOf(server), 'latin1');
    expect([bytes.includes('MARK'), bytes.includes('203.0.113')]).toEqual([true, false]);
  },
);

test.concurrent('a backup taken under writes restores, with its uploads', async () => {
  const server = await start({ env: { ASKWELL_RATE_LIMIT: 'off' } });
  const body = new FormData();
  body.set('scan', new File(['a scanned page'], 'scan.txt', { type: 'text/plain' }));
  expect((await fetch(`${server.url}/api/v1/f/photo/page`, { method: 'POST', body })).status).toBe(201);
  const acknowledged: string[] = [];
  const write = async () => acknowledged.push((await (await post(server, { note: 'a' })).json()).id);
  for (let count = 0; count < 20; count++) await write();
  const copy = join(temporaryDirectory(), 'copy.db');
  let isCopying = true;
  const copying = server.cli(['backup', copy]).finally(() => (isCopying = false));
  while (isCopying) await write();
  expect(await copying).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(dirname(copy))).toEqual(['copy.db', 'copy.db.uploads']);
  expect((await server.cli(['backup', pathOf(server)])).stderr).toContain('part of the live store');

  const restored = await start({ databaseUrl: `file:${copy}`, env: { ASKWELL_UPLOADS: `${copy}.uploads` } });
  const ids = (await restored.submissions('note')).map(({ id }) => id);
  expect(ids.length).toBeGreaterThan(20);
  expect(ids).toEqual(acknowledged.slice(0, ids.length));
  const [{ answers }] = (await restored.submissions('photo')) as [any];
  expect(readFileSync(join(`${copy}.uploads`, [answers.scan].flat()[0].id), 'utf8')).toBe('a scanned page');
  expect((await post(restored, {})).status).toBe(201);
});

test.concurrent('a store from a newer release is refused untouched, even after a crash', async () => {
  const server = await start();
  const database = connectBeside(server.databaseUrl);
  database.exec("insert into askwell_migrations values ('9999-future', '')");
  database.close();
  await server.stop('SIGKILL');
  const bytes = () => ['', '-wal'].map((suffix) => readFileSync(pathOf(server) + suffix, 'base64'));
  const before = bytes();
  expect(await server.cli(['serve'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('newer release'),
  });
  expect(bytes()).toEqual(before);
});

test.concurrent('an uploads folder that cannot be made stops the start', async () => {
  await expect(start({ env: { ASKWELL_UPLOADS: 'astro.config.mjs/uploads' } })).rejects.toThrow(
    'ASKWELL_UPLOADS',
  );
});
