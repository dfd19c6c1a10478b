import { hash, randomBytes } from 'node:crypto';
import { hashPassword } from 'better-auth/crypto';
import { setRole } from '../../src/accounts/members.ts';
import { addUser } from '../../src/accounts/users.ts';
import type { Definition } from '../../src/engine/form.ts';
import { createApp } from '../../src/http/app.ts';
import type { Role } from '../../src/store/accounts/person.ts';
import { startApp } from '../parity/app.ts';
import { PASSWORD, sessionCookie } from '../studio/support.ts';

export const ORIGIN = 'http://localhost';
export const RETURN = 'https://app.example/callback';

type Fields = Record<string, string | undefined>;

const encode = (fields: Fields) =>
  new URLSearchParams(
    Object.entries(fields).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );

/** The real app and a store in this process, with the steps of OAuth as plain requests. */
export async function startOauth(definitions: Definition[] = []) {
  const { services } = await startApp(definitions);
  services.site.studio = { script: 'studio.js', style: 'studio.css' };
  const app = createApp(services);
  const { db } = services.store;
  const passwordHash = await hashPassword(PASSWORD);

  const send = async (path: string, init?: RequestInit, address = '127.0.0.1') =>
    app.fetch(new Request(ORIGIN + path, init), { address });
  const withBody = async (response: Response) => ({
    status: response.status,
    ...((await response.json()) as any),
  });

  const register = async (metadata: object = {}, address?: string) => {
    const body = JSON.stringify({ client_name: 'App', redirect_uris: [RETURN], ...metadata });
    const headers = { 'Content-Type': 'application/json' };
    return withBody(await send('/mcp/oauth/register', { method: 'POST', headers, body }, address));
  };
  const post = async (name: 'token' | 'revoke', fields: Fields, headers = {}) =>
    withBody(await send(`/mcp/oauth/${name}`, { method: 'POST', headers, body: encode(fields) }));

  /** One request to /mcp, and its reply or refusal. */
  async function askMcp(token: string, method: string, params?: object) {
    const response = await send('/mcp', {
      method: 'POST',
      headers: {
        Authorization: `Bearer ${token}`,
        'Content-Type': 'application/json',
        Accept: 'application/json, text/event-stream',
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    });
    return JSON.parse(/\{.*\}/.exec(await response.text())![0]);
  }

  /** The names of the token's tools, or why it is refused. */
  async function toolsOf(token: string): Promise<string[] | string> {
    const body = await askMcp(token, 'tools/list');
    return body.detail ?? body.result.tools.map(({ name }: { name: string }) => name);
  }

  async function signIn(role: Role, workspace = 'default') {
    const email = `${randomBytes(4).toString('hex')}@example.com`;
    const id = await addUser(db, { name: `The ${role}`, email, passwordHash, isVouchedFor: true });
    await setRole(db, workspace, id, role);
    const own = { 'Sec-Fetch-Site': 'same-origin' };
    const body = encode({ email, password: PASSWORD });
    const cookie = sessionCookie(await send('/studio/sign-in', { method: 'POST', headers: own, body }))!;
    const visit = (path: string, fields?: Fields) =>
      send(path, { headers: { ...own, cookie }, ...(fields && { method: 'POST', body: encode(fields) }) });

    /** A client's request, which is sound unless `changes` spoil it. */
    function ask(client_id: string, changes: Fields = {}) {
      const code_verifier = randomBytes(32).toString('base64url');
      const query = {
        client_id,
        response_type: 'code',
        redirect_uri: RETURN,
        code_challenge: hash('sha256', code_verifier, 'base64url'),
        code_challenge_method: 'S256',
        resource: `${ORIGIN}/mcp`,
        ...changes,
      };
      const path = `/studio/authorize?${encode(query).toString()}`;
      const answer = (fields: Fields = {}) =>
        visit(path, { decision: 'allow', person: id, workspace, ...fields });
      return {
        show: () => visit(path),
        answer,
        /** Gives the fields that trade the code. */
        async allow(fields?: Fields) {
          const code = new URL((await answer(fields)).headers.get('location')!).searchParams.get('code')!;
          return {
            grant_type: 'authorization_code',
            client_id,
            code,
            code_verifier,
            redirect_uri: query.redirect_uri,
          };
        },
      };
    }

    async function connect(fields?: Fields) {
      const { client_id } = await register();
      const tokens = await post('token', await ask(client_id).allow(fields));
      const refresh = (more: Fields = {}) =>
        post('token', {
          grant_type: 'refresh_token',
          client_id,
          refresh_token: tokens.refresh_token,
          ...more,
        });
      return { ...tokens, client_id, refresh };
    }
    return { id, cookie, visit, ask, connect };
  }

  return { services, db, send, register, post, askMcp, toolsOf, signIn };
}
