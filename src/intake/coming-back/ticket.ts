/**
 * The thanks page of a plain post shows the edit link only to the holder of a ticket. An id is not enough, since
 * webhooks know it. Nor is the secret itself in the address, which stays in the history of a shared device.
 */
import { createHmac, timingSafeEqual } from 'node:crypto';
import { storeDown } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import { recentEditSecrets } from '../../store/coming-back/edit-links.ts';

const LIFE_MS = 10 * 60 * 1000;

export function ticketFor(secret: string, until = Date.now() + LIFE_MS): string {
  return `${until}.${createHmac('sha256', secret).update(`thanks ${until}`).digest('hex').slice(0, 32)}`;
}

/** The secret that a ticket was made from, while the ticket lasts. */
export async function secretFor(
  { store, log }: Services,
  id: string,
  ticket = '',
): Promise<string | undefined> {
  const until = Number(/^([1-9]\d{12})\.[\da-f]{32}$/.exec(ticket)?.[1] ?? 0);
  if (until <= Date.now()) return undefined;
  const secrets = await recentEditSecrets(store.db, id).catch(storeDown(log));
  return secrets.find((secret) =>
    timingSafeEqual(Buffer.from(ticketFor(secret, until)), Buffer.from(ticket)),
  );
}
