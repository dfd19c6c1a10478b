/** A link to unsubscribe holds all that it needs, signed, so it works after the log has forgotten its mail. */
import { PATHS, routeUrl, type Addressing } from '../../config/urls.ts';
import type { Db } from '../../store/db.ts';
import { unsubscribedMailboxes } from '../../store/deliveries/unsubscribed.ts';
import type { FormId } from '../../store/forms/id.ts';
import { DIGEST_LENGTH, isSame, mailboxOf, signerOf, type Signer } from './signing.ts';

export interface Subscriber {
  form: FormId;
  mailbox: string;
}

function tokenOf(sign: Signer, { form, mailbox }: Subscriber): string {
  return mailbox + sign('unsubscribe', `${mailbox} ${form}`) + Buffer.from(form).toString('hex');
}

export function unsubscribePath(
  site: Addressing,
  sign: Signer,
  subscriber: Subscriber,
  locale: string,
): string {
  return `${routeUrl(site, `${PATHS.unsubscribe}/${tokenOf(sign, subscriber)}`)}?locale=${locale}`;
}

export async function subscriberIn(db: Db, token: string): Promise<Subscriber | undefined> {
  const form = Buffer.from(token.slice(2 * DIGEST_LENGTH), 'hex').toString() as FormId;
  const subscriber = { form, mailbox: token.slice(0, DIGEST_LENGTH) };
  return isSame(token, tokenOf(await signerOf(db), subscriber)) ? subscriber : undefined;
}

/** Those of the addresses that want no invitation from the form's workspace. Call it outside a transaction. */
export async function unsubscribedAmong(db: Db, form: FormId, addresses: string[]): Promise<Set<string>> {
  const sign = await signerOf(db);
  const mailboxes = addresses.map((address) => mailboxOf(sign, address));
  const found = await unsubscribedMailboxes(db, form, mailboxes);
  return new Set(addresses.filter((_, index) => found.has(mailboxes[index]!)));
}
