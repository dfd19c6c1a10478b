// Release 0269797 wrote both stores in store/, through its own server and commands, over three deploys of a site
// whose last files are in site.ts. `sqlite3 .dump` and `pg_dump --inserts` made the dumps, and RECEIVER_URL
// took the place of the webhooks' origin. The same code then gave readings.json, alike on both engines but for ids
// and times: `<<7>>` there is `values[7]` of the engine's own file. Never record them again with later code.
//
// The release ran with its clock at March 2024, so all that can age has aged. What would lapse (a session, a link, a
// rotated key, an unclaimed upload and the log of a delivery) it made with its clock at 2200.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { text } from 'node:stream/consumers';
import { load } from 'cheerio';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { afterFile, temporaryDirectory, writeFiles } from '../support/files.ts';
import { HOST } from '../support/ports.ts';
import { queryOnce, startPostgres } from '../support/postgres.ts';
import { runOrThrow } from '../support/process.ts';
import { CLI, startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { connectMcp, signedInBy, signIn, studioClient, submit } from './clients.ts';
import { read, withGainedKeys } from './readings.ts';
import { RELEASED_SITE } from './site.ts';
import type Facts from './store/sqlite.json';

type Engine = 'sqlite' | 'postgres';

const OWNER = { email: 'owner@example.org', password: 'the password of the owner' };
const VIEWER = { email: 'viewer@example.org', password: 'the password of the viewer' };
const VISIT = '/w/default/forms/visit';

const recorded = (name: string) => readFileSync(join(import.meta.dirname, 'store', name), 'utf8');
const textOf = async (page: Promise<Response>) => load(await (await page).text())('main').text();

/** Takes every webhook, Slack message and mail. */
async function startReceivers() {
  const requests: { path: string; headers: Record<string, string>; body: string }[] = [];
  const mails: string[] = [];
  const http = createServer(async (request, response) => {
    const headers = request.headers as Record<string, string>;
    requests.push({ path: request.url!, headers, body: await text(request) });
    response.end();
  });
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, _session, done) => void text(stream).then((mail) => done(void mails.push(mail))),
  });
  const servers = [http.listen(0, HOST), smtp.listen(0, HOST)];
  await Promise.all(servers.map((server) => once(server, 'listening')));
  afterFile(() => servers.forEach((server) => server.close()));
  const [httpPort, smtpPort] = servers.map((server) => (server.address() as AddressInfo).port);
  return {
    url: `http://${HOST}:${httpPort}`,
    smtpUrl: `smtp://${HOST}:${smtpPort}`,
    mails,
    at: (path: string) => requests.filter((request) => request.path === path),
  };
}

/** Opens the released store with today's server. The tests that only read come first. */
export async function testReleasedStore(engine: Engine) {
  const facts: typeof Facts = JSON.parse(recorded(`${engine}.json`));
  const { ids, keys, invitations, versions } = facts;
  const [site, receiver, postgres] = await Promise.all([
    buildSite({ name: 'released', files: RELEASED_SITE }),
    startReceivers(),
    engine === 'postgres' ? startPostgres() : undefined,
  ]);
  const filled = (name: string) =>
    recorded(name)
      .replaceAll('RECEIVER_URL', receiver.url)
      .replace(/<<(\d+)>>/g, (_, index) => facts.values[index]!);
  const readings: Record<string, unknown> = JSON.parse(filled('readings.json'));

  async function restore() {
    if (postgres) {
      const url = await postgres.createDatabase();
      await queryOnce(url, filled('postgres.sql'));
      return url;
    }
    const path = join(temporaryDirectory(), 'askwell.db');
    using database = new DatabaseSync(path);
    database.exec(filled('sqlite.sql'));
    return `file:${path}`;
  }

  const uploads = temporaryDirectory();
  writeFiles(uploads, facts.files);
  const server = await startServer(site, {
    databaseUrl: await restore(),
    env: {
      ASKWELL_UPLOADS: uploads,
      ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true',
      ASKWELL_SMTP_URL: receiver.smtpUrl,
      ASKWELL_MAIL_FROM: 'forms@example.org',
    },
  });
  const { url, cli } = server;
  const viewer = await signIn(url, VIEWER);
  const owner = await signIn(url, OWNER);
  const mcp = await connectMcp(url, facts.token);
  const statusOf = async (key: string, name = 'Guest 30') => (await submit(url, key, { name })).status;

  describe('gives what the release gave', () => {
    for (const [reading, expected] of Object.entries(readings)) {
      test(reading.replace(/"id":"[^"]+"/, '"id":…'), async () => {
        expect(await read({ cli, studio: viewer, mcp }, reading)).toEqual(withGainedKeys(reading, expected));
      });
    }
  });

  test('a command reads the store before any server has opened it', async () => {
    const context = { cwd: site.dir, env: { ASKWELL_DATABASE_URL: await restore() } };
    const { stdout } = await runOrThrow(process.execPath, [CLI, 'export', 'visit'], context);
    expect(stdout.split('\n')).toEqual(readings['askwell export visit']);
  });

  test('an unchanged file keeps its version', async () => {
    const response = await fetch(`${url}/api/v1/form`, { headers: { 'X-Forma-Key': 'visit' } });
    expect(await response.json()).toMatchObject({ version: versions[2] });
  });

  test('a submission shows the labels of its version, its notes and its timeline', async () => {
    const page = await textOf(viewer.get(`${VISIT}/submissions/${ids.first}`));
    for (const shown of ['Employee', 'On the street', 'Called back <today>', 'Noted by an agent', 'Owner 1'])
      expect(page).toContain(shown);
    expect(page).toMatch(/Owner 1.*reviewed.*Called back.*resolved.*Noted by an agent/is);
  });

  test('files download', async () => {
    const files = [];
    for (const id of [ids.first, ids.withPapers]) {
      const $ = load(await (await viewer.get(`${VISIT}/submissions/${id}`)).text());
      for (const link of $('a[href*="/files/"]')) {
        const response = await viewer.get(link.attribs.href!.replace('/studio', ''));
        files.push([$(link).text(), await response.text()]);
      }
    }
    expect(files).toEqual([
      ['receipt.txt', 'A receipt'],
      ['ação.txt', 'The first paper'],
      ['two.txt', 'The second paper'],
    ]);
  });

  test('people keep their roles and workspaces, and a wrong password fails', async () => {
    expect((await owner.get('/w/default/settings')).status).toBe(200);
    expect((await viewer.get('/w/default/settings')).status).toBe(403);
    expect((await owner.get('/w/sales/forms/places')).status).toBe(404);
    await expect(signIn(url, { ...OWNER, password: VIEWER.password })).rejects.toThrow('no session');
  });

  test('a session goes on', async () => {
    expect((await studioClient(url, facts.session).get('/w/default/settings')).status).toBe(200);
  });

  test('the draft is in the editor, and can be pulled', async () => {
    const draft = `# Not yet published.\n${RELEASED_SITE['content/surveys/panel.yaml'].replace('Panel', 'Spring panel')}`;
    expect(await (await owner.get('/w/default/forms/panel/edit/download')).text()).toBe(draft);
    // `pull` overwrites only a text that the draft grew from.
    const dir = temporaryDirectory();
    writeFiles(dir, { 'panel.yaml': RELEASED_SITE['content/surveys/panel.yaml'] });
    expect(await cli(['pull', '--dir', dir])).toMatchObject({ code: 0 });
    expect(readFileSync(join(dir, 'panel.yaml'), 'utf8')).toBe(draft);
  });

  test('pending deliveries arrive signed, with the id and the body of their earlier tries', async () => {
    await expect.poll(() => receiver.at('/failing')).toHaveLength(2);
    const sent = receiver.at('/failing');
    for (const { body, headers } of sent) new Webhook(facts.secrets.failing).verify(body, headers);
    // JSON may gain keys.
    const released = (body: string) => body.replace('"sequence":0,', '').replace('"outcome":"complete",', '');
    expect(
      Object.fromEntries(sent.map(({ body, headers }) => [headers['webhook-id'], released(body)])),
    ).toEqual(facts.owed);
    await expect.poll(() => receiver.at('/slack')[0]?.body).toContain('Convidado 10');
    await expect.poll(() => receiver.mails[0]).toContain('Convidado 10');
  });

  test('nothing goes out that was delivered, or whose destination is disabled', async () => {
    expect(await textOf(owner.get('/w/default/forms/apply/delivery'))).toContain('HTTP 200');
    expect(['/applied', '/accepting', '/gone'].flatMap(receiver.at)).toEqual([]);
  });

  test('a destination signs a new submission with its old secret', async () => {
    const { id } = await submit(url, 'visit', { name: 'Guest 30', coming: false });
    await expect.poll(() => receiver.at('/accepting')).toHaveLength(1);
    const { body, headers } = receiver.at('/accepting')[0]!;
    expect(new Webhook(facts.secrets.accepting).verify(body, headers)).toMatchObject({ data: { id } });
  });

  test('a post that names an old version is judged by it', async () => {
    async function faults(answers: object, version = '') {
      const reply = await submit(url, 'visit', { name: 'Guest 31', coming: false, ...answers }, version);
      return reply.ok ? [] : reply.errors.map(({ field, code }: any) => `${field} ${code}`).sort();
    }
    const [first, second] = versions.map((version) => `version=${version}`);
    expect(await faults({ parking: 'garage', badge: 'b-2' }, first)).toEqual([]);
    expect(await faults({ age: 100, score: 9, badge: 'x' }, first)).toEqual([
      'age max',
      'badge invalid',
      'parking required',
      'score unknown',
    ]);
    const party = {
      coming: true,
      departure: '2020-01-01 10:00',
      guests: [{ guest: 'Guest 32', years: 121 }],
    };
    expect(await faults({ ...party, status: 'Gold' }, second)).toEqual([
      'departure check',
      'guests[0].years check',
      'status invalid',
    ]);
    expect(await faults({ age: 100, status: 'Gold', parking: 'garage' })).toEqual(['parking unknown']);
  });

  test('keys open their form until they lapse or are revoked', async () => {
    const statuses: Record<string, number> = {};
    for (const [name, key] of Object.entries({ ...keys, handle: 'apply' }))
      statuses[name] = await statusOf(key);
    expect(statuses).toEqual({
      active: 201,
      inGrace: 201,
      successor: 201,
      lapsed: 401,
      revoked: 401,
      handle: 401,
    });
  });

  test('an invitation works once', async () => {
    expect(await statusOf(invitations.used)).toBe(403);
    expect(await submit(url, invitations.used, { name: 'Guest 21' })).toMatchObject({
      status: 200,
      id: ids.invited,
    });
    expect(await statusOf(invitations.revoked)).toBe(401);
    expect(await statusOf(invitations.unused)).toBe(201);
    expect(await statusOf(invitations.unused, 'Guest 31')).toBe(403);
  });

  test('a retry finds the submission that the release stored', async () => {
    const retry = (name: string) => submit(url, keys.active, { name }, '', { 'Idempotency-Key': 'apply-1' });
    expect(await retry('Guest 20')).toMatchObject({ status: 200, id: ids.applied });
    expect(await retry('Guest 30')).toMatchObject({ status: 422 });
  });

  test('an upload that waited for its submission can be claimed', async () => {
    const { id } = await submit(url, keys.active, { name: 'Guest 30', cv: facts.unclaimedUpload });
    const file = await owner.get(`/w/default/forms/apply/submissions/${id}/files/${facts.unclaimedUpload}`);
    expect(await file.text()).toBe('A short CV');
  });

  test('a limit counts what the release took, spam aside', async () => {
    expect([await statusOf('places'), await statusOf('places')]).toEqual([201, 403]);
  });

  test('a link for choosing a password still works', async () => {
    const { pathname, searchParams } = new URL(facts.passwordLink, url);
    const fields = { token: searchParams.get('token')!, password: 'a new long password' };
    const joiner = signedInBy(await studioClient(url).post(pathname, fields));
    expect((await joiner.get(VISIT)).status).toBe(200);
  });
}
