import { afterEach, describe, expect, test, vi } from 'vitest';
import { removeMember, setRole } from '../../src/accounts/members.ts';
import { isRegistered } from '../../src/accounts/oauth/redirect-uris.ts';
import { listTokens } from '../../src/store/accounts/tokens.ts';
import { resetPassword } from '../../src/store/accounts/users.ts';
import { findClient, sweepClients } from '../../src/store/oauth/clients.ts';
import { liveGrants } from '../../src/store/oauth/grants.ts';
import { ORIGIN, RETURN, startOauth } from './in-process.ts';

const DAY = 24 * 60 * 60;

const { services, db, send, register, post, toolsOf, signIn } = await startOauth();
const owner = await signIn('owner');
const { client_id } = await register();

function skip(seconds: number) {
  vi.setSystemTime(Date.now() + seconds * 1000);
}

afterEach(() => {
  vi.useRealTimers();
});

test('a refusal says where the metadata is, and why the token does not do', async () => {
  const challengeFor = async (headers = {}) =>
    (await send('/mcp', { headers })).headers.get('www-authenticate');
  expect(await challengeFor()).toBe(
    `Bearer realm="askwell", resource_metadata="${ORIGIN}/.well-known/oauth-protected-resource/mcp", scope="read drafts"`,
  );
  expect(await challengeFor({ Authorization: 'Bearer awt_12' })).toMatch(/"invalid_token".*not copied whole/);
  expect(await toolsOf('awk_12')).toContain('key or handle of a form');
  expect(await toolsOf((await owner.connect()).refresh_token)).toContain('not an access token');
});

test('the box in Settings makes a token for drafts', async () => {
  await owner.visit('/studio/w/default/settings/tokens', { name: 'Writer', drafts: 'on' });
  expect(await listTokens(db, 'default')).toMatchObject([{ name: 'Writer', drafts: 1 }]);
  expect(await (await owner.visit('/studio/w/default/settings')).text()).toMatch(/Writer.{0,80}saves drafts/);
});

describe('registration', () => {
  test.each([
    [{ redirect_uris: ['http://app.example/callback'] }, 'invalid_redirect_uri'],
    [
      { redirect_uris: ['javascript:alert(1)', `${RETURN}#part`, 'https://a:b@app.example/'] },
      'invalid_redirect_uri',
    ],
    [{ redirect_uris: RETURN }, 'invalid_client_metadata'],
    [{ redirect_uris: Array(11).fill(RETURN) }, 'invalid_client_metadata'],
    [{ grant_types: ['client_credentials'] }, 'invalid_client_metadata'],
    [{ token_endpoint_auth_method: 'private_key_jwt' }, 'invalid_client_metadata'],
  ])('refuses %j', async (metadata, error) => {
    expect(await register(metadata)).toMatchObject({ status: 400, error });
  });

  test('keeps the usable addresses, and a name of one plain line', async () => {
    const client = await register({
      client_name: ' Desk\n\u202eapp\0',
      redirect_uris: ['desk://back', RETURN],
    });
    expect(client).toMatchObject({ status: 201, client_name: 'Desk app', redirect_uris: [RETURN] });
  });

  test('is bounded in size and rate, and what nobody allows is swept', async () => {
    expect(await register({ client_uri: 'x'.repeat(17_000) })).toMatchObject({ status: 413 });
    const allowed = await owner.connect();
    const replies = [];
    for (let count = 0; count < 101; count++) replies.push(await register({}, '192.0.2.1'));
    expect(replies.map(({ status }) => status)).toEqual([...Array(100).fill(201), 429]);

    skip(1);
    const newest = await register();
    await owner.ask(client_id).allow();
    await sweepClients(db, 1);
    const waiting = () =>
      db.selectFrom('oauth_clients').select('id').where('expires_at', 'is not', null).execute();
    expect(await waiting()).toEqual([{ id: newest.client_id }]);
    skip(8 * DAY);
    const later = await register();
    expect(await waiting()).toEqual([{ id: later.client_id }]);
    expect(await findClient(db, allowed.client_id)).toBeDefined();
  });

  test('a client with a secret must show it', async () => {
    const client = await register({ token_endpoint_auth_method: 'client_secret_basic' });
    const trade = await owner.ask(client.client_id).allow();
    for (const client_secret of [undefined, 'wrong'])
      expect(await post('token', { ...trade, client_secret })).toMatchObject({
        status: 401,
        error: 'invalid_client',
      });
    const Authorization = `Basic ${btoa(`${client.client_id}:${client.client_secret}`)}`;
    const tokens = await post('token', { ...trade, client_id: undefined }, { Authorization });
    expect(tokens).toMatchObject({ status: 200, token_type: 'Bearer', expires_in: 3600, scope: 'read' });

    const tables = ['oauth_clients', 'oauth_grants', 'oauth_tokens'] as const;
    const stored = JSON.stringify(
      await Promise.all(tables.map((name) => db.selectFrom(name).selectAll().execute())),
    );
    for (const secret of [client.client_secret, trade.code, tokens.access_token, tokens.refresh_token])
      expect(stored).not.toContain(secret.slice(4));
  });
});

test.each([
  ['http://127.0.0.1:50123/back', true],
  ['http://127.0.0.1/back', true],
  ['http://[::1]:50123/back', true],
  ['http://localhost:8000/back', false],
  ['http://127.0.0.1:8000/back/', false],
  ['http://127.0.0.1:8000/back?more', false],
  ['http://127.0.0.1:8000@app.example/back', false],
  ['https://app.example:8443/callback', false],
  ['https://APP.example/callback', false],
  ['https://app.example/callback/../other', false],
])('the redirect %s counts as registered: %s', (uri, expected) => {
  expect(isRegistered(uri, ['http://127.0.0.1:8000/back', 'http://[::1]/back', RETURN])).toBe(expected);
});

describe('consent', () => {
  test.each([
    [{ client_id: 'unknown' }, undefined],
    [{ redirect_uri: 'https://other.example/callback' }, undefined],
    [{ code_challenge: undefined }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ code_challenge_method: undefined }, 'invalid_request'],
    [{ response_type: 'token' }, 'unsupported_response_type'],
    [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
  ])('a request with %o gets a page and no code', async (changes, error) => {
    const request = owner.ask(client_id, changes);
    for (const response of [await request.show(), await request.answer()]) {
      expect([response.status, response.headers.get('location')]).toEqual([400, null]);
      const back = /href="(https:[^"]*)"/.exec(await response.text())?.[1];
      expect(back?.split('&')[0]).toBe(error && `${RETURN}?error=${error}`);
    }
  });

  test('the page cannot be framed, and the answer keeps the client’s own query', async () => {
    const redirect_uri = `${RETURN}?tenant=a%20b`;
    const client = await register({ redirect_uris: [redirect_uri] });
    const request = owner.ask(client.client_id, {
      redirect_uri,
      state: 'x',
      resource: 'HTTP://LOCALHOST/mcp/',
    });
    expect((await request.show()).headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
    expect((await request.answer()).headers.get('location')).toMatch(
      /^https:\/\/app\.example\/callback\?tenant=a%20b&code=\w+&state=x&iss=http%3A%2F%2Flocalhost$/,
    );
  });

  test('it gives no more than the person has, or than the client asked for', async () => {
    const viewer = await signIn('viewer');
    for (const fields of [{ drafts: 'on' }, { workspace: 'other' }, { person: owner.id }])
      expect((await viewer.ask(client_id).answer(fields)).status).toBe(400);
    const trade = await owner.ask(client_id, { scope: 'read' }).allow({ drafts: 'on' });
    expect(await post('token', trade)).toMatchObject({ scope: 'read' });
  });
});

describe('a code', () => {
  test('needs its verifier, client, address and resource, and works once', async () => {
    const trade = await owner.ask(client_id).allow();
    for (const [changes, error] of [
      [{ code_verifier: undefined }, 'invalid_request'],
      [{ code_verifier: 'x'.repeat(43) }, 'invalid_grant'],
      [{ client_id: (await register()).client_id }, 'invalid_grant'],
      [{ redirect_uri: `${RETURN}/` }, 'invalid_grant'],
      [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
      [{ grant_type: 'refresh_token', refresh_token: trade.code }, 'invalid_grant'],
      [{ grant_type: 'password' }, 'unsupported_grant_type'],
    ] as const)
      expect(await post('token', { ...trade, ...changes })).toMatchObject({ status: 400, error });
    const { access_token } = await post('token', trade);
    expect(await toolsOf(access_token)).toHaveLength(6);
    expect(await post('token', trade)).toMatchObject({ error: 'invalid_grant' });
    expect(await toolsOf(access_token)).toContain('used twice');
  });

  test('lapses after five minutes', async () => {
    const trade = await owner.ask(client_id).allow();
    skip(301);
    expect((await post('token', trade)).error_description).toContain('code has expired');
  });
});

describe('a grant', () => {
  test('rotates its refresh token, and ends when an old one comes back', async () => {
    const app = await owner.connect({ drafts: 'on' });
    skip(3601);
    expect(await toolsOf(app.access_token)).toContain('has expired');
    const narrow = await app.refresh({ scope: 'read' });
    expect(await toolsOf(narrow.access_token)).not.toContain('save_draft');
    const next = await app.refresh({ refresh_token: narrow.refresh_token });
    expect(await toolsOf(next.access_token)).toContain('save_draft');
    skip(11);
    expect(await app.refresh()).toMatchObject({ error: 'invalid_grant' });
    expect(await toolsOf(next.access_token)).toContain('used twice');
    expect(await app.refresh({ refresh_token: next.refresh_token })).toMatchObject({
      error: 'invalid_grant',
    });
  });

  test('follows its person’s role, and does not come back with them', async () => {
    const second = await signIn('owner');
    const app = await second.connect({ drafts: 'on' });
    await setRole(db, 'default', second.id, 'viewer');
    expect(await toolsOf(app.access_token)).toHaveLength(6);
    await removeMember(db, 'default', second.id);
    await setRole(db, 'default', second.id, 'owner');
    expect(await toolsOf(app.access_token)).toContain('left the workspace');
    expect(await app.refresh()).toMatchObject({ error: 'invalid_grant' });

    const again = await second.connect();
    await resetPassword(db, second.id);
    expect(await toolsOf(again.access_token)).toContain('password');
  });

  test('is revoked only by its client, its person or an owner of its workspace', async () => {
    const [viewer, stranger] = [await signIn('viewer'), await signIn('owner', 'other')];
    const app = await viewer.connect();
    const fields = { app: (await liveGrants(db, { user_id: viewer.id }))[0]!.id };
    expect(await post('revoke', { client_id, token: app.access_token })).toEqual({ status: 200 });
    for (const path of ['/studio/account/revoke-app', '/studio/w/other/settings/revoke-app'])
      expect((await stranger.visit(path, fields)).status).toBe(404);
    expect(await toolsOf(app.access_token)).toHaveLength(6);
    for (let click = 0; click < 2; click++)
      expect((await owner.visit('/studio/w/default/settings/revoke-app', fields)).status).toBe(303);
    expect(await toolsOf(app.access_token)).toContain('revoked in the Studio');
  });

  test('does not work at another public address of the same store', async () => {
    const app = await owner.connect();
    services.settings.publicUrl = 'https://staging.example';
    const refusal = await toolsOf(app.access_token);
    services.settings.publicUrl = undefined;
    expect(refusal).toContain(`is for ${ORIGIN}/mcp`);
  });

  test('lapses after 60 days without use, and is then swept', async () => {
    const app = await owner.connect();
    skip(60 * DAY + 1);
    expect((await app.refresh()).error_description).toContain('refresh token has expired');
    skip(2 * DAY);
    await (await signIn('viewer')).connect();
    expect(await db.selectFrom('oauth_grants').select('id').execute()).toHaveLength(1);
    expect(await db.selectFrom('oauth_tokens').select('hash').execute()).toHaveLength(3);
  });
});
