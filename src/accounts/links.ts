import { Refusal } from '../errors/refusal.ts';
import { inTransaction, type Db } from '../store/db.ts';
import { endLinks, type Link, type Purpose } from '../store/accounts/links.ts';

/** `studioUrl` ends in a slash on a site whose routes all do. */
export function linkUrl(studioUrl: string, purpose: Purpose, token: string): string {
  const path = studioUrl.endsWith('/') ? `${purpose}/` : `/${purpose}`;
  return `${studioUrl}${path}?token=${token}`;
}

const CAUSES = {
  used: 'This link has been used, and works only once.',
  cancelled: 'This link has been withdrawn.',
  replaced: 'The password has been reset since this link was made, so it no longer works.',
};

/** Why a link does not work, if it does not. */
export function whyEnded(link: Link | undefined): string | undefined {
  if (!link) return 'This link is not known. Check that it was copied whole.';
  if (link.ended_by)
    return link.purpose === 'set-up'
      ? 'The Studio has been set up, so this link no longer works.'
      : CAUSES[link.ended_by];
  if (Date.parse(link.expires_at) > Date.now()) return undefined;
  return `This link expired on ${link.expires_at.slice(0, 10)} at ${link.expires_at.slice(11, 16)} UTC.`;
}

/** Spends the link and does its work, or neither. Of two who race, one is refused. */
export function redeemLink<T>(db: Db, { hash }: Link, work: (transaction: Db) => Promise<T>): Promise<T> {
  return inTransaction(db, async (transaction) => {
    if ((await endLinks(transaction, 'used', { hash })) === 0)
      throw new Refusal(410, 'This link was used or withdrawn a moment ago. Sign in, or ask for a new one.');
    return work(transaction);
  });
}
