/** Pages that a static file cannot be. They come from the same renderer. */
import { everyField, type Definition } from '../engine/form.ts';
import { judge } from '../engine/judge.ts';
import { KEY_PARAMETER, linkInput, openingInput } from '../engine/opening.ts';
import { en } from '../i18n/en.ts';
import { localise } from '../i18n/localise.ts';
import { closedDocument, failureDocument, formDocument, thanksDocument } from '../render/document.ts';
import { endingOf, redirectUrl } from '../render/ending.ts';
import type { Outcome } from '../render/linked-data.ts';
import { newSeed } from '../render/shuffle.ts';
import { atHome } from '../render/urls.ts';
import { whyClosed } from './availability.ts';
import { SERVER_ENGINE } from './engine.ts';
import type { Forms } from './forms.ts';
import { API_HEADERS, pageHeaders } from './headers.ts';
import { htmlResponse } from './html-response.ts';
import { refusalOutcome } from './intake/page-outcome.ts';
import { whyNotAdmitted } from './keys/passes.ts';
import { homeOf } from './origins.ts';
import { noticeOf, type Refusal } from './refusal.ts';
import { storeDown, type Services } from './services.ts';

/** An ending may quote answers, and its address stays in the history of a shared device. */
const ENDING_LIFE_MS = 10 * 60 * 1000;

/** The form as this visitor should find it with no script, or nothing if the static page is just that. */
export async function personalPage(
  services: Services,
  definition: Definition,
  locale: string,
  query: string,
): Promise<string | undefined> {
  const edition = localise(definition, locale);
  // While the store is down the form still shows, and keeps the answers until it is back.
  const secret = new URLSearchParams(query).get(KEY_PARAMETER) ?? '';
  const closed = await whyClosed(services, definition, locale)
    .then((refusal) => refusal ?? whyNotAdmitted(services, definition, secret))
    .catch(() => undefined);
  if (closed) return closedDocument(services.site, definition, locale, noticeOf(closed, edition.messages)!);
  const { pages } = edition.form;
  const link = linkInput(SERVER_ENGINE, edition, query);
  if (
    !definition.access &&
    Object.keys(link).length === 0 &&
    !everyField(pages).some((field) => field.shuffle)
  )
    return undefined;
  const input = { ...openingInput(pages.flatMap((page) => page.fields)), ...link };
  return formDocument(services.site, definition, locale, {
    input,
    link: query,
    seed: newSeed(),
  });
}

/** The thanks of a post without scripts, where they depend on the answers or an agent awaits the id. */
export async function endingPage(
  services: Services,
  forms: Forms,
  request: Request,
  current: Definition,
): Promise<Response> {
  const { site, store, log } = services;
  const submission = await store
    .getSubmissionOf(store.formIdOf(current), new URL(request.url).searchParams.get('id') ?? '')
    .catch((error: unknown) => {
      throw storeDown(log, error);
    });
  const submittedAt = Date.parse(submission?.submittedAt ?? '');
  const outcome: Outcome = submission
    ? { success: true, id: submission.id }
    : { success: false, code: 'refused', error: 'This form has no submission with this id.' };
  const headers: Record<string, string> = { 'Cache-Control': 'no-store' };
  const home = homeOf(request, current);
  let html: string;
  if (submission && Date.now() - submittedAt < ENDING_LIFE_MS) {
    const definition = await forms.atVersion(current, submission.version);
    const edition = localise(definition, submission.locale);
    const verdict = judge(SERVER_ENGINE, edition, submission.answers, submittedAt);
    const template = endingOf(edition, verdict).redirect;
    const redirect = template && atHome(home, redirectUrl(template, verdict));
    // The agent has its result once this page has loaded, and then the person goes on.
    if (redirect) headers.Refresh = `0;url=${redirect}`;
    html = thanksDocument(
      site,
      definition,
      submission.locale,
      verdict,
      {
        success: true,
        id: submission.id,
        redirect,
      },
      home,
    );
  } else html = thanksDocument(site, current, submission?.locale ?? '', undefined, outcome, home);
  return htmlResponse(services, request, current, html, { headers });
}

/** For a browser's post that failed before it reached a form, as when the form has been removed. */
export function failurePage({ site, settings }: Services, refusal: Refusal): Response {
  const html = failureDocument(refusalOutcome(refusal), noticeOf(refusal, en) ?? refusal.message);
  const policy = pageHeaders(site, { forms: [], token: settings.originTrialToken, ownHtml: html });
  return new Response(html, {
    status: refusal.status,
    headers: {
      'Content-Type': 'text/html; charset=utf-8',
      ...API_HEADERS,
      ...policy,
      ...refusal.details.headers,
    },
  });
}
