/** Pages that say no, where the form itself cannot be shown. */
import { h, type Child } from 'hastscript';
import type { Messages } from '../engine/localised-form.ts';
import type { Definition, Field } from '../engine/form.ts';
import type { Input } from '../engine/input.ts';
import { localise } from '../i18n/localise.ts';
import type { SiteContext } from '../config/site.ts';
import { htmlDocument, ownDocument, plainPage, type Language } from './document.ts';
import { outcomeData, type NotStored } from './linked-data.ts';
import { noticeBox } from './notice.ts';
import { typedAnswers } from './typed-answers.ts';
import { formUrl, type Addressing } from '../config/urls.ts';

export interface Refused {
  /** Plain text, as it may quote the request. */
  reason: string;
  outcome: NotStored;
  /** What was posted, if it could be read and is certain not to be stored. */
  input?: Input;
}

function unsavedAnswers({ input }: Refused, fields: Field[], messages: Messages): Child[] {
  const answers = input && typedAnswers(input, fields, messages);
  return answers?.children.length ? [h('p', messages.unsaved), answers] : [];
}

export function refusalDocument(
  context: SiteContext,
  definition: Definition,
  locale: string,
  refused: Refused & { notice?: string; home?: Addressing },
): string {
  const localised = localise(definition, locale);
  const { form, messages } = localised;
  const fields = form.pages.flatMap((page) => page.fields);
  const summary = [h('h2', messages.problem), noticeBox(refused.notice), h('p', refused.reason)];
  const body = h('div', h('div.aw-summary', summary), ...unsavedAnswers(refused, fields, messages));
  const title = `${messages.errorTitle} ${form.name}`;
  return htmlDocument(context, plainPage(context, localised, title, body, refused.outcome, refused.home));
}

export function noSubmissionDocument(
  context: SiteContext,
  definition: Definition,
  outcome: NotStored,
  home?: Addressing,
): string {
  const localised = localise(definition);
  const { form, messages, locale } = localised;
  const restart = h('a', { href: formUrl(home ?? context.site, form, locale) }, messages.again);
  const body = h('div.aw-note', h('p', messages.noSubmission), form.access ? null : restart);
  return htmlDocument(context, plainPage(context, localised, form.name, body, outcome, home));
}

/** For a request that reached no form, and so has neither its name nor its layout. */
export function failureDocument({ catalogue }: SiteContext, language: Language, refused: Refused): string {
  const { messages } = language;
  const noIndex = h('meta', { name: 'robots', content: 'noindex' });
  const tags = [noIndex, h('title', messages.problem), outcomeData(refused.outcome)];
  const content = h(
    'div.aw',
    h('h1.aw-title', messages.problem),
    h('p.aw-note.aw-closed.aw-missing', refused.reason),
    ...unsavedAnswers(refused, [], messages),
  );
  return ownDocument(language, tags, catalogue.style(catalogue.theme), content);
}
