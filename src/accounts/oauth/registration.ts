/** Dynamic client registration (RFC 7591). Anyone may register, and it gives no access. */
import { randomBytes } from 'node:crypto';
import { createLimiter, networkOf, type LimiterServices } from '../../services/limiter.ts';
import { secondsFromNow } from '../../store/from-now.ts';
import { insertClient, sweepClients } from '../../store/oauth/clients.ts';
import { hashSecret, newSecret } from '../../store/secrets.ts';
import { invalidMetadata, readClientMetadata } from './client-metadata.ts';
import { tooOften } from './protocol.ts';

export const AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'];
export const GRANT_TYPES = ['authorization_code', 'refresh_token'];

/** How long, and how many, are kept while nobody has allowed them. */
const WAITING_SECONDS = 7 * 24 * 60 * 60;
const MOST_WAITING = 5000;

const byAddress = createLimiter('oauth-register', 100, 60 * 60);

/** Gives the reply's document. */
export async function registerClient(
  services: LimiterServices,
  address: string,
  body: Uint8Array,
): Promise<object> {
  const wait = await byAddress.spend(services, networkOf(address));
  if (wait > 0) throw tooOften('registrations from this address', wait);
  const { name = 'Unnamed app', redirectUris, authMethods } = readClientMetadata(body);
  // A client that names no method seldom expects a secret, and the reply tells it what holds.
  const method = authMethods.length > 0 ? authMethods.find((each) => AUTH_METHODS.includes(each)) : 'none';
  if (!method) throw invalidMetadata(`token_endpoint_auth_method must be one of ${AUTH_METHODS.join(', ')}.`);

  const id = randomBytes(16).toString('hex');
  const secret = method === 'none' ? undefined : newSecret();
  const client = { id, name, redirectUris, secretHash: secret && hashSecret(secret) };
  await sweepClients(services.store.db, MOST_WAITING - 1);
  await insertClient(services.store.db, client, secondsFromNow(WAITING_SECONDS));
  return {
    client_id: id,
    client_id_issued_at: Math.floor(Date.now() / 1000),
    ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
    client_name: name,
    redirect_uris: redirectUris,
    token_endpoint_auth_method: method,
    grant_types: GRANT_TYPES,
    response_types: ['code'],
  };
}

export function isRegisteredId(id: string): boolean {
  return /^[\da-f]{32}$/.test(id);
}
