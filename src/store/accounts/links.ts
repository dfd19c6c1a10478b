import type { Db } from '../db.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import type { AccessTables } from './tables.ts';

/** A single-use link. Its purpose is also its path under `/studio`. */
export type Link = AccessTables['account_links'];

export type Purpose = Link['purpose'];

export const LINK_DAYS = 7;

/** Gives the link's token, which cannot be read again. */
export async function createLink(
  db: Db,
  purpose: Purpose,
  details: Partial<Pick<Link, 'user_id' | 'workspace' | 'role' | 'label'>> = {},
): Promise<string> {
  const token = newSecret();
  const expiry = new Date(Date.now() + LINK_DAYS * 24 * 60 * 60 * 1000);
  await db.deleteFrom('account_links').where('expires_at', '<', new Date().toISOString()).execute();
  await db
    .insertInto('account_links')
    .values({ ...details, purpose, hash: hashSecret(token), expires_at: expiry.toISOString() })
    .execute();
  return token;
}

/** Unless it is spent or has expired. */
export function findLink(db: Db, purpose: Purpose, token: string): Promise<Link | undefined> {
  return db
    .selectFrom('account_links')
    .selectAll()
    .where('hash', '=', hashSecret(token))
    .where('purpose', '=', purpose)
    .where('expires_at', '>', new Date().toISOString())
    .executeTakeFirst();
}

/** False when it was spent already. */
export async function spendLink(db: Db, link: Link): Promise<boolean> {
  // Each start of the server prints a set-up link, and only one of them may be used.
  const spent = link.purpose === 'set-up' ? { purpose: link.purpose } : { hash: link.hash };
  const removed = await db
    .deleteFrom('account_links')
    .where((eb) => eb.and(spent))
    .returning('hash')
    .execute();
  return removed.some(({ hash }) => hash === link.hash);
}

export function openJoinLinks(db: Db, workspace: string): Promise<Link[]> {
  return db
    .selectFrom('account_links')
    .selectAll()
    .where('workspace', '=', workspace)
    .where('expires_at', '>', new Date().toISOString())
    .orderBy('expires_at')
    .execute();
}

export async function cancelJoinLink(db: Db, workspace: string, hash: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('account_links')
    .where('workspace', '=', workspace)
    .where('hash', '=', hash)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

export async function cancelJoinLinksBy(db: Db, workspace: string, userId: string): Promise<void> {
  await db
    .deleteFrom('account_links')
    .where('workspace', '=', workspace)
    .where('user_id', '=', userId)
    .execute();
}
