import { Refusal } from '../errors/refusal.ts';
import { hashSecret, newSecret } from './secrets.ts';
import type { AccessTables, Db } from '../store/accounts/tables.ts';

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

/** `studioUrl` ends in a slash on a site whose routes all do. */
export function linkUrl(studioUrl: string, purpose: Purpose, token: string): string {
  const path = studioUrl.endsWith('/') ? `${purpose}/` : `/${purpose}`;
  return `${studioUrl}${path}?token=${token}`;
}

function spent(): Refusal {
  return new Refusal(
    410,
    'This link has been used, has expired, or was not copied whole. Ask for a new one.',
  );
}

export async function findLink(db: Db, purpose: Purpose, token: string): Promise<Link> {
  return db
    .selectFrom('account_links')
    .selectAll()
    .where('hash', '=', hashSecret(token))
    .where('purpose', '=', purpose)
    .where('expires_at', '>', new Date().toISOString())
    .executeTakeFirstOrThrow(spent);
}

/** Spends the link and does its work, or neither. Of two who race, one is refused. */
export function redeemLink<T>(db: Db, link: Link, work: (transaction: Db) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (transaction) => {
    const rows = transaction.deleteFrom('account_links').returning('hash');
    // Each start of the server prints a set-up link, and only one of them may be used.
    const removed = await (
      link.purpose === 'set-up' ? rows.where('purpose', '=', 'set-up') : rows.where('hash', '=', link.hash)
    ).execute();
    if (!removed.some(({ hash }) => hash === link.hash)) throw spent();
    return work(transaction);
  });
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
