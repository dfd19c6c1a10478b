/** Whether a form takes answers, in words, for its card and its Share tab. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { OwnedForm } from '../catalogue/owned-forms.ts';
import { counted } from '../i18n/counted.ts';
import { zonedMoment } from './widgets.ts';

export interface FormState {
  name: 'Live' | 'Scheduled' | 'Closed' | 'Full' | 'Archived' | 'No longer served' | 'Draft';
  /** Follows the name: when it opens, closes or closed, or its limit. */
  detail?: Child;
}

/** `total` is its number of submissions, spam aside. */
export function stateOf(catalogue: Catalogue, form: OwnedForm, total: number): FormState {
  if (!form.isLive) return { name: 'No longer served' };
  const standing = catalogue.stateOf(form.handle);
  if (standing) return { name: standing === 'archived' ? 'Archived' : 'Closed' };
  const { opens, closes, limit } = form.definition;
  const hasPassed = (instant: string): boolean => Date.parse(instant) <= Date.now();
  if (closes && hasPassed(closes))
    return { name: 'Closed', detail: h('span', 'Closed ', zonedMoment(closes)) };
  if (opens && !hasPassed(opens))
    return { name: 'Scheduled', detail: h('span', 'Opens ', zonedMoment(opens)) };
  if (limit !== undefined && total >= limit)
    return { name: 'Full', detail: `Its limit is ${counted(limit, 'submission')}` };
  return { name: 'Live', detail: closes && h('span', 'Closes ', zonedMoment(closes)) };
}

export function stateBadge({ name }: FormState): Element {
  return h('span.badge.state', { dataState: name }, name);
}
