import { Refusal } from '../errors/refusal.ts';
import { inTransaction, type Db } from '../store/db.ts';
import { findLink, spendLink, type Link, type Purpose } from '../store/accounts/links.ts';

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

export async function requireLink(db: Db, purpose: Purpose, token: string): Promise<Link> {
  const link = await findLink(db, purpose, token);
  if (!link) throw spent();
  return link;
}

/** Spends the link and does its work, or neither. Of two who race, one is refused. */
export function redeemLink<T>(db: Db, link: Link, work: (transaction: Db) => Promise<T>): Promise<T> {
  return inTransaction(db, async (transaction) => {
    if (!(await spendLink(transaction, link))) throw spent();
    return work(transaction);
  });
}
