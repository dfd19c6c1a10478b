/** Whether a token still counts, and for how much. It is read from the store each time. */
import type { Db } from '../../store/db.ts';
import { findGrant, type PersonsGrant } from '../../store/oauth/grants.ts';
import type { GrantEnd } from '../../store/oauth/tables.ts';
import { findOauthToken, type OauthToken } from '../../store/oauth/tokens.ts';

export interface HeldToken {
  token: OauthToken;
  grant: PersonsGrant;
}

export const KIND_NAMES = { code: 'code', access: 'access token', refresh: 'refresh token' } as const;

const ENDS: Record<GrantEnd, string> = {
  revoked: 'This connection was revoked in the Studio.',
  'given-up': 'The app itself revoked this connection.',
  left: 'The person who allowed this connection has left the workspace.',
  'password-reset': 'The password of the person who allowed this connection was reset.',
  reused: 'This connection was ended, because its code or a refresh token was used twice.',
};

export async function findHeld(db: Db, secret: string): Promise<HeldToken | undefined> {
  const token = await findOauthToken(db, secret);
  const grant = token && (await findGrant(db, token.grant_id));
  return grant && { token, grant };
}

/** Why it no longer works, if so. */
export function lapseOf({ token, grant }: HeldToken): string | undefined {
  const end = grant.ended ?? (grant.role ? undefined : 'left');
  if (end) return `${ENDS[end]} Connect again.`;
  if (token.expires_at > new Date().toISOString()) return undefined;
  return `The ${KIND_NAMES[token.kind]} has expired. ${token.kind === 'access' ? 'Refresh it' : 'Connect again'}.`;
}

/** A grant never does more than its person may do now. */
export function maySaveDrafts({ drafts, role }: PersonsGrant): boolean {
  return drafts === 1 && role === 'owner';
}
