import { once } from 'node:events';
import { request } from 'node:http';
import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { createLink } from '../../src/store/accounts/links.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import {
  addPerson,
  alone,
  cookiesIn,
  formOn,
  mails,
  NEW_PASSWORD,
  one,
  owner,
  rows,
  sendThrice,
  two,
  W,
} from './administration.ts';
import { PASSWORD, sessionCookie, type Studio } from './support.ts';

describe('a repeated post acts once', () => {
  test.each([
    ['forms/panel/access', '/invites', { labels: 'Ann, Bo, Cy' }, 'form_keys', 3],
    ['forms/keyed/access', '/keys', { label: 'Kiosk' }, 'form_keys', 1],
    ['forms/rival/delivery', '', { kind: 'webhook', target: `${alone.url}/hook` }, 'destinations', 1],
    ['settings', '/links', { invitee: 'Ann', role: 'viewer' }, 'account_links', 1],
    ['settings', '/tokens', { name: 'Laptop' }, 'workspace_tokens', 1],
  ])('%s%s, and only its maker’s browser sees the secret', async (tab, path, typed, table, made) => {
    const action = `${W}/${tab}${path}`;
    const before = (await rows(table)).length;
    const reply = await sendThrice(action, { ...(await formOn(`${W}/${tab}`, action)), ...typed });
    expect(await rows(table)).toHaveLength(before + made);

    const shownTo = async (...cookies: unknown[]) =>
      (await one.client(cookies.join('; ')).fetch(reply.headers.get('location')!)).text();
    const shown = load(await shownTo(owner.cookie, ...cookiesIn(reply)))('.shown-once')
      .first()
      .text();
    const secret = /[\w+/]{40,}=?$/.exec(shown)![0];
    expect(await shownTo(owner.cookie)).not.toContain(secret);
    const colleague = await addPerson(one, `colleague${before}.${table}@example.org`);
    expect(await shownTo(colleague, ...cookiesIn(reply))).not.toContain(secret);
    const sealed = (await one.store.db.selectFrom('sealed_values').selectAll().execute()).map(
      (row) => `${row.sealed} ${Buffer.from(row.sealed ?? '', 'base64').toString()}`,
    );
    expect(sealed.join()).not.toContain(secret);
  });

  test('rotating, also from a second tab, and revoking', async () => {
    const access = `${W}/forms/rival/access`;
    await owner.post(`${access}/keys`, { label: 'Rotated' });
    const keys = () =>
      one.store.db.selectFrom('form_keys').select('id').where('form', '=', 'rival').execute();
    const { id } = (await keys())[0]!;
    const ask = (verb: string) => formOn(`${access}/${verb}?id=${id}`, `${access}/${verb}`);
    const [first, second] = [await ask('rotate'), await ask('rotate')];
    await sendThrice(`${access}/rotate`, first);
    await sendThrice(`${access}/rotate`, second);
    expect(await keys()).toHaveLength(2);
    await sendThrice(`${access}/revoke`, await ask('revoke'));
    expect((await owner.fetch(`${access}/revoke?id=${id}`)).status).toBe(303);
  });

  test('a form that was refused or changed can be sent again', async () => {
    const action = `${W}/settings/tokens`;
    const fields = await formOn(`${W}/settings`, action);
    const before = (await rows('workspace_tokens')).length;
    const statuses = [];
    for (const name of ['', '', 'One', 'Other'])
      statuses.push((await owner.post(action, { ...fields, name })).status);
    expect(statuses).toEqual([400, 400, 303, 303]);
    expect(await rows('workspace_tokens')).toHaveLength(before + 2);
  });

  test('making an account, changing its password and leaving, though each ends what admitted it', async () => {
    const token = await createLink(one.store.db, 'join', { workspace: 'default', role: 'owner' });
    const join = `/studio/join?token=${token}`;
    const account = { name: 'Twice', email: 'twice@example.org', password: PASSWORD };
    let cookie = sessionCookie(
      await sendThrice('/studio/join', { ...(await formOn(join, '/studio/join', '')), ...account }, ''),
    )!;
    expect((await one.client(cookie).fetch(join)).status).toBe(200);

    const change = {
      ...(await formOn('/studio/account', '/studio/account', cookie)),
      current: PASSWORD,
      password: NEW_PASSWORD,
    };
    cookie = sessionCookie(await sendThrice('/studio/account', change, cookie))!;
    const { id } = (await rows('users')).find(({ email }) => email === account.email)!;
    const remove = `${W}/settings/remove`;
    await sendThrice(remove, await formOn(`${remove}?member=${id}`, remove, cookie), cookie);
    expect((await one.client(cookie).fetch(W)).status).toBe(404);
  });
});

test('a note is added once, and a deletion gives its true count', async () => {
  const [key] = await issueKeys(one.store.db, 'keyed', 'key', ['']);
  const submission = `${W}/forms/keyed/submissions/${await one.submit(key!.secret, { name: 'Ann' })}`;
  await sendThrice(`${submission}/notes`, {
    ...(await formOn(submission, `${submission}/notes`)),
    note: 'Call',
  });
  expect(await rows('submission_events')).toHaveLength(1);
  const action = `${W}/forms/keyed/delete`;
  const reply = await sendThrice(action, await formOn(`${submission}/delete`, action));
  expect(decodeURIComponent(cookiesIn(reply).join())).toContain('Deleted 1 submission');
});

describe('a locked account', () => {
  const signIn = (studio: Studio, email: string, password: string) =>
    studio.client().post('/studio/sign-in', { email, password });
  const forgot = (email: string) => one.client().post('/studio/forgot-password', { email });
  const choose = (studio: Studio, link: string) =>
    studio
      .client()
      .post('/studio/new-password', { token: /token=(\w+)/.exec(link)![1]!, password: NEW_PASSWORD });
  async function lock(studio: Studio, email: string) {
    const cookie = await addPerson(studio, email);
    // More than the network's limit, which tries at a locked account must not use up.
    for (let round = 0; round < 6; round++)
      await Promise.all(Array.from({ length: 10 }, () => signIn(studio, email, 'wrong')));
    expect(await (await signIn(studio, email, PASSWORD)).text()).toContain('reset the password');
    return cookie;
  }

  test('is unlocked by a mail, on every instance, whatever Host the request named', async () => {
    const email = 'mailed@example.org';
    const cookie = await lock(one, email);
    const headers = {
      Host: 'poison.example',
      'X-Forwarded-Host': 'poison.example',
      'Sec-Fetch-Site': 'same-origin',
    };
    const post = request(`${one.url}/studio/forgot-password`, { method: 'POST', headers });
    await once(post.end(`email=${email}`), 'response');
    await expect.poll(() => mails, { timeout: 20_000 }).toMatchObject([{ to: email }]);
    const link = /http\S+/.exec(mails[0]!.body)![0];
    expect([one.url, two.url]).toContain(new URL(link).origin);
    // Asking ends nothing.
    expect((await one.client(cookie).fetch(W)).status).toBe(200);
    expect((await signIn(two, email, PASSWORD)).status).toBe(429);

    expect((await choose(two, link)).status).toBe(303);
    for (const each of [one, two]) expect((await signIn(each, email, NEW_PASSWORD)).status).toBe(303);
    expect((await one.client(cookie).fetch(W)).status).toBe(303);
    expect(await (await fetch(link)).text()).toMatch(/has been used.*Get a new link/);
  });

  test('asking tells nothing of an account, and is limited', async () => {
    async function outcomes(email: string) {
      const seen = [];
      for (let count = 0; count < 4; count++) {
        const { status, headers } = await forgot(email);
        seen.push([status, headers.get('location')]);
      }
      return seen;
    }
    const unknown = await outcomes('nobody@example.org');
    expect(await outcomes(owner.email)).toEqual(unknown);
    expect(unknown.map(([status]) => status)).toEqual([303, 303, 303, 429]);
    const recipients = () => mails.map(({ to }) => to).filter((to) => to !== 'mailed@example.org');
    await expect.poll(recipients, { timeout: 20_000 }).toEqual(Array(3).fill(owner.email));
  });

  test('with no mail server, is unlocked by the command that the page shows', async () => {
    const email = 'shown@example.org';
    await lock(alone, email);
    const refused = load(await (await signIn(alone, email, PASSWORD)).text());
    const help = await alone.client().fetch(refused('a:contains("Forgot password")').attr('href')!);
    const [npx, askwell, ...args] = load(await help.text())('.copyable code')
      .text()
      .split(' ');
    expect([npx, askwell]).toEqual(['npx', 'askwell']);
    const [earlier, later] = [await alone.cli(args), await alone.cli(args)];
    expect(await (await choose(alone, earlier.stdout)).text()).toContain('has been reset since');
    await choose(alone, later.stdout);
    expect((await signIn(alone, email, NEW_PASSWORD)).status).toBe(303);
  });
});

test('a link to join tells why it does not work', async () => {
  const details = { workspace: 'default', role: 'viewer', label: 'Withdrawn' } as const;
  const { db } = one.store;
  const [expired, withdrawn] = [
    await createLink(db, 'join', details, -1),
    await createLink(db, 'join', details),
  ];
  const $ = load(await (await owner.fetch(`${W}/settings`)).text());
  const action = `${W}/settings/cancel-link`;
  await owner.post(action, await formOn($('a:contains("link: Withdrawn")').attr('href')!, action));
  for (const [token, cause] of [
    [expired, 'expired on'],
    [withdrawn, 'withdrawn'],
    [expired.slice(1), 'copied whole'],
  ]) {
    const response = await one.client().fetch(`/studio/join?token=${token}`);
    expect(response.status).toBe(410);
    expect(await response.text()).toMatch(new RegExp(`${cause}.*Ask an owner`));
  }
});

describe.each([true, false])('in a browser (scripts: %s)', (scripts) => {
  test('an owner invites by name, copies, reloads, goes back, and revokes after a question', async () => {
    const page = await (
      await alone.signIn('owner')
    ).page(await launchBrowser(), { scripts, viewport: PHONE });
    const [ann, bo] = [`Ann ${scripts}`, `Bo ${scripts}`];
    const listed = () =>
      page
        .locator('.entries strong')
        .filter({ hasText: String(scripts) })
        .allInnerTexts();
    async function check() {
      await page.waitForLoadState();
      await expectAccessible(page);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    }
    await page.goto(`${W}/forms/panel/access`);
    await page.getByLabel('Whom to invite').fill(`${ann}, ${bo}`);
    await page.getByRole('button', { name: 'Make invitations' }).dblclick();
    const link = await page.locator('.shown-once').first().innerText();
    await page.reload();
    expect(await page.locator('.shown-once').first().innerText()).toBe(link);
    await check();
    await expectValidHtml(await (await page.request.get(page.url())).text());
    const copy = page.getByRole('button', { name: `the link for ${ann}` });
    expect(await copy.count()).toBe(Number(scripts));
    if (scripts) {
      await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await copy.click();
      await page.getByRole('button', { name: 'Copied' }).waitFor();
      expect(await page.evaluate('navigator.clipboard.readText()')).toBe(link);
      // As on plain HTTP, which has no clipboard API.
      await page.evaluate(`window.clipboard = navigator.clipboard;
        Object.defineProperty(navigator, 'clipboard', { value: undefined }); 0`);
      await page.getByRole('button', { name: 'all the invitations' }).click();
      await expect.poll(() => page.evaluate('clipboard.readText()')).toMatch(/ Ann true\nhttp\S+ Bo true$/);
    }
    await page.goBack();
    await page.goForward();
    expect(await listed()).toEqual([ann, bo]);

    await page.getByRole('link', { name: `Revoke ${ann}` }).click();
    await page.getByRole('heading', { name: `Revoke the invitation “${ann}”?` }).waitFor();
    await check();
    expect(await (await fetch(link)).text()).toContain('Your name');
    await page.getByRole('button', { name: 'Revoke it' }).click();
    await page.getByText('Revoked.').waitFor();
    await page.goBack();
    await page.getByText('That has been revoked').waitFor();
    expect(await listed()).toEqual([bo]);
    await page.goto(link);
    await page.getByText('This link has been withdrawn').waitFor();
  });
});

test('the command reads a list as the Studio does', async () => {
  const { stdout } = await alone.cli([
    'invite',
    'create',
    'panel',
    '--names',
    '"Lee, Cy" <cy@example.org>; Di, Ed, Flo',
  ]);
  const names = ['Lee, Cy <cy@example.org>', 'Di', 'Ed', 'Flo'];
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.split('\t')[1]),
  ).toEqual(names);
  const found = await (await alone.signIn('owner')).fetch(`${W}/forms/panel/access?find=CY@`);
  expect(load(await found.text())('.entries strong').text()).toBe(names[0]);
});
