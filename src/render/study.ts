/** What a study's page has besides its questions. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { actionFor } from '../engine/action.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { hasSteps } from './steps.ts';

/** On every page, since someone may come back to any of them. A form of one page has no turn at which to keep anything. */
export function partialsNote({ form, messages }: FullLocalisedForm): Element | undefined {
  return form.partials && hasSteps(form) ? h('p.aw-partials', messages.partialsKept) : undefined;
}

/** With scripts off this request counts the view, since the page itself may come from a cache or another host. */
export function viewRequest({ form }: FullLocalisedForm, action: string): Element | undefined {
  const src = actionFor(action, 'count');
  return form.funnel ? h('noscript', h('img', { src, alt: '', hidden: true })) : undefined;
}
