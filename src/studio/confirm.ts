import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { postButton } from './controls.ts';
import { notFound } from './guard.ts';
import { isMarked, once } from './once.ts';
import { page, redirect } from './page.ts';
import { route, type Handler, type Query, type Route, type Visit } from './route.ts';

export interface Confirmation {
  /** Names the thing: "Revoke the key “Kiosk”?" */
  question: string;
  /** Shows it, where its name would not do. */
  subject?: Child;
  /** What will happen, a paragraph each. */
  effects: Child[];
  /** Blocks that follow those. */
  details?: Child[];
  /** The words of the button that does it, where it posts, and what. */
  button: string;
  action: string;
  values?: Query;
  /** Where Cancel leads. */
  back: string;
  /** In place of "Cancel", where that is the deed itself. */
  decline?: string;
  /** On a form's page: the path of its tab. */
  tab?: string;
  /** Default: `danger`. */
  kind?: 'danger' | 'primary';
}

/** On a form's page it has the question as its heading. */
export function confirmCard(confirmation: Confirmation): Element {
  const { question, effects, button, action, values, back, tab, kind = 'danger' } = confirmation;
  const { subject, details = [], decline = 'Cancel' } = confirmation;
  return h(
    'div.card.confirm',
    tab === undefined ? null : h('h2', question),
    subject,
    effects.flatMap((effect) => (effect ? h('p', effect) : [])),
    ...details,
    h('div.row', postButton(action, button, values, kind), h('a.button', { href: back }, decline)),
  );
}

/** The page that asks first. Serve it at the GET of the address that does the work at its POST. */
export function confirmPage(visit: Visit, confirmation: Confirmation): Response {
  const { question, tab } = confirmation;
  return page(visit, { title: question, tab, narrow: tab === undefined }, confirmCard(confirmation));
}

/**
 * For a question, or its answer, about something that is no longer there. Back and a second tab lead here, so a
 * person is told so on the list. A post from anywhere else is refused.
 */
export function goneAlready(visit: Visit, back: string, words: string, refusal = notFound()): Response {
  if (visit.request.method === 'POST' && !isMarked(visit)) throw refusal;
  return redirect(visit, back, words);
}

/** An owner's address that asks at its GET, and acts once at its POST. */
export function askingFirst<L extends 'workspace' | 'form' | 'submission'>(
  level: L,
  path: string,
  ask: Handler<L>,
  act: Handler<L>,
): Route[] {
  return [route(level, 'GET', path, ask, 'owner'), once(route(level, 'POST', path, act))];
}
