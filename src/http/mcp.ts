import { admitAgent, HOW_TO_GET_A_TOKEN, type Agent } from '../accounts/agents.ts';
import { identityOf, scopeOf } from '../accounts/oauth/protocol.ts';
import { Refusal, storeDown, tooLarge } from '../errors/refusal.ts';
import { createMcp, DRAFTS_BODY_BYTES, type RemoteMcp } from '../mcp/server.ts';
import type { Services } from '../services/services.ts';
import { readBytes } from './body/bytes.ts';
import { publicOrigin } from './client-address.ts';
import type { AppContext } from './context.ts';
import { sizeOfJson } from './middleware/studio-body.ts';
import { resourceMetadataPath } from './oauth/well-known.ts';

const BODY_BYTES = 64 * 1024;

/** A definition is one value. Without this, a long body of tiny ones would fill the heap. */
const MOST_VALUES = 50_000;

const NO_TOKEN = `Connect with OAuth, or send a workspace token as “Authorization: Bearer”. ${HOW_TO_GET_A_TOKEN}`;

/** `cause` is absent where no token was sent. */
function unauthorised({ site }: Services, origin: string, cause?: string): Refusal {
  const challenge = {
    realm: 'askwell',
    ...(cause && { error: 'invalid_token', error_description: cause }),
    resource_metadata: new URL(resourceMetadataPath(site), origin).href,
    // The person decides about drafts, and can allow only what was asked for.
    scope: scopeOf(true),
  };
  const parts = Object.entries(challenge).map(([name, text]) => `${name}="${text.replace(/["\\]/g, '')}"`);
  const headers = { 'WWW-Authenticate': `Bearer ${parts.join(', ')}` };
  return new Refusal(401, cause ?? NO_TOKEN, { headers });
}

/** Every request shows its token, so revoking one works at once. */
async function requireAgent({ req, env: { services } }: AppContext, origin: string): Promise<Agent> {
  const token = /^Bearer +(\S+)$/i.exec(req.header('authorization') ?? '')?.[1];
  if (!token) throw unauthorised(services, origin);
  const { resource } = identityOf(services.site, origin);
  const admission = await admitAgent(services, token, resource).catch(storeDown(services.log));
  if ('refused' in admission) throw unauthorised(services, origin, admission.refused);
  return admission;
}

/** The SDK would wait for a body without end, so it gets one that has arrived. */
async function arrived(request: Request, limit: number): Promise<Request> {
  const { url, method, headers, signal } = request;
  const body = method === 'POST' ? await readBytes(request, limit) : undefined;
  if (body && sizeOfJson(body).values > MOST_VALUES) throw tooLarge(`${MOST_VALUES} values`);
  return new Request(url, { method, headers, signal, body });
}

const handlers = new WeakMap<Services, RemoteMcp>();

export async function mcp(context: AppContext): Promise<Response> {
  const { services, peer } = context.env;
  const origin = publicOrigin(context.req.raw, peer, services.settings);
  const sender = await requireAgent(context, origin);
  const request = await arrived(context.req.raw, sender.maySaveDrafts ? DRAFTS_BODY_BYTES : BODY_BYTES);
  // A long body can take minutes, in which its token may have been revoked.
  const agent = sender.maySaveDrafts ? await requireAgent(context, origin) : sender;
  if (!handlers.has(services)) handlers.set(services, createMcp(services));
  const response = await handlers.get(services)!(request, { agent, origin });
  response.headers.set('Cache-Control', 'no-store');
  return response;
}
