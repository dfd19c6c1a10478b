import type { Definition } from '../engine/form.ts';
import { Refusal, storeDown } from '../errors/refusal.ts';
import type { Services } from '../services/services.ts';

export function formFull(): Refusal {
  return new Refusal(403, 'The form has reached its limit of submissions.', { notice: 'full' });
}

/** Why the form takes no answers at this moment, going by its owner and the clock, which need no query. */
export function whyShut(
  { catalogue }: Pick<Services, 'catalogue'>,
  { handle, opens, closes, timezone = 'UTC' }: Definition,
  locale: string,
): Refusal | undefined {
  if (catalogue.stateOf(handle))
    return new Refusal(403, 'The form’s owner has closed it.', { notice: 'closed' });
  if (closes && Date.now() >= Date.parse(closes)) {
    return new Refusal(403, `The form closed at ${closes}.`, { notice: 'closed' });
  }
  if (!opens || Date.now() >= Date.parse(opens)) return undefined;
  const date = new Date(opens).toLocaleString(locale, {
    dateStyle: 'long',
    timeStyle: 'long',
    timeZone: timezone,
  });
  return new Refusal(403, `The form opens at ${opens}.`, { notice: 'notOpen', values: { date } });
}

/** Advice for a page. The store makes the exact decision about the last place, as it writes. */
export async function whyClosed(
  services: Services,
  form: Definition,
  locale: string,
): Promise<Refusal | undefined> {
  const { store, log } = services;
  const refusal = whyShut(services, form, locale);
  if (refusal || form.limit === undefined || form.waitlist) return refusal;
  const { limit } = await store.placesOf(store.formIdOf(form)).catch(storeDown(log));
  return limit && limit.taken >= limit.limit ? formFull() : undefined;
}
