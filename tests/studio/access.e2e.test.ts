import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { load } from 'cheerio';
import { beforeAll, describe, expect, test } from 'vitest';
import { postJson } from '../api/fixture.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { run } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { PASSWORD, sessionCookie, startStudio, type Studio, type Visitor } from './support.ts';

const SETTINGS = '/studio/w/default/settings';

let studio: Studio;
let owner: Visitor;

const tokenOf = (link: string) => new URL(link).searchParams.get('token')!;
const shown = async (response: Response) => load(await response.text())('.shown-once').text();
const signIn = (email: string, password = PASSWORD, more = {}) =>
  studio.client().post('/studio/sign-in', { email, password, ...more });
const invite = async (role = 'viewer', by = owner) =>
  tokenOf(await shown(await by.post(`${SETTINGS}/links`, { invitee: 'Someone', role })));
const joinAs = (email: string, token: string, password = PASSWORD) =>
  studio.client().post('/studio/join', { token, name: 'New', email, password });

function addPerson(email: string, ...args: string[]) {
  execFileSync(process.execPath, [CLI, 'user', 'add', email, '--password-stdin', ...args], {
    input: `\uFEFF${PASSWORD}\r\n`,
    stdio: 'pipe',
    env: { ASKWELL_DATABASE_URL: studio.databaseUrl },
  });
}

beforeAll(async () => {
  studio = await startStudio();
  owner = await studio.signIn('owner');
});

test('a first owner sets up, invites a viewer, and signs out and in, on a phone with no script', async () => {
  const fresh = await startStudio();
  await expect.poll(() => fresh.output).toContain('set-up?token=');
  const browser = await launchBrowser();
  const page = await newPage(browser, { scripts: false, viewport: PHONE, baseURL: fresh.url });
  const press = (name: string) => page.getByRole('button', { name }).click();
  async function check() {
    await page.waitForLoadState();
    await expectAccessible(page);
    await expectValidHtml(await page.content());
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  }

  await page.goto(/http\S+set-up\S+/.exec(fresh.output)![0]);
  await page.getByLabel('Your name').fill('<b>First</b>');
  await page.getByLabel('Email address').fill('First@Example.com');
  await page.getByLabel('Password').fill('short');
  await press('Create account');
  await page.getByRole('alert').getByText('10 to 128 characters').waitFor();
  await check();
  await page.getByLabel('Password').fill(PASSWORD);
  await press('Create account');
  await page.waitForURL('/studio/w/default');

  await page.goto(SETTINGS);
  await page.getByLabel('What will use the token?').fill('Laptop');
  await press('Create a token');
  await page.getByText('This is the token').waitFor();
  await page.getByLabel('Who is joining?').fill('A colleague');
  await press('Create a link to join');
  await page.getByText('Send this link').waitFor();
  await page.getByRole('main').getByText('<b>First</b>').waitFor();
  await check();
  const link = await page.locator('.shown-once').innerText();

  await page.goto('/studio/account');
  expect(await page.locator('.entries a').allInnerTexts()).toEqual(['default', 'other']);
  await check();
  await page.locator('.menu summary').click();
  await press('Sign out');
  await page.getByText('You are signed out.').waitFor();
  await page.goto(link);
  await check();
  await page.goto('/studio/w/other/settings');
  await check();
  await page.getByLabel('Email address').fill('first@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await press('Sign in');
  await page.waitForURL('/studio/w/other/settings');
}, 120_000);

describe('signing in', () => {
  test.each([
    'https://elsewhere.example/studio/',
    '//elsewhere.example/studio/',
    '/\\elsewhere.example',
    '/studio/../f/note',
  ])('does not follow next=%s', async (next) => {
    expect((await signIn(owner.email, PASSWORD, { next })).headers.get('location')).toBe('/studio');
  });

  test('stops after ten wrong passwords, even sent at once, and only for that account', async () => {
    addPerson('guessed@example.com', '--role', 'viewer');
    const guesses = await Promise.all(
      Array.from({ length: 12 }, () => signIn('guessed@example.com', 'wrong')),
    );
    expect(guesses.filter(({ status }) => status === 400)).toHaveLength(10);
    const refused = await signIn('Guessed@example.com');
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await signIn(owner.email)).status).toBe(303);
  });

  test('serves none of the library’s own routes', async () => {
    for (const path of ['/api/auth/sign-up/email', '/studio/api/auth/sign-up/email']) {
      const response = await postJson(studio.url + path, {
        name: 'x',
        email: 'x@example.com',
        password: PASSWORD,
      });
      expect(response.status).toBe(404);
    }
  });

  test('a new password ends other sessions, and signing out ends this one', async () => {
    addPerson('mover@example.com', '--role', 'viewer');
    const session = async () => studio.client(sessionCookie(await signIn(' Mover@example.com ')));
    const [here, there] = [await session(), await session()];
    const password = 'another long password';
    expect((await here.post('/studio/account', { current: 'wrong', password })).status).toBe(400);
    expect((await there.fetch('/studio/account')).status).toBe(200);
    const renewed = studio.client(
      sessionCookie(await here.post('/studio/account', { current: PASSWORD, password })),
    );
    expect((await there.fetch('/studio/account')).status).toBe(303);
    expect((await renewed.fetch('/studio/account')).status).toBe(200);
    expect((await signIn('mover@example.com')).status).toBe(400);
    await renewed.post('/studio/sign-out');
    expect((await renewed.fetch('/studio/account')).status).toBe(303);
  });
});

describe('members', () => {
  test('a link works once, and gives its role', async () => {
    const token = await invite();
    const member = studio.client(sessionCookie(await joinAs('joiner@example.com', token)));
    expect((await member.fetch(SETTINGS)).status).toBe(403);
    expect((await joinAs('second@example.com', token)).status).toBe(410);
  });

  test('an owner can do nothing to an account of another workspace', async () => {
    const other = await studio.signIn('owner', 'other');
    const token = await invite();
    expect((await joinAs(other.email, token, 'chosen by the inviter')).status).toBe(400);
    expect((await studio.client().post('/studio/new-password', { token, password: PASSWORD })).status).toBe(
      410,
    );
    expect((await owner.post(`${SETTINGS}/role`, { member: other.id, role: 'viewer' })).status).toBe(404);
    expect((await signIn(other.email)).status).toBe(303);

    await other.post('/studio/join', { token });
    expect((await other.fetch(SETTINGS)).status).toBe(403);
    await owner.post(`${SETTINGS}/remove`, { member: other.id });
    expect((await other.fetch(SETTINGS)).status).toBe(404);
    expect((await other.fetch('/studio/w/other/settings')).status).toBe(200);
  });

  test('an account made under someone else’s address is not given their workspace', async () => {
    const squatter = studio.client(sessionCookie(await joinAs('boss@example.com', await invite())));
    const { stdout } = await studio.cli(['user', 'add', 'boss@example.com', '--workspace', 'other']);
    expect(stdout).toContain('/studio/join?token=');
    expect((await squatter.fetch('/studio/w/other/settings')).status).toBe(404);
  });

  test('the last owner stays, and a former owner’s links end', async () => {
    expect((await owner.post(`${SETTINGS}/role`, { member: owner.id, role: 'viewer' })).status).toBe(409);
    expect((await owner.post(`${SETTINGS}/remove`, { member: owner.id })).status).toBe(409);
    expect((await studio.cli(['user', 'remove', owner.email])).stderr).toContain('needs an owner');

    const second = await studio.signIn('viewer');
    await owner.post(`${SETTINGS}/role`, { member: second.id, role: 'owner' });
    const token = await invite('owner', second);
    await owner.post(`${SETTINGS}/role`, { member: second.id, role: 'viewer' });
    expect((await second.post('/studio/join', { token })).status).toBe(410);
  });

  test('the CLI adds, resets and removes a person', async () => {
    const email = 'cli@example.com';
    const choose = ({ stdout }: { stdout: string }) =>
      studio.client().post('/studio/new-password', { token: tokenOf(stdout.trim()), password: PASSWORD });
    const added = await studio.cli(['user', 'add', email, '--workspace', 'Later', '--role', 'viewer']);
    expect(added.stdout).toContain(`${studio.url}/studio/new-password?token=`);
    const first = studio.client(sessionCookie(await choose(added)));
    expect((await first.fetch('/studio')).headers.get('location')).toBe('/studio/w/later');
    expect((await choose(added)).status).toBe(410);
    expect((await studio.cli(['user', 'list'])).stdout).toContain(`${email}\tcli\tlater (viewer)\n`);

    const reset = await studio.cli(['user', 'reset', email]);
    expect((await first.fetch('/studio/account')).status).toBe(303);
    expect((await signIn(email)).status).toBe(400);
    const second = studio.client(sessionCookie(await choose(reset)));
    expect((await second.fetch('/studio/account')).status).toBe(200);
    await studio.cli(['user', 'remove', email]);
    expect((await second.fetch('/studio/account')).status).toBe(303);
  });
});

describe('workspace tokens', () => {
  test('are shown once, kept as a hash, and revoked only in their own workspace', async () => {
    const { db } = studio.store;
    const token = await shown(await owner.post(`${SETTINGS}/tokens`, { name: 'Laptop' }));
    const ping = async () => {
      const headers = {
        Authorization: `Bearer ${token}`,
        'Content-Type': 'application/json',
        Accept: 'application/json, text/event-stream',
      };
      const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });
      return (await fetch(`${studio.url}/mcp`, { method: 'POST', headers, body })).status;
    };
    expect(await ping()).toBe(200);
    const row = await db.selectFrom('workspace_tokens').selectAll().executeTakeFirstOrThrow();
    const settings = await (await owner.fetch(SETTINGS)).text();
    expect(settings).toContain('last used');
    expect(settings + JSON.stringify(row)).not.toContain(token.slice(4));

    const other = await studio.signIn('owner', 'other');
    expect((await other.post('/studio/w/other/settings/revoke-token', { token: row.id })).status).toBe(404);
    expect((await owner.post(`${SETTINGS}/revoke-token`, { token: row.id })).status).toBe(303);
    expect(await ping()).toBe(401);
  });

  test('the CLI makes one before the server’s first start', async () => {
    const env = { ASKWELL_DATABASE_URL: `file:${join(temporaryDirectory(), 'new/askwell.db')}` };
    const token = (...args: string[]) => run(process.execPath, [CLI, 'token', ...args], { env });
    expect((await token('create')).stdout).toMatch(/^awt_\w{64}\n$/);
    const [id, ...rest] = (await token('list')).stdout.trim().split('\t');
    expect(rest).toEqual(['default', 'Command line', 'never used', 'read']);
    expect((await token('revoke', id!)).code).toBe(0);
    expect((await token('list')).stdout).toBe('');
    expect((await token('revoke', 'unknown')).code).toBe(1);
  });
});
