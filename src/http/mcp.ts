import { Refusal, storeDown } from '../errors/refusal.ts';
import { createMcp } from '../mcp/server.ts';
import type { Services } from '../services/services.ts';
import { readBytes } from './body/bytes.ts';
import type { AppContext } from './context.ts';
import { workspaceOfToken } from '../store/accounts/tokens.ts';

const BODY_BYTES = 64 * 1024;

function unauthorised(hasToken: boolean): Refusal {
  const message = hasToken
    ? 'That is not a workspace token, or it has been revoked. A form key does not work here.'
    : 'Send a workspace token as “Authorization: Bearer”. `askwell token create` makes one.';
  const challenge = `Bearer realm="askwell"${hasToken ? ', error="invalid_token"' : ''}`;
  return new Refusal(401, message, { headers: { 'WWW-Authenticate': challenge } });
}

/** The SDK would wait for a body without end, so it gets one that has arrived. */
async function arrived(request: Request): Promise<Request> {
  const { url, method, headers, signal } = request;
  const body = method === 'POST' ? await readBytes(request, BODY_BYTES) : undefined;
  return new Request(url, { method, headers, signal, body });
}

const handlers = new WeakMap<Services, ReturnType<typeof createMcp>>();

/** Every request shows its token, so revoking one works at once. */
export async function mcp({ req, env: { services } }: AppContext): Promise<Response> {
  const token = /^Bearer +(\S+)$/i.exec(req.header('authorization') ?? '')?.[1];
  const workspace =
    token && (await workspaceOfToken(services.store.db, token).catch(storeDown(services.log)));
  if (!token || workspace === undefined) throw unauthorised(!!token);
  if (!handlers.has(services)) handlers.set(services, createMcp(services));
  const authInfo = { token, clientId: workspace, scopes: [] };
  const response = await handlers.get(services)!.fetch(await arrived(req.raw), { authInfo });
  response.headers.set('Cache-Control', 'no-store');
  return response;
}
