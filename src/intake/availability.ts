import type { Definition } from '../engine/form.ts';
import type { Vacancies } from '../engine/vacancies.ts';
import { Refusal, storeDown } from '../errors/refusal.ts';
import type { Services } from '../services/services.ts';
import { whyNotAdmitted } from './form-access.ts';
import { placesShown, vacanciesOf } from './vacancies.ts';
import type { Post } from './post.ts';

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

/** Why this post can store nothing new, as far as that needs no query. */
export function whyNotTaken(services: Services, post: Post): Refusal | undefined {
  return post.barred ?? whyShut(services, post.current, post.localised.locale) ?? post.outdated;
}

/** What a page should say before anyone fills it in. */
export interface Availability {
  closed?: Refusal;
  places?: Vacancies;
}

/** Advice for a page. The store makes the exact decision about the last place, as it writes. */
async function availabilityOf(services: Services, form: Definition, locale: string): Promise<Availability> {
  const closed = whyShut(services, form, locale);
  if (closed) return { closed, places: await placesShown(services, form) };
  const places = await vacanciesOf(services, form).catch(storeDown(services.log));
  return { closed: places?.full && !places.waitlist ? formFull() : undefined, places };
}

/** For the visitor who has this key. One whom `access` bars learns no count, nor that the form is full. */
export async function availabilityTo(
  services: Services,
  form: Definition,
  locale: string,
  key: string,
): Promise<Availability> {
  const barred = await whyNotAdmitted(services, form, key);
  return barred
    ? { closed: whyShut(services, form, locale) ?? barred }
    : availabilityOf(services, form, locale);
}

/** A response that is being changed may hold one of the places, so a full form is open to it. */
export async function availabilityFor(services: Services, post: Post): Promise<Availability> {
  const { current, localised, editing } = post;
  if (!editing) return availabilityOf(services, current, localised.locale);
  return { closed: editing.refusal, places: await placesShown(services, current) };
}
