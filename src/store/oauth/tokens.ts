import type { Db } from '../db.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import type { OauthTables } from './tables.ts';

export type OauthToken = OauthTables['oauth_tokens'];

export const OAUTH_PREFIXES = { code: 'awc_', access: 'awa_', refresh: 'awr_' } as const;

/** An expired token is kept this long, so that its refusal can say so. */
const REMEMBERED_MS = 24 * 60 * 60 * 1000;

/** Gives the token, which cannot be read again. */
export async function createOauthToken(db: Db, row: Omit<OauthToken, 'hash' | 'spent_at'>): Promise<string> {
  const token = OAUTH_PREFIXES[row.kind] + newSecret();
  await db
    .insertInto('oauth_tokens')
    .values({ ...row, hash: hashSecret(token) })
    .execute();
  return token;
}

export function findOauthToken(db: Db, token: string): Promise<OauthToken | undefined> {
  return db.selectFrom('oauth_tokens').selectAll().where('hash', '=', hashSecret(token)).executeTakeFirst();
}

/** False when it was spent already: of two who race, one wins. */
export async function spendOauthToken(db: Db, { hash }: OauthToken): Promise<boolean> {
  const spent = await db
    .updateTable('oauth_tokens')
    .set({ spent_at: new Date().toISOString() })
    .where('hash', '=', hash)
    .where('spent_at', 'is', null)
    .returning('hash')
    .execute();
  return spent.length > 0;
}

export async function sweepTokensAndGrants(db: Db): Promise<void> {
  const before = new Date(Date.now() - REMEMBERED_MS).toISOString();
  await db.deleteFrom('oauth_tokens').where('expires_at', '<', before).execute();
  await db.deleteFrom('oauth_grants').where('expires_at', '<', before).execute();
}
