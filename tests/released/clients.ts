import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { afterFile } from '../support/files.ts';

/** Requests as from the Studio's own pages. A path starts after `/studio`, and redirects are not followed. */
export function studioClient(origin: string, cookie = '') {
  const send = (path: string, init?: RequestInit) =>
    fetch(`${origin}/studio${path}`, { redirect: 'manual', headers: { cookie, origin }, ...init });
  return {
    cookie,
    get: (path: string) => send(path),
    post: (path: string, fields: Record<string, string> = {}) =>
      send(path, { method: 'POST', body: new URLSearchParams(fields) }),
  };
}

/** The client of the session that a response starts. */
export function signedInBy(response: Response) {
  const cookie = response.headers.getSetCookie().find((each) => each.startsWith('askwell.session_token='));
  if (!cookie) throw new Error(`${response.url} gave ${response.status} and no session.`);
  return studioClient(new URL(response.url).origin, cookie.split(';')[0]);
}

export async function signIn(origin: string, { email, password }: { email: string; password: string }) {
  return signedInBy(await studioClient(origin).post('/sign-in', { email, password }));
}

export async function connectMcp(origin: string, token: string) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', origin), { requestInit }));
  afterFile(() => client.close());
  return client;
}

/** Posts answers to the API, and gives the reply with its status. */
export async function submit(origin: string, key: string, answers: object, query = '', headers = {}) {
  const response = await fetch(`${origin}/api/v1/submit?${query}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json', ...headers },
    body: JSON.stringify(answers),
  });
  return { ...((await response.json()) as any), status: response.status };
}
