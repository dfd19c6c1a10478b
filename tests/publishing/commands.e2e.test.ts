import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { studioSite } from '../studio/support.ts';
import { temporaryDirectory } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { liveVersion, post, published, publishText, untilLive } from './support.ts';

const FIRST = `\uFEFF# Kept as it is.\r\nname: Lunch\r\nfields:\r\n  - { key: dish, type: select, label: "Which dish?", options: [Soup, Salad] }\r\n`;
const SECOND = FIRST.replace('Which dish?', 'What will you have?');
const HARMFUL = SECOND.replace('Soup', 'Stew');

const site = await studioSite();
const postgres = await startPostgres();

describe.each(['SQLite', 'PostgreSQL'])('on %s', async (engine) => {
  const first = await startServer(site, {
    databaseUrl: engine === 'SQLite' ? undefined : await postgres.createDatabase(),
  });
  const { databaseUrl } = first;
  const second = await startServer(site, { databaseUrl, mode: 'stock' });
  const servers = [first, second];
  const versions: string[] = [];

  test('a new handle is a whole form on every instance, and only its version is printed', async () => {
    const { stdout } = await publishText(first, 'lunch.yaml', FIRST);
    versions.push(readDefinition(FIRST, 'lunch.yaml').definition!.version);
    expect(stdout).toBe(`${versions[0]}\n`);
    await untilLive(servers, 'lunch', versions[0]!);
    for (const server of servers) {
      const text = async (path: string) => (await fetch(server.url + path)).text();
      const page = await text('/f/lunch');
      expect(page).toContain('Which dish?');
      expect((await fetch(server.url + /src="([^"]+form\.[^"]+)"/.exec(page)![1])).status).toBe(200);
      expect(await text('/f/lunch/thanks')).toContain('Lunch');
      expect(await text('/llms.txt')).toContain('[Lunch](/f/lunch)');
      expect(await text('/api/v1/openapi.json')).toContain('/api/v1/f/lunch/page');
      expect((await post(server, 'lunch', { dish: 'Soup' })).status).toBe(201);
    }
  });

  test('an edit that harms stored answers needs --force, once', async () => {
    versions.push(await published(servers, 'lunch.yaml', SECOND));
    const refused = await publishText(first, 'lunch.yaml', HARMFUL);
    expect([refused.code, refused.stdout]).toEqual([1, '']);
    expect(refused.stderr).toMatch(
      /lunch\.yaml:4:\d+: error: the option `Soup` of `dish` became `Stew`[^]*--force/,
    );
    expect(await liveVersion(first, 'lunch')).toBe(versions[1]);
    versions.push(await published(servers, 'lunch.yaml', HARMFUL, '--force'));
    versions.push(await published(servers, 'lunch.yaml', HARMFUL.replace('Lunch', 'Dinner')));
  });

  test('a rollback reaches every instance, and pull writes that text byte for byte', async () => {
    expect((await first.cli(['rollback', 'lunch', versions[0]!])).stdout).toBe(`${versions[0]}\n`);
    await untilLive(servers, 'lunch', versions[0]!);
    const listed = JSON.parse((await first.cli(['versions', 'lunch', '--json'])).stdout);
    expect(listed.map(({ version }) => version)).toEqual([0, 3, 2, 1].map((index) => versions[index]));
    expect(listed[0]).toEqual({
      version: versions[0],
      at: expect.stringMatching(/^\d{4}-.*Z$/),
      from: 'cli',
      by: expect.any(String),
      submissions: 2,
      live: true,
    });
    const dir = temporaryDirectory();
    expect((await first.cli(['pull', '--dir', dir])).code).toBe(0);
    expect(readdirSync(dir)).toEqual(['lunch.yaml']);
    expect(readFileSync(join(dir, 'lunch.yaml'), 'utf8')).toBe(FIRST);
  });

  test('a closed form refuses with 403 everywhere, and all of it outlives a restart', async () => {
    await first.cli(['close', 'note']);
    await second.stop();
    const restarted = await startServer(site, { databaseUrl });
    for (const server of [first, restarted]) {
      await expect.poll(async () => (await post(server, 'note', {})).status).toBe(403);
      expect(await (await fetch(`${server.url}/f/note`)).text()).toContain('This form has closed');
    }
    expect(await liveVersion(restarted, 'lunch')).toBe(versions[0]);
    await first.cli(['open', 'note']);
    await expect.poll(async () => (await post(restarted, 'note', {})).status).toBe(201);
  });
});

describe('what is refused', async () => {
  const server = await startServer(site);
  const built = await liveVersion(server, 'note');

  test.each([
    [
      'every fault, with its place',
      'note.yaml',
      'name: Note\nfields:\n  - { key: a, type: txet, label: A }\n  - { key: b, type: text, label: B, requird: true }\n',
      /note\.yaml:3:21: error[^]*note\.yaml:4:37: error[^]*2 errors/,
    ],
    [
      'a failing test',
      'note.yaml',
      'name: Note\nfields: [{ key: note, type: text, label: A }]\ntests: [{ answers: {}, hidden: [note] }]\n',
      /note\.yaml:3:\d+: error: the test 1 fails/,
    ],
    [
      'another workspace’s handle',
      'private.yaml',
      'name: Mine\nfields: [{ key: a, type: text, label: A }]\n',
      /belongs to another workspace/,
    ],
    [
      'a handle in other letter case',
      'NOTE.yaml',
      'name: Mine\nfields: [{ key: a, type: text, label: A }]\n',
      /only in letter case/,
    ],
    [
      'a name that a build passes over',
      '_note.yaml',
      'name: Mine\nfields: [{ key: a, type: text, label: A }]\n',
      /passes over/,
    ],
  ])('%s, even with --force', async (_, file, text, message) => {
    const { code, stdout, stderr } = await publishText(server, file, text, '--force');
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(message);
    expect(JSON.parse((await server.cli(['versions', 'note', '--json'])).stdout)).toMatchObject([
      { version: built, from: 'file', live: true },
    ]);
  });

  test('a version that the form never had', async () => {
    expect((await server.cli(['rollback', 'note', 'abc'])).stderr).toContain('npx askwell versions note');
  });
});
