/** Under `astro dev`, the latest mails stay in memory for the author to read. */
import { PATHS, routeUrl } from '../../config/urls.ts';
import { loggedAmong } from '../../store/deliveries/mail.ts';
import type { DeliveryServices } from '../services.ts';
import type { Composed } from './compose.ts';
import { signerOf } from './signing.ts';

const MOST_KEPT = 200;

export interface KeptMail extends Composed {
  id: string;
  to: string;
  at: Date;
}

const kept = new Map<string, KeptMail>();

type Reader = Pick<DeliveryServices, 'store' | 'site'>;

/** The mails hold secret links, and a dev server may listen on a network, so the address has a secret too. */
export async function mailboxKey({ store }: Reader): Promise<string> {
  return (await signerOf(store.db))('dev', 'mailbox');
}

/** Nothing outside `astro dev`. */
export async function mailboxUrl(services: Reader, id?: string): Promise<string | undefined> {
  const { site } = services;
  if (!site.devOrigin) return undefined;
  const path = routeUrl(site, `${PATHS.devMail}/${await mailboxKey(services)}`);
  return site.devOrigin + path + (id ? `?mail=${id}` : '');
}

export async function keepMail(services: Reader, mail: Omit<KeptMail, 'at'>): Promise<void> {
  kept.delete(mail.id);
  kept.set(mail.id, { ...mail, at: new Date() });
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
  console.log(`Mail “${mail.subject}”: ${await mailboxUrl(services, mail.id)}`);
}

/** The latest first. A deleted submission's mail has left the log, and so it goes from here too. */
export async function keptMails({ store }: Reader): Promise<KeptMail[]> {
  const ids = [...kept.keys()];
  const logged = await loggedAmong(store.db, ids);
  for (const id of ids) if (!logged.has(id)) kept.delete(id);
  return [...kept.values()].reverse();
}
