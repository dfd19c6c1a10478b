/** The store's counts, as the public may see them. Quotas are never among them. */
import { groupMembers, isRepeat, type Definition, type Field, type Text } from '../engine/form.ts';
import { onceEach } from '../engine/once-each.ts';
import type { Submission } from '../engine/submission.ts';
import { hasCapacity, hasPlaces, vacancyOf, type Vacancies, type Vacancy } from '../engine/vacancies.ts';
import type { Services } from '../services/services.ts';
import type { FormId } from '../store/forms.ts';
import { groupCommit } from '../store/group-commit.ts';
import { placeInQueue, type Fill, type Places } from '../store/places/read.ts';
import type { Store } from '../store/store.ts';

function vacancyIn({ limit, taken, waiting }: Fill): Vacancy {
  return { capacity: limit, left: Math.max(0, limit - taken), waiting };
}

/** Whether everyone is asked one of these fields, must answer it, and cannot for want of places. */
function barsEveryone(places: Vacancies, fields: Field<Text>[], prefix = ''): boolean {
  return fields.some((field) => {
    const { key, when, required, options = [] } = field;
    if (when) return false;
    if (isRepeat(field)) return field.min > 0 && barsEveryone(places, field.fields, `${prefix}${key}.`);
    const members = groupMembers(field);
    if (members) return barsEveryone(places, members, prefix);
    // With every option hidden, the question is not asked.
    if (required !== true || !hasCapacity(field) || options.every((option) => option.when)) return false;
    const open = options.filter(({ value }) => vacancyOf(places, prefix + key, value)?.left !== 0);
    const fewest = 'min' in field && typeof field.min === 'number' ? field.min : 1;
    return open.length < Math.max(fewest, 1);
  });
}

export function vacanciesIn({ pages, waitlist }: Definition, { limit, options }: Places): Vacancies {
  const places: Vacancies = {
    full: false,
    waitlist: !!waitlist,
    form: limit && vacancyIn(limit),
    options: options.map(({ field, value, ...fill }) => ({ field, value, ...vacancyIn(fill) })),
  };
  places.full =
    places.form?.left === 0 || pages.some((page) => !page.when && barsEveryone(places, page.fields));
  return places;
}

async function readEach(store: Store, forms: Definition[]): Promise<Vacancies[]> {
  const found = new Map<Definition, Vacancies>();
  for (const form of new Set(forms))
    found.set(form, vacanciesIn(form, await store.placesOf(store.formIdOf(form))));
  return forms.map((form) => found.get(form)!);
}

const readerOf = onceEach((store: Store) => groupCommit((forms: Definition[]) => readEach(store, forms)));

/**
 * Nothing, and no query, for a form with no places. Those who ask while a query runs share the next one, so a crowd
 * of visitors does not hold up the writes, and nobody gets counts from before they asked.
 */
export async function vacanciesOf(
  { store }: Pick<Services, 'store'>,
  form: Definition,
): Promise<Vacancies | undefined> {
  return hasPlaces(form) ? readerOf(store).add(form) : undefined;
}

/** For a page, which shows without its counts while the store is down. */
export function placesShown(
  services: Pick<Services, 'store'>,
  form: Definition,
): Promise<Vacancies | undefined> {
  return vacanciesOf(services, form).catch(() => undefined);
}

/** On the waiting list, from 1. The answers are stored by now, so a failure only leaves it out. */
export async function positionOf(
  { store }: Pick<Services, 'store'>,
  form: FormId,
  { id, outcome }: Pick<Submission, 'id' | 'outcome'>,
): Promise<number | undefined> {
  return outcome === 'waiting' ? placeInQueue(store.db, form, id).catch(() => undefined) : undefined;
}
