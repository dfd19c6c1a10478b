import type { Element, Properties } from 'hast';
import { h } from 'hastscript';
import { everyField, isRepeat } from '../engine/form.ts';
import { judge } from '../engine/judge.ts';
import { linkQuery, openingInput } from '../engine/opening.ts';
import { isSlotOnPage, stepsOf } from '../engine/paging.ts';
import { idOf } from '../engine/paths.ts';
import { missingFromLink, requiredLinkKeys } from '../engine/required-link.ts';
import { asSeenBy, formMark, hasPlaces } from '../engine/vacancies.ts';
import type { Verdict } from '../engine/verdict.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { BUILT_IN_TYPES } from '../fields/custom/site-types.ts';
import { isFileField } from '../fields/file/accept.ts';
import { engineFor } from '../fields/server-engine.ts';
import type { FormAssets, Site, SiteContext } from '../config/site.ts';
import { offersTool, toolControls, toolProperties } from './declarative.ts';
import { endingBox } from './ending.ts';
import { renderCustom } from './fields.ts';
import { languageSwitcher } from './languages.ts';
import { linkParameter } from './link-parameter.ts';
import { lookParts } from './look.ts';
import { headingTag, markdown } from '../markup/markdown.ts';
import { noticeBox } from './notice.ts';
import { actionUrl, pageData } from './page-data.ts';
import { applyPlugins } from './plugins.ts';
import type { View } from '../markup/question.ts';
import { carriedInputs, hasProblem, trapControls, viewMark, type FormState } from './state.ts';
import { hasSteps, questionToFocus, renderActions, renderSteps } from './steps.ts';
import { partialsNote, viewRequest } from './study.ts';
import { jsonScript } from '../markup/stringify.ts';
import { assetUrl, formUrl, intakeUrl } from '../config/urls.ts';
import { visibilityOf, type Visibility } from './visibility.ts';
import { asDrawn } from '../engine/drawn.ts';
import { behindStart } from './start.ts';
import { backQuery } from './back-state.ts';
import {
  afterEnding,
  asComeBackTo,
  backNotes,
  cancelLink,
  editToolProperties,
  savedElsewhere,
  waysToStop,
} from './coming-back.ts';

export interface Placement {
  /** The root's id, and the start of every id inside it. */
  id: string;
  /** The level of the form's title. */
  level: number;
  /** The name of the declarative tool, unique on the page. */
  tool: string;
  /** The site's own page chooses the language, so an embedded form has no switcher. */
  embedded?: boolean;
  /** It gets no script, as in a preview. */
  isInert?: boolean;
}

/** An earlier version has no script any more, and carries on by plain posts. */
export function assetsOf({ catalogue }: SiteContext, { form }: FullLocalisedForm): FormAssets | undefined {
  const assets = catalogue.assetsOf(form.handle);
  return assets?.version === form.version ? assets : undefined;
}

export function islandScript(context: SiteContext, localised: FullLocalisedForm): Element[] {
  const assets = assetsOf(context, localised);
  return assets ? [h('script', { type: 'module', src: assetUrl(context.site, assets.script) })] : [];
}

/** What a state means for the page: the verdict on its answers, the step, and what that step hides. */
export function situationOf(
  localised: FullLocalisedForm,
  state: FormState,
  types = BUILT_IN_TYPES,
): Visibility & { verdict: Verdict; step: number } {
  const input = state.input ?? openingInput(types.answers, localised.form.pages);
  const verdict = judge(
    { ...engineFor(types), meter: state.meter },
    asDrawn(types.answers, localised, state),
    input,
  );
  const steps = stepsOf(verdict);
  const step = steps.find((other) => other >= (state.step ?? 0)) ?? steps.at(-1)!;
  return { verdict, step, ...visibilityOf(verdict, step) };
}

function errorSummary({ slots, localised }: Verdict, state: FormState, { id, level }: Placement): Element {
  const shown = hasProblem(state);
  const items = state.faults?.map(({ field, message }) => {
    const slot = slots.get(field);
    return h('li', slot && isSlotOnPage(slot) ? h('a', { href: `#${idOf(id, field)}` }, message) : message);
  });
  return h(
    'div.aw-summary',
    { role: 'alert', tabIndex: -1, hidden: !shown, autoFocus: shown },
    h(headingTag(level + 1), localised.messages.problem),
    // For the island's own words, which are not Markdown.
    h('p'),
    noticeBox(state.notice),
    h('ul', items),
  );
}

/**
 * A static page cannot carry a key of its own for each visitor. With scripts off, this request
 * sets one as a cookie, so that a double click or a resend is stored once.
 */
function attemptRequest(site: Site, { form }: FullLocalisedForm, { seed }: FormState): Element {
  const src = intakeUrl(site, form, 'attempt') + (seed ? `?seed=${seed}` : '');
  return h('noscript', h('img', { src, alt: '', hidden: true }));
}

function restartButton(label?: string): Element {
  return h('button.aw-quiet', { type: 'button', value: 'restart' }, label);
}

function moreNote({ messages: { moreQuestions } }: FullLocalisedForm, state: FormState, id: string): Element {
  const href = typeof state.focus === 'string' && `#${idOf(id, state.focus)}`;
  const words = href ? h('a', { href }, moreQuestions) : moreQuestions;
  return h('p.aw-note.aw-more', { role: 'status', tabIndex: -1, autoFocus: !hasProblem(state) }, words);
}

function placesNote(localised: FullLocalisedForm, { places, held }: FormState): Element | undefined {
  if (!hasPlaces(localised.form)) return undefined;
  const { state, text } = formMark(places, localised, held);
  return h('p.aw-places', { dataState: state, dataLimit: localised.form.limit && '' }, text);
}

/** Every form that needs its link has the note. A page that everyone shares leaves it to the script. */
function incompleteNote(verdict: Verdict, { link, attempt, faults = [] }: FormState): Element | undefined {
  const keys = requiredLinkKeys(verdict.engine.types, verdict.localised.form);
  if (keys.length === 0) return undefined;
  const isUnsaid = (link ?? attempt) !== undefined && !faults.some(({ field }) => keys.includes(field));
  const fault = isUnsaid ? missingFromLink(verdict, keys) : undefined;
  return h('p.aw-note.aw-incomplete', { role: 'alert', hidden: !fault }, fault?.message);
}

/** One rendering of a form, which its parts share. */
interface Rendering extends SiteContext {
  localised: FullLocalisedForm;
  placement: Placement;
  state: FormState;
}

function formProperties({ site, localised, placement, state }: Rendering, view: View): Properties {
  const { form } = localised;
  // An edit link or a resume link is in the address already, and leads back to its own answers.
  const link = state.back ? undefined : state.link;
  return {
    method: 'post',
    action: actionUrl(site, localised, state).replace('?', `?${linkParameter(form, link)}`),
    hidden: !!state.usedLink,
    encType: everyField(form.pages).some(isFileField) ? 'multipart/form-data' : undefined,
    noValidate: true,
    // Firefox tells forms apart by their names.
    name: state.view ? `aw-${state.view}` : undefined,
    // Where the server cannot mark a view, this is what keeps a browser from refilling the form on Back.
    autoComplete: placement.embedded || site.endpoint || form.drafts === false ? ['off'] : undefined,
    // Astro's client router would post the form itself, and swap in whatever came back.
    dataAstroReload: '',
    ...(view.isTool && toolProperties(site, form, placement.tool, view.places)),
    ...(view.isTool && state.back?.kind === 'edit' && editToolProperties(form)),
  };
}

function formElement(
  rendering: Rendering,
  { verdict, step, unseen, isHidden }: ReturnType<typeof situationOf>,
): Element {
  const { site, catalogue, localised, placement, state } = rendering;
  const { form, messages } = localised;
  const { id, level } = placement;
  const { back } = state;
  const wanted = hasProblem(state) || state.hasMore ? undefined : state.focus;
  const focus = wanted === true ? (questionToFocus(verdict, step) ?? true) : wanted;
  const view: View = {
    id,
    errors: new Map(state.faults?.map((fault) => [fault.field, fault.message])),
    isHidden,
    seed: state.seed,
    focus: focus === true ? undefined : focus,
    places: state.places && asSeenBy(state.places, state.held),
    isTool: offersTool(site, form),
    customise: (field, box) => renderCustom(catalogue.types, field, box),
  };
  const switcher = placement.embedded ? undefined : languageSwitcher(localised);
  // Enter presses the first submit button, which must not be Remove, Change or a language.
  const forEnter = h('button.aw-unseen', { type: 'submit', tabIndex: -1, ariaHidden: 'true' }, messages.next);
  const resumed = [`${messages.resumed} `, restartButton(messages.startAgain)];
  const isFirstStep = step === stepsOf(verdict)[0];

  const element = h(
    'form',
    formProperties(rendering, view),
    viewMark(state),
    switcher || form.review || everyField(form.pages).some((field) => isRepeat(field) || field.optionsFrom)
      ? forEnter
      : null,
    switcher,
    form.description
      ? h('div.aw-intro', { hidden: !isFirstStep }, markdown(form.description, level + 1))
      : null,
    form.drafts === false ? null : h('p.aw-note.aw-resumed', { hidden: true }, resumed),
    placesNote(localised, state),
    partialsNote(localised),
    state.hasMore ? moreNote(localised, state, id) : null,
    errorSummary(verdict, state, placement),
    savedElsewhere(localised, back),
    ...behindStart(localised, state, placement.isInert, [
      ...renderSteps(verdict, view, step, level + 1, focus === true),
      renderActions(verdict, step),
      waysToStop(verdict, step, back),
    ]),
    trapControls(state, view.isTool),
    carriedInputs({ ...state, step: hasSteps(form) ? step : undefined, unseen }),
    state.attempt ? null : attemptRequest(site, localised, state),
    state.attempt || state.usedLink || placement.isInert
      ? null
      : viewRequest(localised, actionUrl(site, localised, state)),
  );
  if (view.isTool) element.children.push(...toolControls(site, verdict, element, step));
  return element;
}

/** What only a form with a script has: a box for its ending, and its data. */
function islandParts({ site, localised, placement, state }: Rendering, assets: FormAssets): Element[] {
  const { form, messages, locale } = localised;
  const { back } = state;
  const again = back ? afterEnding(site, localised, state) : restartButton(messages.again);
  // An invitation serves one response.
  if (form.access === 'invite') again.properties.hidden = true;
  const ending = endingBox(localised, placement.level, again);
  Object.assign(ending.properties, { role: 'status', tabIndex: -1, hidden: true });
  const link = back ? backQuery(back) : state.link;
  const query = link ? `?${linkQuery(link).toString()}` : '';
  const served = {
    address: state.attempt && formUrl(site, form, locale) + query,
    hasLink: state.link !== undefined || undefined,
    seed: state.seed,
    start: state.start,
    assigned: state.assigned,
  };
  return [ending, jsonScript('application/json', { ...pageData(site, localised, assets, state), ...served })];
}

/** The one renderer: the static page, the page after a post and an embedded form all come from here. */
export function renderForm(
  context: SiteContext,
  shown: FullLocalisedForm,
  placement: Placement,
  state: FormState = {},
): { root: Element; css: string } {
  const { site, catalogue } = context;
  const localised = asComeBackTo(shown, state.back);
  const { form, locale, dir } = localised;
  const rendering = { site, catalogue, localised, placement, state };
  const situation = situationOf(localised, state, catalogue.types);
  const assets = placement.isInert ? undefined : assetsOf(context, localised);
  const { className, pictures } = lookParts(context, localised);
  const incomplete = incompleteNote(situation.verdict, state);
  const questions = formElement(rendering, situation);
  // What a post brought stays on the screen.
  if (incomplete && !incomplete.properties.hidden && !state.attempt) questions.properties.hidden = true;
  const root = h(
    assets?.tag ?? 'askwell-form',
    { className, id: placement.id, lang: locale, dir, dataAskwell: form.handle, dataLayout: form.layout },
    pictures,
    h(headingTag(placement.level), { className: ['aw-title'] }, form.name),
    state.usedLink ? h('div.aw-note.aw-used', { tabIndex: -1 }, noticeBox(state.usedLink)) : null,
    ...backNotes(localised, state),
    incomplete,
    questions,
    cancelLink(site, localised, state.back),
    assets && islandParts(rendering, assets),
  );
  return { root: applyPlugins(site, localised, root), css: situation.css };
}
