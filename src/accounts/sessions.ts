import { isAPIError } from 'better-auth/api';
import type { Person } from '../store/accounts/person.ts';
import type { Services } from '../services/services.ts';
import { deleteExpiredSessions } from '../store/accounts/users.ts';
import { authApi } from './auth.ts';
import { membershipsOf } from '../store/accounts/members.ts';

/** Values for `Set-Cookie`. */
export type Cookies = string[];

export async function personOf(services: Services, { headers }: Request): Promise<Person | undefined> {
  if (!headers.has('cookie')) return undefined;
  const session = await (await authApi(services)).getSession({ headers });
  if (!session) return undefined;
  const { id, name, email } = session.user;
  return { id, name, email, memberships: await membershipsOf(services.store.db, id) };
}

/** Nothing, if better-auth refuses the credentials. */
async function cookiesOf(call: Promise<{ headers: Headers }>): Promise<Cookies | undefined> {
  try {
    return (await call).headers.getSetCookie();
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500) return undefined;
    throw error;
  }
}

export async function signIn(
  services: Services,
  email: string,
  password: string,
): Promise<Cookies | undefined> {
  const api = await authApi(services);
  const cookies = await cookiesOf(api.signInEmail({ body: { email, password }, returnHeaders: true }));
  // better-auth removes an expired session only when its cookie comes back, which a browser never sends.
  if (cookies) await deleteExpiredSessions(services.store.db);
  return cookies;
}

export async function signOut(services: Services, { headers }: Request): Promise<Cookies | undefined> {
  return cookiesOf((await authApi(services)).signOut({ headers, returnHeaders: true }));
}

/** Ends every session of the person, and starts a new one. */
export async function changePassword(
  services: Services,
  { headers }: Request,
  currentPassword: string,
  newPassword: string,
): Promise<Cookies | undefined> {
  const body = { currentPassword, newPassword, revokeOtherSessions: true };
  return cookiesOf((await authApi(services)).changePassword({ body, headers, returnHeaders: true }));
}
