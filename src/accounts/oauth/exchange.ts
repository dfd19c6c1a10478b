/** The token endpoint, and revocation (RFC 7009). */
import { hash } from 'node:crypto';
import { unescape } from 'node:querystring';
import { createLimiter, type LimiterServices } from '../../services/limiter.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { secondsFromNow } from '../../store/from-now.ts';
import { findClient } from '../../store/oauth/clients.ts';
import { endGrants, updateGrant, type Grant } from '../../store/oauth/grants.ts';
import { createOauthToken, spendOauthToken, sweepTokensAndGrants } from '../../store/oauth/tokens.ts';
import { hashSecret } from '../../store/secrets.ts';
import { isDocumentId } from './client-document.ts';
import {
  asksForDrafts,
  checkResource,
  OauthRefusal,
  optional,
  required,
  scopeOf,
  tooOften,
} from './protocol.ts';
import { GRANT_TYPES, isRegisteredId } from './registration.ts';
import { findHeld, KIND_NAMES, lapseOf, maySaveDrafts, type HeldToken } from './standing.ts';

const ACCESS_SECONDS = 60 * 60;
const REFRESH_SECONDS = 60 * 24 * 60 * 60;

/** Two windows of one app may refresh together. The later is refused, but is not taken for a thief. */
const RACE_MS = 10_000;

const byGrant = createLimiter('oauth-refresh', 120, 60 * 60);

export interface ClientPost {
  fields: URLSearchParams;
  /** The `Authorization` header. */
  authorization?: string;
}

function credentialsOf({ fields, authorization = '' }: ClientPost): { id?: string; secret?: string } {
  const basic = /^Basic +(\S+)$/i.exec(authorization)?.[1];
  if (!basic) return { id: optional(fields, 'client_id'), secret: optional(fields, 'client_secret') };
  const [id, secret] = Buffer.from(basic, 'base64')
    .toString()
    .split(':')
    .map((part) => unescape(part));
  return { id, secret };
}

/** Gives the client's id. One with no secret is held to its code by PKCE alone. */
async function identifyClient(db: Db, post: ClientPost): Promise<string> {
  const { id, secret = '' } = credentialsOf(post);
  if (!id) throw new OauthRefusal('invalid_client', 'The request has no client_id.');
  if (isDocumentId(id)) return id;
  const client = isRegisteredId(id) && (await findClient(db, id));
  if (!client) throw new OauthRefusal('invalid_client', 'No client has this id. Register again.');
  if (client.secretHash && client.secretHash !== hashSecret(secret))
    throw new OauthRefusal('invalid_client', 'The client_secret is wrong or missing.');
  return id;
}

function invalidGrant(message: string): OauthRefusal {
  return new OauthRefusal('invalid_grant', message);
}

function checkProof(fields: URLSearchParams, grant: Grant): void {
  const verifier = required(fields, 'code_verifier');
  if (!/^[\w.~-]{43,128}$/.test(verifier))
    throw invalidGrant('The code_verifier must be 43 to 128 letters, digits and marks from -._~.');
  if (hash('sha256', verifier, 'base64url') !== grant.code_challenge)
    throw invalidGrant('The code_verifier does not match the code_challenge.');
  if ((optional(fields, 'redirect_uri') ?? grant.redirect_uri) !== grant.redirect_uri)
    throw invalidGrant('The redirect_uri is not the one that the code was sent to.');
}

/** Nobody can tell which of two holders is the thief, so the grant ends for both. */
async function refuseReuse(db: Db, { token, grant }: HeldToken): Promise<never> {
  const isRace =
    token.kind === 'refresh' && (!token.spent_at || Date.now() - Date.parse(token.spent_at) < RACE_MS);
  if (isRace) throw invalidGrant('The refresh token has just been replaced. Use the new one.');
  await endGrants(db, { id: grant.id }, 'reused');
  throw invalidGrant(
    `The ${KIND_NAMES[token.kind]} was used before, so the connection has ended. Connect again.`,
  );
}

/** Spends the code or refresh token and makes the next pair, or does neither. */
function trade(db: Db, { token, grant }: HeldToken, drafts: boolean): Promise<object | undefined> {
  return inTransaction(db, async (transaction) => {
    if (!(await spendOauthToken(transaction, token))) return undefined;
    await sweepTokensAndGrants(transaction);
    const [grant_id, expires_at] = [grant.id, secondsFromNow(REFRESH_SECONDS)];
    const connected_at = grant.connected_at ?? new Date().toISOString();
    await updateGrant(transaction, grant_id, { connected_at, expires_at });
    const access = { grant_id, drafts: drafts ? 1 : 0, expires_at: secondsFromNow(ACCESS_SECONDS) } as const;
    const refresh = { grant_id, drafts: grant.drafts, expires_at };
    return {
      access_token: await createOauthToken(transaction, { kind: 'access', ...access }),
      token_type: 'Bearer',
      expires_in: ACCESS_SECONDS,
      refresh_token: await createOauthToken(transaction, { kind: 'refresh', ...refresh }),
      scope: scopeOf(drafts),
    };
  });
}

/** Gives the reply's document. */
export async function issueTokens(services: LimiterServices, post: ClientPost): Promise<object> {
  const { db } = services.store;
  const { fields } = post;
  const grantType = required(fields, 'grant_type');
  if (!GRANT_TYPES.includes(grantType))
    throw new OauthRefusal('unsupported_grant_type', `The grant_type must be ${GRANT_TYPES.join(' or ')}.`);
  const clientId = await identifyClient(db, post);
  const kind = grantType === 'refresh_token' ? 'refresh' : 'code';
  const held = await findHeld(db, required(fields, kind === 'code' ? 'code' : 'refresh_token'));
  if (held?.token.kind !== kind || held.grant.client_id !== clientId)
    throw invalidGrant(`This client has no such ${KIND_NAMES[kind]}, or it expired long ago. Connect again.`);

  const { token, grant } = held;
  if (kind === 'code') checkProof(fields, grant);
  checkResource(fields, grant.resource);
  const lapse = lapseOf(held);
  if (lapse) throw invalidGrant(lapse);
  if (token.spent_at) return refuseReuse(db, held);
  const wait = await byGrant.spend(services, grant.id);
  if (wait > 0) throw tooOften('refreshes', wait);
  const drafts = maySaveDrafts(grant) && asksForDrafts(optional(fields, 'scope'));
  return (await trade(db, held, drafts)) ?? refuseReuse(db, held);
}

/** Either token ends the whole grant. One that is unknown, or another client's, changes nothing. */
export async function revokeByToken(db: Db, post: ClientPost): Promise<void> {
  const clientId = await identifyClient(db, post);
  const held = await findHeld(db, required(post.fields, 'token'));
  if (held?.grant.client_id === clientId) await endGrants(db, { id: held.grant.id }, 'given-up');
}
