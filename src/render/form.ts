import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Fault } from '../engine/faults.ts';
import { fieldsOf } from '../engine/form.ts';
import type { Input } from '../engine/input.ts';
import { own } from '../engine/submission.ts';
import { RENDERERS } from '../fields/renderers.ts';
import type { FullEdition } from '../i18n/localise.ts';
import type { Island, Site } from '../server/site.ts';
import { headingTag, markdown } from './markdown.ts';
import { actionUrl, pageData } from './page-data.ts';
import { jsonScript } from './stringify.ts';
import { assetUrl, intakeUrl } from './urls.ts';

/** What a round trip brings back. The prerendered page has none of it. */
export interface FormState {
  input?: Input;
  faults?: Fault[];
  /** A problem that belongs to no field. */
  notice?: string;
  /** Tells this person's resend from another person's equal answers. */
  attempt?: string;
}

export interface Placement {
  /** The root's id, and the start of every id inside it. */
  id: string;
  /** The level of the form's title. */
  level: number;
}

export function hasProblem({ faults = [], notice }: FormState): boolean {
  return faults.length > 0 || notice !== undefined;
}

/** An earlier version has no script any more, and carries on by plain posts. */
export function islandOf(site: Site, { form }: FullEdition): Island | undefined {
  const current = site.definitions.find((definition) => definition.handle === form.handle);
  return current?.version === form.version ? own(site.islands, form.handle) : undefined;
}

export function islandScript(site: Site, edition: FullEdition): Element[] {
  const island = islandOf(site, edition);
  return island ? [h('script', { type: 'module', src: assetUrl(site, island.script) })] : [];
}

function errorSummary({ form, messages }: FullEdition, state: FormState, { id, level }: Placement): Element {
  const shown = hasProblem(state);
  const keys = new Set(fieldsOf(form).map((field) => field.key));
  const items = state.faults?.map(({ field, message }) =>
    h('li', keys.has(field) ? h('a', { href: `#${id}-${field}` }, message) : message),
  );
  return h(
    'div.aw-summary',
    { role: 'alert', tabIndex: -1, hidden: !shown, autoFocus: shown },
    h(headingTag(level + 1), messages.problem),
    h('p', state.notice),
    h('ul', items),
  );
}

/**
 * A static page cannot carry a key of its own for each visitor. With scripts off, this request
 * sets one as a cookie, so that a double click or a resend is stored once.
 */
function attemptMarker(site: Site, { form }: FullEdition, { attempt }: FormState): Element {
  if (attempt) return h('input', { type: 'hidden', name: '_attempt', value: attempt });
  return h('noscript', h('img', { src: intakeUrl(site, form, 'attempt'), alt: '', hidden: true }));
}

export function endingBox(
  edition: FullEdition,
  level: number,
  restart: Element,
  ...body: Element[]
): Element {
  const { thanksTitle } = edition.messages;
  return h('div.aw-thanks', h(headingTag(level + 1), thanksTitle), h('div', body), restart);
}

/** The one renderer: the static page, the page after a post and an embedded form all come from here. */
export function renderForm(
  site: Site,
  edition: FullEdition,
  placement: Placement,
  state: FormState = {},
): Element {
  const { form, messages, locale } = edition;
  const { id, level } = placement;
  const errors = new Map(state.faults?.map((fault) => [fault.field, fault.message]));
  const questions = fieldsOf(form).map((field) =>
    RENDERERS[field.type]({
      field,
      path: field.key,
      id: `${id}-${field.key}`,
      raw: own(state.input, field.key),
      error: errors.get(field.key),
      messages,
      level: level + 1,
    }),
  );
  const island = islandOf(site, edition);
  const restart = h('button.aw-quiet', { type: 'button', value: 'restart' }, messages.again);
  const ending = endingBox(edition, level, restart);
  Object.assign(ending.properties, { role: 'status', tabIndex: -1, hidden: true });
  return h(
    island?.tag ?? 'askwell-form',
    { className: ['aw'], id, lang: locale, dataAskwell: form.handle },
    h(headingTag(level), { className: ['aw-title'] }, form.name),
    h(
      'form',
      // Astro's client router would post the form itself, and swap in whatever came back.
      { method: 'post', action: actionUrl(site, edition), noValidate: true, dataAstroReload: '' },
      form.description ? h('div.aw-intro', markdown(form.description, level + 1)) : null,
      errorSummary(edition, state, placement),
      questions,
      h('div.aw-actions', h('button', { type: 'submit' }, messages.submit)),
      attemptMarker(site, edition, state),
    ),
    island && [ending, jsonScript('application/json', pageData(site, edition))],
  );
}
