/** Whether a form takes answers, in words, for its card and its Share tab. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { OwnedForm } from '../catalogue/owned-forms.ts';
import { counted } from '../i18n/counted.ts';
import { vacanciesIn } from '../intake/vacancies.ts';
import type { Services } from '../services/services.ts';
import { placesOf, type Places } from '../store/places/read.ts';
import { hasPlacesTab } from './places/pools.ts';
import { zonedMoment } from './widgets.ts';

export interface FormState {
  name: 'Live' | 'Scheduled' | 'Closed' | 'Full' | 'Archived' | 'No longer served' | 'Draft';
  /** Follows the name: when it opens, closes or closed, or its limit. */
  detail?: Child;
}

/** Nothing, and no query, for a form that has neither places nor quotas. */
export async function fillOf(
  { store }: Services,
  { id, definition }: OwnedForm,
): Promise<Places | undefined> {
  return hasPlacesTab(definition) ? placesOf(store.db, id) : undefined;
}

export function stateOf(catalogue: Catalogue, form: OwnedForm, places: Places | undefined): FormState {
  if (!form.isLive) return { name: 'No longer served' };
  const standing = catalogue.stateOf(form.handle);
  if (standing) return { name: standing === 'archived' ? 'Archived' : 'Closed' };
  const { opens, closes, limit, waitlist } = form.definition;
  const hasPassed = (instant: string): boolean => Date.parse(instant) <= Date.now();
  if (closes && hasPassed(closes))
    return { name: 'Closed', detail: h('span', 'Closed ', zonedMoment(closes)) };
  if (opens && !hasPassed(opens))
    return { name: 'Scheduled', detail: h('span', 'Opens ', zonedMoment(opens)) };
  const left = places && vacanciesIn(form.definition, places);
  if (left?.full && waitlist) return { name: 'Live', detail: 'Full, so new responses join the waiting list' };
  if (left?.full && left.form?.left !== 0)
    return { name: 'Full', detail: 'A required question has no places left' };
  if (left?.full)
    return {
      name: 'Full',
      detail: `Its limit is ${counted(limit!, form.definition.seats ? 'place' : 'submission')}`,
    };
  return { name: 'Live', detail: closes && h('span', 'Closes ', zonedMoment(closes)) };
}

export function stateBadge({ name }: FormState): Element {
  return h('span.badge.state', { dataState: name }, name);
}
