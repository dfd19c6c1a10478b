/** A definition's files through publishes, deploys, pulls and moves, on real servers and both databases. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { clearUnusedFiles } from '../../src/editing/files/clear.ts';
import { shelfOf } from '../../src/editing/files/shelf.ts';
import { listDrafts } from '../../src/store/drafts.ts';
import { openStore } from '../../src/store/open.ts';
import { readContent } from '../../src/store/referred/contents.ts';
import { digestOf } from '../../src/syntax/referred-files.ts';
import { liveVersion, untilLive } from '../publishing/support.ts';
import { afterFile, temporaryDirectory, writeFiles, type Files } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { bytesAt, pathOf, pictured, png } from './support.ts';

const TEXT = pictured('pets/cat.png');
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

const siteWith = (shade: number) =>
  buildSite({
    name: 'files',
    files: { 'content/surveys/pets.yaml': TEXT, 'content/surveys/pets/cat.png': png(shade) },
  });

function folderWith(files: Files) {
  const folder = temporaryDirectory();
  writeFiles(folder, files);
  return folder;
}

async function publishWith(servers: TestServer[], shade: number, text = TEXT) {
  const folder = folderWith({ 'pets.yaml': text, 'pets/cat.png': png(shade) });
  const { code, stdout, output } = await servers[0]!.cli(['publish', join(folder, 'pets.yaml')]);
  expect(code, output).toBe(0);
  await untilLive(servers, 'pets', stdout.trim());
  return stdout.trim();
}

/** The picture that the live page shows. */
async function shown({ url }: TestServer) {
  const html = await (await fetch(`${url}/f/pets`)).text();
  return bytesAt(url + /<img[^>]* src="?([^" >]+)/.exec(html)![1]!);
}

describe.each(['SQLite', 'PostgreSQL'])('on %s', (engine) => {
  test('a picture belongs to its version, through a publish, a rollback, a pull and deploys', async () => {
    const databaseUrl =
      engine === 'SQLite'
        ? `file:${join(temporaryDirectory(), 'askwell.db')}`
        : await (await startPostgres()).createDatabase();
    const start = async (shade: number, mode?: 'stock') => {
      const server = await startServer(await siteWith(shade), { databaseUrl, mode });
      await fetch(`${server.url}/healthz`);
      return server;
    };
    const servers = [await start(1), await start(1, 'stock')];
    const first = servers[0]!;
    const built = String(await liveVersion(first, 'pets'));

    // Only the picture differs from the deployed form.
    const published = await publishWith(servers, 2);
    expect(published).not.toBe(built);
    for (const server of servers) expect(await shown(server)).toEqual(png(2));

    const folder = folderWith({ 'pets.yaml': TEXT, 'pets/cat.png': png(50) });
    const local = () => readFileSync(join(folder, 'pets/cat.png'));
    const pull = (...flags: string[]) => first.cli(['pull', '--dir', folder, ...flags]);
    expect(await pull()).toMatchObject({
      code: 1,
      output: expect.stringContaining('cat.png has changes that'),
    });
    expect(local()).toEqual(png(50));
    expect((await pull('--force')).stdout).toContain(
      'cat.png in place of a file that had changes of its own',
    );
    expect(local()).toEqual(png(2));

    // A rollback to the deployed form undoes that pull.
    await first.cli(['rollback', 'pets', built]);
    await untilLive(servers, 'pets', built);
    expect((await pull()).stdout).toContain('cat.png in place of an earlier version’s file');
    expect(local()).toEqual(png(1));
    await first.cli(['rollback', 'pets', published]);
    await Promise.all(servers.map((server) => server.stop()));

    const unchanged = await start(1);
    expect(await liveVersion(unchanged, 'pets')).toBe(published);
    await unchanged.stop();

    const changed = await start(3);
    expect(await shown(changed)).toEqual(png(3));
    expect(changed.output).toContain(
      'a list or picture that its file refers to has changed. Its text is kept in the history',
    );
    const store = await openStore(databaseUrl);
    afterFile(() => store.close());
    expect(await listDrafts(store.db)).toEqual([]);

    await clearUnusedFiles(store.db, Date.now() + YEAR_MS);
    for (const shade of [1, 2]) expect(await bytesAt(changed.url + pathOf(png(shade)))).toEqual(png(shade));
  });
});

test('a deploy of what was pulled changes nothing, and a backup and a move keep the files', async () => {
  const server = await startServer(await siteWith(1));
  const published = await publishWith([server], 3);
  const folder = folderWith({ 'pets.yaml': TEXT });
  expect((await server.cli(['pull', '--dir', folder])).code).toBe(0);
  expect(readFileSync(join(folder, 'pets/cat.png'))).toEqual(png(3));
  await server.stop();

  const next = await startServer(await siteWith(3), { databaseUrl: server.databaseUrl });
  expect(await liveVersion(next, 'pets')).toBe(published);
  expect(next.output).not.toContain('no longer live');
  expect((await next.cli(['pull', '--dir', folder])).output).toContain('nothing published is left to pull');

  const backup = join(temporaryDirectory(), 'copy.db');
  expect((await next.cli(['backup', backup])).code).toBe(0);
  const copy = await openStore(`file:${backup}`);
  afterFile(() => copy.close());
  expect(Buffer.from((await readContent(copy.db, digestOf(png(1))))!)).toEqual(png(1));

  expect((await next.cli(['seed', 'pets', '--count', '3'])).code).toBe(0);
  const moved = await next.cli(['move', 'pets', '--to', 'zoo']);
  expect(moved.code, moved.output).toBe(0);
  const store = await openStore(next.databaseUrl);
  afterFile(() => store.close());
  const { digests } = await shelfOf(store.db, { workspace: 'zoo', handle: 'pets' });
  expect([...digests.keys()]).toEqual(['pets/cat.png']);
  expect((await shelfOf(store.db, { workspace: 'farm', handle: 'pets' })).digests.size).toBe(0);
});

test('a missing file stops a publish, and a pull writes nothing outside the site', async () => {
  const server = await startServer(await siteWith(1));
  const root = folderWith({ 'package.json': '{}', 'a/b/pets.yaml': pictured('../../cat.png') });
  const publish = () => server.cli(['publish', join(root, 'a/b/pets.yaml')]);
  expect(await publish()).toMatchObject({
    code: 1,
    output: expect.stringContaining('`../../cat.png` is not there'),
  });
  writeFiles(root, { 'cat.png': png(4) });
  expect((await publish()).code).toBe(0);

  const shallow = folderWith({ 'site/package.json': '{}', 'site/forms/pets.yaml': TEXT });
  const pulled = await server.cli(['pull', '--dir', join(shallow, 'site/forms'), '--force']);
  expect(pulled).toMatchObject({ code: 1, output: expect.stringContaining('is outside the site') });
  expect(existsSync(join(shallow, 'cat.png'))).toBe(false);
  expect(readFileSync(join(shallow, 'site/forms/pets.yaml'), 'utf8')).toBe(TEXT);
});
