import { SERVER_KEYS, type Messages, type Questionnaire } from '../engine/localised-form.ts';
import { asksPerson } from '../engine/answer-type.ts';
import { everyField } from '../engine/form.ts';
import { KEY_PARAMETER, openingInput } from '../engine/opening.ts';
import { personalKeys } from '../engine/personal-link.ts';
import { hasPlaces, PLACE_MESSAGES } from '../engine/vacancies.ts';
import { withoutListFiles } from '../fields/list/for-page.ts';
import { ANSWER_TYPES, traitsOf } from '../fields/types.ts';
import { withFittedMessages } from '../fields/wording.ts';
import type { MessageName } from '../i18n/en.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import type { PageData } from '../island/live-form.ts';
import type { FormAssets, Site } from '../config/site.ts';
import { linkedForm } from './links.ts';
import { hasSteps } from './steps.ts';
import type { FormState } from './state.ts';
import { assetUrl, HOME_PARAMETER, homeUrl, intakeUrl } from '../config/urls.ts';
import { hasStarts } from '../engine/outcome.ts';
import { blinded } from './start.ts';
import { postQuery, type BackState } from './back-state.ts';
import { backData, backMessages } from './coming-back.ts';

const ALWAYS_SENT: MessageName[] = [
  'required',
  'invalid',
  'option',
  'submit',
  'sending',
  'retry',
  'errorTitle',
  'notSent',
  'agentFilled',
  'agentChanged',
];
const FOR_STEPS: MessageName[] = ['next', 'progress'];
const FOR_REVIEW: MessageName[] = ['change', 'unanswered'];
const FOR_DIALOG: MessageName[] = ['confirmTitle', 'confirmIntro', 'confirm', 'decline', 'unanswered'];

/** A message named after a field's key, such as `min` or `date.min`, is sent only where a field has that key. */
function messagesInUse({ form, messages }: FullLocalisedForm, back?: BackState): Messages {
  const names = new Set<string>([
    ...ALWAYS_SENT,
    ...backMessages(form, back),
    ...(hasSteps(form) ? FOR_STEPS : []),
    ...(form.review ? FOR_REVIEW : []),
    ...(hasStarts(form) ? ['notStarted'] : []),
    ...(hasPlaces(form) ? PLACE_MESSAGES : []),
    ...(asksPerson(ANSWER_TYPES, form) ? FOR_DIALOG : []),
  ]);
  for (const field of everyField(form.pages)) {
    for (const name of traitsOf(field).page?.(field).messages ?? []) names.add(name);
    for (const code of ['invalid', 'required', ...Object.keys(field)])
      names.add(code).add(`${field.type}.${code}`);
  }
  return Object.fromEntries(Object.entries(messages).filter(([name]) => names.has(name)));
}

/** The address names the version, locale, start and shuffle that the person saw. Their answers are judged and stored by those. */
export function actionUrl(
  site: Site,
  { form, locale }: FullLocalisedForm,
  { link, seed, start, back: opened, home = site.endpoint ? site : undefined }: FormState,
): string {
  const key = form.access && new URLSearchParams(link).get(KEY_PARAMETER);
  const access = key ? `${KEY_PARAMETER}=${encodeURIComponent(key)}&` : '';
  const back = home ? `${HOME_PARAMETER}=${encodeURIComponent(homeUrl(home))}&` : '';
  const shuffle = seed ? `seed=${seed}&` : '';
  const started = start ? `start=${start}&` : '';
  return `${intakeUrl(site, form, 'page')}?${postQuery(opened)}${started}${shuffle}${access}${back}version=${form.version}&locale=${locale}&channel=page`;
}

/** What the island needs. */
export function pageData(
  site: Site,
  localised: FullLocalisedForm,
  { tools }: FormAssets,
  { home, places, held, back, link }: FormState,
): PageData {
  const form: Questionnaire = { ...linkedForm(site, localised.form, home) };
  for (const key of SERVER_KEYS) Reflect.deleteProperty(form, key);
  const agents = form.agents ?? site.agents;
  const endsEarly = localised.form.screenOut ?? localised.form.quotas;
  const { pages, messages } = withFittedMessages(localised, blinded(form), messagesInUse(localised, back));
  return {
    form: { ...form, pages: withoutListFiles(pages), agents },
    locale: localised.locale,
    numbers: localised.numbers,
    messages,
    opening: openingInput(ANSWER_TYPES, form.pages),
    action: actionUrl(site, localised, { home, back, link: back && link }),
    back: backData(site, back),
    tools: tools && assetUrl(site, tools),
    alwaysTools: site.hasToolOptions,
    personal: endsEarly ? personalKeys(ANSWER_TYPES, localised.form) : undefined,
    places,
    held: places && held && { answers: held.answers, outcome: held.outcome },
  };
}
