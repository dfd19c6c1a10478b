import { betterAuth, type Auth } from 'better-auth';
import type { BetterAuthOptions } from 'better-auth/types';
import type { Services } from '../services/services.ts';
import { sharedSecret } from '../store/accounts/installation.ts';
import type { Store } from '../store/store.ts';
import { PASSWORD_LENGTH } from './users.ts';
import { PATHS } from '../config/urls.ts';

const SESSION_SECONDS = 14 * 24 * 60 * 60;

const instances = new WeakMap<Store, Auth>();

async function createAuth({ site, store, log }: Services): Promise<Auth> {
  return betterAuth<BetterAuthOptions>({
    // It builds no address here, as none of its routes is served.
    baseURL: 'http://localhost',
    secret: await sharedSecret(store.db),
    // This type keeps dates as ISO text and booleans as integers, as the whole store does.
    database: { db: store.db, type: 'sqlite' },
    user: { modelName: 'users' },
    account: { modelName: 'accounts' },
    verification: { modelName: 'verifications' },
    session: { modelName: 'sessions', expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    advanced: {
      cookiePrefix: 'askwell',
      // Only a request tells whether it came by https, so `Secure` is added to each response.
      useSecureCookies: false,
      defaultCookieAttributes: { path: site.base + PATHS.studio },
    },
    telemetry: { enabled: false },
    logger: {
      level: 'error',
      log: (_level, _message, err: unknown) => log.error({ err }, 'An account request failed'),
    },
  });
}

/** better-auth's calls. Askwell makes them from its own pages, and serves none of its HTTP routes. */
export async function authApi(services: Services): Promise<Auth['api']> {
  const auth = instances.get(services.store) ?? (await createAuth(services));
  instances.set(services.store, auth);
  return auth.api;
}
