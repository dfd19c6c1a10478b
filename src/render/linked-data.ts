/** JSON-LD. After a declarative call, the blocks of the page that it lands on are the agent's result. */
import type { Element, ElementContent } from 'hast';
import type { Fault } from '../engine/faults.ts';
import type { Outcome } from '../engine/submission.ts';
import type { Vacancies } from '../engine/vacancies.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { markdown } from '../markup/markdown.ts';
import { jsonScript } from '../markup/stringify.ts';

export interface Stored {
  success: true;
  /** The prerendered thanks page knows none. */
  id?: string;
  outcome?: Outcome;
  /** On the waiting list, from 1. */
  position?: number;
  redirect?: string;
  /** On an editable form: the secret that opens the response, and its page. */
  edit?: string;
  editUrl?: string;
}

export interface NotStored {
  success: false;
  /** `incomplete` is no failure: the form goes on from `next`. */
  code: 'invalid' | 'incomplete' | 'closed' | 'refused';
  error: string;
  errors?: Fault[];
  places?: Vacancies;
  /** After "Finish later". */
  resume?: { url: string; expiresAt: string };
  /** Of a stored response that cannot be changed. */
  outcome?: Outcome;
  /** In seconds. */
  retryAfter?: number;
  next?: { tool?: string; page: number; pages: number; needsPerson: boolean };
}

export type PostResult = Stored | NotStored;

function block(type: string, properties: object): Element {
  const data = { '@context': 'https://schema.org', '@type': type, ...properties };
  return jsonScript('application/ld+json', data);
}

function textOf(node: ElementContent): string {
  if (node.type === 'element') return node.children.map(textOf).join('');
  return node.type === 'text' ? node.value : '';
}

/** schema.org has no type for a survey, so it is the page, or a part of the site's own page. */
export function surveyData({ form }: FullLocalisedForm, type: 'WebPage' | 'WebPageElement'): Element {
  const description = form.description && markdown(form.description, 1).map(textOf).join('');
  return block(type, { name: form.name, description });
}

export function outcomeData(outcome: PostResult): Element {
  const unfinished = !outcome.success && outcome.code === 'incomplete' ? 'Active' : 'Failed';
  const actionStatus = `${outcome.success ? 'Completed' : unfinished}ActionStatus`;
  return block('ReplyAction', { actionStatus, ...outcome });
}
