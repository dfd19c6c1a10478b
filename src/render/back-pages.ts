/** The pages of an edit link or a resume link that have no form to fill. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { SiteContext } from '../config/site.ts';
import { formUrl, intakeUrl, type Addressing } from '../config/urls.ts';
import { hasPlaces } from '../engine/vacancies.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { backQuery, type EditState, type Listed } from './back-state.ts';
import { cancelLink, standingOf } from './coming-back.ts';
import { offersTool } from './declarative.ts';
import { htmlDocument, plainPage } from './document.ts';
import { laterLinkBox } from './link-box.ts';
import type { NotStored, PostResult } from './linked-data.ts';
import { noticeBox } from './notice.ts';
import { typedAnswers } from './typed-answers.ts';

function page(
  context: SiteContext,
  localised: FullLocalisedForm,
  heading: string,
  body: Child[],
  result: PostResult,
  home?: Addressing,
): string {
  const title = `${heading} – ${localised.form.name}`;
  return htmlDocument(context, plainPage(context, localised, title, h('div', ...body), result, home));
}

function newResponseLink({ site }: SiteContext, localised: FullLocalisedForm, home?: Addressing): Child {
  const { form, locale, messages } = localised;
  // It would lead to a refusal.
  if (form.access) return null;
  return h('p.aw-cancel', h('a', { href: formUrl(home ?? site, form, locale) }, messages.again));
}

function answerList({ messages }: FullLocalisedForm, { input, fields }: Listed): Element {
  return h('div.aw-answers', typedAnswers(input, fields, messages));
}

export interface Fixed {
  back: EditState;
  answers: Listed;
  /** Why a response that stands cannot be changed. */
  reason?: string;
  mayCancel: boolean;
  result: PostResult;
  home?: Addressing;
}

/** A response that cannot be changed. */
export function fixedResponseDocument(
  context: SiteContext,
  localised: FullLocalisedForm,
  fixed: Fixed,
): string {
  const { messages } = localised;
  const { back, answers, reason, mayCancel, result, home } = fixed;
  const standing = back.ending ?? standingOf(localised, back);
  const body = [
    h('div.aw-note', h('h2', messages.yourResponse), standing, noticeBox(reason)),
    answerList(localised, answers),
    mayCancel ? cancelLink(context.site, localised, back) : null,
    back.submission.outcome === 'cancelled' ? newResponseLink(context, localised, home) : null,
  ];
  return page(context, localised, messages.yourResponse!, body, result, home);
}

/** Asks before it cancels. An agent may bring the person here, but the press is theirs. */
export function cancelDocument(
  context: SiteContext,
  localised: FullLocalisedForm,
  back: EditState,
  answers: Listed,
): string {
  const { site } = context;
  const { form, messages, locale } = localised;
  const query = `?${backQuery(back)}&locale=${locale}`;
  const tool = offersTool(site, form) && {
    toolname: 'cancel_response',
    tooldescription: 'Cancels this response for good, once the person presses the button.',
  };
  const question = h(
    'form',
    { method: 'post', action: intakeUrl(site, form, 'cancel') + query, ...tool },
    h('h2', messages.cancelTitle),
    h('p', hasPlaces(form) ? `${messages.cancelPlace} ` : '', messages.cancelWarning),
    h(
      'div.aw-actions',
      h('button', { type: 'submit' }, messages.cancelConfirm),
      h('a', { href: intakeUrl(site, form, 'view') + query }, messages.cancelDecline),
    ),
  );
  const result: NotStored = { success: false, code: 'incomplete', error: 'Nothing is cancelled yet.' };
  const body = [h('div.aw-note.aw-asking', question), answerList(localised, answers)];
  return page(context, localised, messages.cancelTitle!, body, result);
}

/** After "Finish later" by a plain post. */
export function savedDocument(
  context: SiteContext,
  localised: FullLocalisedForm,
  resume: { url: string; expiresAt: string },
): string {
  const error = 'Nothing is submitted yet: the answers are saved, and `resume.url` goes on from them.';
  const box = h('div.aw-note', laterLinkBox(localised, resume, resume.expiresAt));
  const result: NotStored = { success: false, code: 'incomplete', error, resume };
  return page(context, localised, localised.messages.laterTitle!, [box], result);
}

/** A link that opens nothing, or no longer. `answers` are saved ones that the form cannot take now. */
export function deadLinkDocument(
  context: SiteContext,
  localised: FullLocalisedForm,
  notice: string,
  result: NotStored,
  answers?: Listed,
): string {
  const body = [
    h('div.aw-note', noticeBox(notice)),
    answers ? answerList(localised, answers) : newResponseLink(context, localised),
  ];
  return htmlDocument(context, plainPage(context, localised, localised.form.name, h('div', ...body), result));
}
