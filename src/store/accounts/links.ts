import type { Db } from '../db.ts';
import { secondsFromNow } from '../from-now.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import type { AccessTables } from './tables.ts';

/** A single-use link. Its purpose is also its path under `/studio`. */
export type Link = AccessTables['account_links'];

export type Purpose = Link['purpose'];

export const LINK_DAYS = 7;

const DAY_SECONDS = 24 * 60 * 60;
/** A link that has ended stays for so long, to tell why. */
const REMEMBERED_DAYS = 90;

/** Gives the link's token, which cannot be read again. */
export async function createLink(
  db: Db,
  purpose: Purpose,
  details: Partial<Pick<Link, 'user_id' | 'workspace' | 'role' | 'only_forms' | 'label'>> = {},
  seconds = LINK_DAYS * DAY_SECONDS,
): Promise<string> {
  const token = newSecret();
  await db
    .deleteFrom('account_links')
    .where('expires_at', '<', secondsFromNow(-REMEMBERED_DAYS * DAY_SECONDS))
    .execute();
  await db
    .insertInto('account_links')
    .values({ ...details, purpose, hash: hashSecret(token), expires_at: secondsFromNow(seconds) })
    .execute();
  return token;
}

/** Also one that has ended. */
export function findLink(db: Db, purpose: Purpose, token: string): Promise<Link | undefined> {
  return db
    .selectFrom('account_links')
    .selectAll()
    .where('hash', '=', hashSecret(token))
    .where('purpose', '=', purpose)
    .executeTakeFirst();
}

/** Ends the working links that match, and gives their number. */
export async function endLinks(
  db: Db,
  cause: NonNullable<Link['ended_by']>,
  matching: Partial<Pick<Link, 'hash' | 'purpose' | 'user_id' | 'workspace'>>,
): Promise<number> {
  const now = secondsFromNow(0);
  const { numUpdatedRows } = await db
    .updateTable('account_links')
    .set({ ended_by: cause, expires_at: now, label: null })
    .where((eb) => eb.and(matching))
    .where('ended_by', 'is', null)
    .where('expires_at', '>', now)
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}

export function openJoinLinks(db: Db, workspace: string): Promise<Link[]> {
  return db
    .selectFrom('account_links')
    .selectAll()
    .where('workspace', '=', workspace)
    .where('ended_by', 'is', null)
    .where('expires_at', '>', secondsFromNow(0))
    .orderBy('expires_at')
    .execute();
}

export async function cancelJoinLink(db: Db, workspace: string, hash: string): Promise<boolean> {
  return (await endLinks(db, 'cancelled', { workspace, hash })) > 0;
}
