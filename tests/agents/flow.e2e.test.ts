import { UnauthorizedError } from '@modelcontextprotocol/client';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { setRole } from '../../src/accounts/members.ts';
import { PASSWORD, startStudio, type Studio, type Visitor } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startPostgres } from '../support/postgres.ts';
import { beginConnecting, connectWithToken, startCallback } from './official-client.ts';

const browser = await launchBrowser();
const callback = await startCallback();

async function signInOn(page: Page, email: string) {
  await page.fill('[name=email]', email);
  await page.fill('[name=password]', PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('heading', { name: 'Connect this app?' }).waitFor();
}

async function decide(page: Page, name: 'Allow' | 'Deny') {
  await page.getByRole('button', { name, exact: true }).click();
  await page.waitForURL('**/done');
  return callback.answers.at(-1)!;
}

describe.each(['SQLite', 'PostgreSQL'])('on two instances with %s', (engine) => {
  let first: Studio;
  let second: Studio;
  let owner: Visitor;

  beforeAll(async () => {
    const databaseUrl = engine === 'SQLite' ? undefined : await (await startPostgres()).createDatabase();
    first = await startStudio({ databaseUrl });
    second = await startStudio({ mode: 'stock', databaseUrl: first.databaseUrl });
    owner = await first.signIn('owner');
    await setRole(first.store.db, 'other', owner.id, 'viewer');
  });

  /** As a balancer would: what the client itself sends goes to each instance in turn. */
  function balanced() {
    let turn = 0;
    return {
      fetch: (url: string | URL, init?: RequestInit) => {
        const isPost =
          init?.method === 'POST' &&
          (new Headers(init.headers).has('authorization') || String(url).includes('/oauth/'));
        return fetch(isPost && turn++ % 2 === 0 ? String(url).replace(first.url, second.url) : url, init);
      },
    };
  }

  const askEach = (token: string) =>
    Promise.all(
      [first, second].map(async ({ url }) => {
        const response = await fetch(`${url}/mcp`, { headers: { Authorization: `Bearer ${token}` } });
        return response.status === 401 ? ((await response.json()) as { detail: string }).detail : 'admitted';
      }),
    );

  test('an owner signs in with scripts off, allows drafts, and revokes', async () => {
    const app = await beginConnecting(`${first.url}/mcp`, callback.url, balanced());
    const page = await newPage(browser, { scripts: false });
    await page.goto(app.consentUrl.href);
    await signInOn(page, owner.email);
    const text = await page.locator('main').innerText();
    for (const words of ['Desk <b>assistant</b>', callback.url, 'this computer', owner.email])
      expect(text).toContain(words);
    expect(await page.getByLabel('Let it save drafts').isChecked()).toBe(false);

    await page.getByLabel('Workspace').selectOption('other');
    await page.getByLabel('Let it save drafts').check();
    await page.getByRole('button', { name: 'Allow' }).click();
    expect(await page.getByRole('alert').innerText()).toContain('Only an owner of other');
    await expectAccessible(page);
    await page.getByLabel('Workspace').selectOption('default');
    const remote = await app.finish(await decide(page, 'Allow'));

    expect(app.kept.tokens.scope).toBe('read drafts');
    expect(await remote.call('list_forms')).toMatchObject({ workspace: 'default' });
    const source = 'name: Lunch\nfields: [{ key: dish, type: text, label: Dish }]\n';
    for (const text of [source, `${source}# Again\n`])
      expect(await remote.call('save_draft', { form: 'lunch', source: text })).toMatchObject({ draft: true });

    // The client refreshes by itself once its access token has run out.
    const before = app.kept.tokens;
    const past = new Date(Date.now() - 1000).toISOString();
    await first.store.db
      .updateTable('oauth_tokens')
      .set({ expires_at: past })
      .where('kind', '=', 'access')
      .execute();
    expect(await remote.tools()).toContain('save_draft');
    expect(app.kept.tokens.refresh_token).not.toBe(before.refresh_token);
    const { access_token } = app.kept.tokens;
    expect(await askEach(access_token)).toEqual(['admitted', 'admitted']);

    await page.goto(`${second.url}/studio/w/default/settings`);
    const entry = page.getByRole('listitem').filter({ hasText: 'Desk <b>assistant</b>' });
    expect(await entry.innerText()).toMatch(/saves drafts[^]*Allowed by Owner of default[^]*last used/);
    await expectAccessible(page);
    await entry.getByRole('link', { name: 'Revoke' }).click();
    await page.getByRole('button', { name: 'Revoke' }).click();
    await page.getByText('No app is connected.').waitFor();
    expect(await askEach(access_token)).toEqual(
      Array(2).fill(expect.stringContaining('revoked in the Studio')),
    );
    await expect(remote.call('list_forms')).rejects.toThrow(UnauthorizedError);
  });

  test('a viewer comes by another site’s link, denies, goes back, and allows reading', async () => {
    const viewer = await first.signIn('viewer');
    const app = await beginConnecting(`${second.url}/mcp`, callback.url);
    const page = await newPage(browser);
    await page.goto(app.consentUrl.href);
    await signInOn(page, owner.email);
    await page.getByRole('button', { name: 'Use another account' }).click();
    await signInOn(page, viewer.email);

    await page.goto(callback.startPage(app.consentUrl));
    await page.getByRole('link', { name: 'Connect' }).click();
    await page.getByRole('button', { name: 'Deny' }).waitFor();
    expect(await page.getByLabel('Let it save drafts').count()).toBe(0);
    await expect(app.finish(await decide(page, 'Deny'))).rejects.toMatchObject({ code: 'access_denied' });

    // The session ends while the page is open.
    await page.goBack();
    await page.getByRole('button', { name: 'Allow' }).waitFor();
    await page.context().clearCookies();
    await page.getByRole('button', { name: 'Allow' }).click();
    await signInOn(page, viewer.email);
    const remote = await app.finish(await decide(page, 'Allow'));
    expect(await remote.tools()).not.toContain('save_draft');

    await page.goto(`${first.url}/studio/account`);
    await page.getByRole('link', { name: 'Revoke' }).click();
    await page.getByRole('button', { name: 'Revoke' }).click();
    await page.getByText('no longer has access').waitFor();
    expect(await askEach(app.kept.tokens.access_token)).not.toContain('admitted');
  });

  test('of refreshes that race over the instances, one wins and its tokens work', async () => {
    const app = await beginConnecting(`${first.url}/mcp`, callback.url);
    const fields = { decision: 'allow', workspace: 'default', person: owner.id };
    const allowed = await owner.post(app.consentUrl.href, fields);
    await app.finish(new URL(allowed.headers.get('location')!).searchParams);
    const { client_id, client_secret = '' } = app.kept.client;
    const post = ({ url }: Studio, path: string, more: Record<string, string>) =>
      fetch(`${url}/mcp/oauth/${path}`, {
        method: 'POST',
        body: new URLSearchParams({ client_id, client_secret, ...more }),
      });
    const refresh = { grant_type: 'refresh_token', refresh_token: app.kept.tokens.refresh_token };
    const replies = await Promise.all(
      [first, second, first, second].map((each) => post(each, 'token', refresh)),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);

    const tokens: any = await replies.find(({ ok }) => ok)!.json();
    expect(await askEach(tokens.access_token)).toEqual(['admitted', 'admitted']);
    expect((await post(second, 'revoke', { token: tokens.refresh_token })).status).toBe(200);
    expect(await askEach(tokens.access_token)).toEqual(Array(2).fill(expect.stringContaining('app itself')));
  });

  test('the command makes, lists and revokes a token for drafts', async () => {
    const token = (await first.cli(['token', 'create', '--drafts', '--name', 'Writer'])).stdout.trim();
    expect(await (await connectWithToken(`${second.url}/mcp`, token)).tools()).toContain('check_form');
    const [id, ...rest] = (await first.cli(['token', 'list'])).stdout.trim().split('\t');
    expect(rest).toEqual(['default', 'Writer', expect.any(String), 'drafts']);
    expect((await first.cli(['token', 'revoke', id!])).code).toBe(0);
    expect(await askEach(token)).toEqual(Array(2).fill(expect.stringMatching(/revoked on \d{4}-/)));
  });
});
