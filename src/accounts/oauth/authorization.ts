/** A client's request for a person's consent, and the code that answers it. */
import { randomBytes } from 'node:crypto';
import type { Services } from '../../services/services.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { secondsFromNow } from '../../store/from-now.ts';
import { findClient, keepClient, type OauthClient } from '../../store/oauth/clients.ts';
import { insertGrant } from '../../store/oauth/grants.ts';
import { createOauthToken, sweepTokensAndGrants } from '../../store/oauth/tokens.ts';
import { clientFromDocument, isDocumentId } from './client-document.ts';
import { asksForDrafts, checkResource, OauthRefusal, optional, required, type Identity } from './protocol.ts';
import { isRegistered } from './redirect-uris.ts';
import { isRegisteredId } from './registration.ts';

const CODE_SECONDS = 5 * 60;

/** A known client, and an address of its own. Until both are sure, no answer may be sent anywhere. */
export interface Asker extends Identity {
  client: OauthClient;
  redirectUri: string;
  state?: string;
}

export interface AuthorizationRequest extends Asker {
  codeChallenge: string;
  wantsDrafts: boolean;
}

export interface Consent {
  personId: string;
  workspace: string;
  maySaveDrafts: boolean;
}

async function clientWith(services: Services, id: string, personId: string): Promise<OauthClient> {
  if (isDocumentId(id)) return clientFromDocument(services, id, personId);
  const client = isRegisteredId(id) && (await findClient(services.store.db, id));
  if (client) return client;
  throw new OauthRefusal(
    'invalid_request',
    'The app is not registered here, or its registration has lapsed. Remove this server from the app, and add it again.',
  );
}

export async function findAsker(
  services: Services,
  identity: Identity,
  query: URLSearchParams,
  personId: string,
): Promise<Asker> {
  const client = await clientWith(services, required(query, 'client_id'), personId);
  const { redirectUris } = client;
  const only = redirectUris.length === 1 ? redirectUris[0] : undefined;
  const redirectUri = optional(query, 'redirect_uri') ?? only ?? required(query, 'redirect_uri');
  if (!isRegistered(redirectUri, redirectUris))
    throw new OauthRefusal('invalid_request', 'The redirect_uri is not one that the app has registered.');
  return { ...identity, client, redirectUri, state: optional(query, 'state') };
}

export function readRequest(asker: Asker, query: URLSearchParams): AuthorizationRequest {
  if (required(query, 'response_type') !== 'code')
    throw new OauthRefusal('unsupported_response_type', 'The response_type must be code.');
  const codeChallenge = optional(query, 'code_challenge') ?? '';
  if (optional(query, 'code_challenge_method') !== 'S256' || !/^[\w-]{43}$/.test(codeChallenge))
    throw new OauthRefusal('invalid_request', 'The request needs a PKCE code_challenge of the method S256.');
  checkResource(query, asker.resource);
  return { ...asker, codeChallenge, wantsDrafts: asksForDrafts(optional(query, 'scope')) };
}

/** Where the person's browser takes the answer. The client's own query stays as it was spelled. */
export function answerUrl({ redirectUri, state, issuer }: Asker, answer: Record<string, string>): string {
  const query = new URLSearchParams({ ...answer, ...(state && { state }), iss: issuer });
  return `${redirectUri}${redirectUri.includes('?') ? '&' : '?'}${query.toString()}`;
}

/** Gives the code. The caller has checked the consent against the person's role. */
export function grantAccess(db: Db, request: AuthorizationRequest, consent: Consent): Promise<string> {
  const { client, redirectUri, codeChallenge, resource } = request;
  const id = randomBytes(8).toString('hex');
  const terms = { drafts: consent.maySaveDrafts ? 1 : 0, expires_at: secondsFromNow(CODE_SECONDS) } as const;
  return inTransaction(db, async (transaction) => {
    await sweepTokensAndGrants(transaction);
    await keepClient(transaction, client.id);
    await insertGrant(transaction, {
      id,
      client_id: client.id,
      client_name: client.name,
      redirect_uri: redirectUri,
      code_challenge: codeChallenge,
      resource,
      user_id: consent.personId,
      workspace: consent.workspace,
      ...terms,
    });
    return createOauthToken(transaction, { grant_id: id, kind: 'code', ...terms });
  });
}
