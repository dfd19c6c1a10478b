/** A form's pages, where a static file will not do. They come from the same renderer. */
import { atVersion } from '../../catalogue/versions.ts';
import { formUrl, intakeUrl } from '../../config/urls.ts';
import { shuffles, type Definition } from '../../engine/form.ts';
import { emptyVerdict } from '../../engine/judge.ts';
import { KEY_PARAMETER, linkInput, openingInput } from '../../engine/opening.ts';
import { recall } from '../../engine/recall.ts';
import { noticeOf, storeDown } from '../../errors/refusal.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise } from '../../i18n/localise.ts';
import { availabilityTo, type Availability } from '../../intake/availability.ts';
import { formByHandle } from '../../intake/find-form.ts';
import { listedFor } from '../../intake/form-access.ts';
import { inFairShare } from '../../intake/paging/fair-share.ts';
import { positionOf } from '../../intake/vacancies.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { closedDocument, formDocument, thanksDocument } from '../../render/document.ts';
import { endingRedirect } from '../../render/ending.ts';
import { noSubmissionDocument } from '../../render/refusal-pages.ts';
import type { AppContext } from '../context.ts';
import { keptSeed } from '../cookies/seed.ts';
import { lastSent } from '../cookies/sent.ts';
import { wrongMethod } from '../replies.ts';
import { homeOf, isNavigation } from '../request.ts';
import { missingFormPage } from './failure.ts';
import { keptView } from './kept-views.ts';
import { acceptsGzip, htmlResponse, seeOther } from './response.ts';
import { startOfView } from './start.ts';
import { namesBackLink, TICKET_PARAMETER } from '../../engine/back-links.ts';
import { secretFor } from '../../intake/coming-back/ticket.ts';
import { editLinkUrl } from '../own-links.ts';
import { backLinkView } from './back-link.ts';

/** An ending may quote answers, and its address stays in the history of a shared device. */
const ENDING_LIFE_MS = 10 * 60 * 1000;

/** The form as the island would show it: with the link's answers, shuffled, or closed. */
async function viewOf(
  context: AppContext,
  form: Definition,
  locale: string,
  link: string,
): Promise<Response> {
  const { services } = context.env;
  const request = context.req.raw;
  const cookies = request.headers.get('cookie') ?? undefined;
  const localised = localise(form, locale);
  const key = new URLSearchParams(link).get(KEY_PARAMETER) ?? '';
  // While the store is down the form still shows, and keeps the answers until it is back.
  const { closed, places } = await availabilityTo(services, form, locale, key).catch(
    (): Availability => ({}),
  );
  if (closed) {
    const html = closedDocument(services, form, locale, noticeOf(closed, localised.messages)!);
    return htmlResponse(services, request, form, html);
  }
  const headers = {};
  const started = await startOfView(context, form, link, headers);
  const seed = shuffles(form) ? (started?.seed ?? keptSeed(cookies) ?? newSeed()) : undefined;
  const state = {
    ...started,
    input: {
      ...openingInput(SERVER_ENGINE.types, localised.form.pages),
      ...linkInput(SERVER_ENGINE, localised, link),
      ...(await listedFor(services, form, key).catch(() => undefined)),
    },
    link,
    seed,
    places,
    // A browser refills radios by their places, which mean other options under another shuffle.
    view: (started?.view ?? seed ?? '') + (lastSent(cookies) ?? ''),
  };
  const make = async (): Promise<Response> => {
    const html = await inFairShare(services.catalogue, form, () =>
      formDocument(services, form, locale, state),
    );
    return htmlResponse(services, request, form, html, { headers });
  };
  const isCommon = places && !form.access && !started && !state.view;
  return isCommon ? keptView(form, [locale, acceptsGzip(request), state], make) : make();
}

/** Leads to the form, in the same language and with the same key. */
function backToForm({ req, env }: AppContext, form: Definition): Response {
  const { locale } = localise(form, req.query('locale'));
  const secret = /[?&](_(?:edit|resume)=\w+)/.exec(req.url)?.[1];
  if (secret) return seeOther(`${intakeUrl(env.services.site, form, 'view')}?${secret}&locale=${locale}`);
  const key = req.query(KEY_PARAMETER);
  const link = key ? `?${new URLSearchParams({ [KEY_PARAMETER]: key }).toString()}` : '';
  return seeOther(formUrl(homeOf(req.raw, form) ?? env.services.site, form, locale) + link);
}

/** `node/divert.ts` sends a visit to a form's own address here. */
export async function formView(context: AppContext): Promise<Response> {
  const { req, env } = context;
  if (namesBackLink(req.url)) return backLinkView(context);
  const form = formByHandle(env.services, req.param('key'));
  // A diverted visit has a `link`. Its page was built before the form became one for the API alone.
  if (form.kind === 'feedback' && req.query('link') !== undefined)
    return missingFormPage(env.services, req.raw);
  if (form.kind === 'feedback') return backToForm(context, form);
  const { locale } = localise(form, req.query('locale'));
  return viewOf(context, form, locale, req.query('link') ?? '');
}

/** Without scripts, the post's address is that of every page but the first, and people reopen and share it. */
export function reopenedPost(context: AppContext): Response {
  const { req, env } = context;
  const form = isNavigation(req.raw) && formByHandle(env.services, req.param('key'));
  if (!form || form.kind === 'feedback') throw wrongMethod(['POST']);
  return backToForm(context, form);
}

/** The thanks of a post without scripts, where they depend on the answers or an agent awaits the id. */
export async function thanksView({ req, env: { services, peer } }: AppContext): Promise<Response> {
  const { site, store, log } = services;
  const live = formByHandle(services, req.param('key'));
  const home = homeOf(req.raw, live);
  const reply = (html: string, status = 200, headers?: Record<string, string>): Promise<Response> =>
    htmlResponse(services, req.raw, live, html, {
      status,
      headers: { 'Cache-Control': 'no-store', ...headers },
    });

  const { id, locale: wanted } = req.query();
  // In place of the prerendered page, for a version that the build did not have.
  if (id === undefined && wanted) return reply(thanksDocument(services, live, wanted));
  const submission = await store.getSubmissionOf(store.formIdOf(live), id ?? '').catch(storeDown(log));
  if (!submission) {
    const error = 'This form has no submission with this id.';
    return reply(noSubmissionDocument(services, live, { success: false, code: 'refused', error }, home), 404);
  }
  const { locale, version } = submission;
  const result = { success: true, id: submission.id, outcome: submission.outcome } as const;
  const edit = await secretFor(services, submission.id, req.query(TICKET_PARAMETER));
  const editUrl = edit && editLinkUrl(services, { request: req.raw, peer }, live, locale, edit);
  if (!edit && Date.now() - Date.parse(submission.submittedAt) >= ENDING_LIFE_MS) {
    // The prerendered words are for someone who has a place.
    const blank = {
      ...emptyVerdict(SERVER_ENGINE, localise(live, locale), {}, Date.now()),
      outcome: submission.outcome,
    };
    return reply(
      thanksDocument(services, live, locale, blank.outcome === 'complete' ? undefined : blank, result, home),
    );
  }
  const definition = await atVersion(services, live, version);
  const localised = localise(definition, locale);
  const verdict = recall(SERVER_ENGINE, localised, submission);
  verdict.position = await positionOf(services, store.formIdOf(live), submission);
  const redirect = endingRedirect(site, localised, verdict, home);
  const html = thanksDocument(
    services,
    definition,
    locale,
    verdict,
    { ...result, position: verdict.position, redirect, edit, editUrl },
    home,
  );
  // The agent has its result once this page has loaded, and then the person goes on.
  return reply(html, 200, redirect && !edit ? { Refresh: `0;url=${redirect}` } : undefined);
}
