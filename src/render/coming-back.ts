/** What an edit link, a resume link and "Finish later" add to a form. */
import type { Element, ElementContent, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import type { Site } from '../config/site.ts';
import { formUrl, intakeUrl, responsePath, routeUrl } from '../config/urls.ts';
import { CANCEL_PARAMETER } from '../engine/back-links.ts';
import type { Messages, Questionnaire } from '../engine/localised-form.ts';
import { linkQuery } from '../engine/opening.ts';
import { stepsOf } from '../engine/paging.ts';
import { placesAsked } from '../engine/places-asked.ts';
import { needingNoLink } from '../engine/required-link.ts';
import type { Verdict } from '../engine/verdict.ts';
import { ANSWER_TYPES } from '../fields/types.ts';
import type { MessageName } from '../i18n/en.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import type { BackData } from '../island/live-form.ts';
import { intentButton } from '../markup/question.ts';
import { backQuery, type BackState, type EditState, type Listed } from './back-state.ts';
import { hasProblem, type FormState } from './state.ts';
import { typedAnswers } from './typed-answers.ts';
import { SECRET_REFERRER } from './headers.ts';
import { clipped } from '../markup/tool-parameter.ts';
import { LONGEST_NAME } from './declarative.ts';
import { BUILT_IN_ENDINGS, endingBody, endingOf, waitingLines, type Standing } from './ending.ts';

const FOR_CANCELLING: MessageName[] = ['cancelTitle', 'cancelWarning', 'cancelConfirm', 'cancelDecline'];

export function backMessages({ editable, resume }: Questionnaire, back?: BackState): MessageName[] {
  return [
    ...(editable || resume ? (['linkCopied'] as const) : []),
    ...(resume ? (['laterFailed', 'laterSent'] as const) : []),
    ...(back?.kind === 'edit' ? FOR_CANCELLING : []),
  ];
}

/** The form as a link's page has it. That page keeps no draft, and an edit is not counted or saved for later. */
export function asComeBackTo(localised: FullLocalisedForm, back?: BackState): FullLocalisedForm {
  if (!back) return localised;
  const { messages } = localised;
  const form = { ...localised.form, drafts: false as const };
  if (back.kind === 'resume') return { ...localised, form };
  for (const key of ['resume', 'funnel', 'partials'] as const) Reflect.deleteProperty(form, key);
  return needingNoLink(ANSWER_TYPES, {
    ...localised,
    form,
    messages: { ...messages, submit: messages.saveChanges! },
  });
}

/** These repeat the page's headers, which a proxy may replace. */
export function secretPageMeta(): Element[] {
  return [
    h('meta', { name: 'robots', content: 'noindex' }),
    h('meta', { name: 'referrer', content: SECRET_REFERRER }),
  ];
}

export function backData(site: Site, back: BackState | undefined): BackData | undefined {
  if (!back) return undefined;
  const { kind, secret, base } = back;
  return { kind, secret, base, url: kind === 'edit' ? routeUrl(site, responsePath(secret)) : undefined };
}

/** Where the person stands, in words. */
export function standingWords(localised: FullLocalisedForm, standing: Standing): Element[] {
  const { form, messages } = localised;
  const complete = placesAsked(form, standing) > 0 ? 'responsePlaced' : 'responseStored';
  const name = BUILT_IN_ENDINGS[standing.outcome ?? 'complete'] ?? complete;
  return [h('p', messages[name]), ...waitingLines(localised, standing)];
}

export function standingOf(localised: FullLocalisedForm, { submission, position }: EditState): Element[] {
  const { answers, outcome, submittedAt } = submission;
  return standingWords(localised, { answers, outcome, position, now: Date.parse(submittedAt) });
}

/** After "Your changes have been saved", the built-in thanks would only say that again. */
export function endingAfterEdit(localised: FullLocalisedForm, verdict: Verdict): ElementContent[] {
  return endingOf(localised, verdict).text === undefined
    ? standingWords(localised, verdict)
    : endingBody(localised, verdict);
}

function listing(intro: string | undefined, listed: Listed | undefined, messages: Messages): Child {
  const answers = listed && typedAnswers(listed.input, listed.fields, messages);
  return answers?.children.length ? h('div.aw-note.aw-back', h('p', intro), answers) : null;
}

/** Between the title and the form. */
export function backNotes(localised: FullLocalisedForm, state: FormState): Child[] {
  const { messages } = localised;
  const { back } = state;
  if (!back) return [];
  const dropped = listing(messages.notAsked, back.dropped, messages);
  if (back.kind === 'resume')
    return [back.base ? h('p.aw-note.aw-back', messages.laterResumed) : null, dropped];
  const standing = back.ending
    ? h(
        'div.aw-note.aw-back',
        { role: 'status', tabIndex: -1, autoFocus: !hasProblem(state) },
        h('h2', messages.changesSaved),
        back.ending,
      )
    : h('div.aw-note.aw-back', h('h2', messages.yourResponse), standingOf(localised, back));
  return [standing, dropped];
}

/** Under the error summary, which says why. */
export function savedElsewhere({ messages }: FullLocalisedForm, back: BackState | undefined): Child {
  return back?.kind === 'edit' ? listing(messages.editTheirs, back.theirs, messages) : null;
}

/** A link, since it only leads to the page that asks. */
export function cancelLink(site: Site, localised: FullLocalisedForm, back: BackState | undefined): Child {
  if (back?.kind !== 'edit' || back.submission.outcome === 'cancelled') return null;
  const { form, messages, locale } = localised;
  const href = `${intakeUrl(site, form, 'view')}?${backQuery(back)}&${CANCEL_PARAMETER}&locale=${locale}`;
  return h('p.aw-back.aw-cancel', h('a', { href }, messages.cancelResponse));
}

/** A link to the blank form, since emptying this page would leave the secret in its address. An edit offers none. */
export function afterEnding(
  site: Site,
  { form, locale, messages }: FullLocalisedForm,
  state: FormState,
): Element {
  if (state.back!.kind === 'edit') return h('span');
  return h(
    'a',
    {
      href:
        formUrl(state.home ?? site, form, locale) +
        (state.link ? `?${linkQuery(state.link).toString()}` : ''),
    },
    messages.again,
  );
}

export function editToolProperties({ name }: Questionnaire): Properties {
  return {
    tooldescription: `Save changes to the stored response that the form shows: ${clipped(name, LONGEST_NAME)}`,
  };
}

/** Below Next: a way to stop, on any page. */
export function waysToStop(verdict: Verdict, step: number, back: BackState | undefined): Child {
  const { form, messages } = verdict.localised;
  if (back?.kind === 'edit') {
    const hidden = step >= stepsOf(verdict).at(-1)!;
    return h('p.aw-stop', { hidden }, intentButton('save', {}, messages.saveChanges));
  }
  if (!form.resume) return null;
  const button = intentButton('later', { className: ['aw-quiet'] }, messages.finishLater);
  return h(null, h('p.aw-stop', button), h('div.aw-note.aw-later', { hidden: true, tabIndex: -1 }));
}
