/** What a person gets in place of JSON when their request reaches no form. */
import type { Input } from '../../engine/input.ts';
import { BUILT_IN_MESSAGES } from '../../i18n/built-in-messages.ts';
import { en } from '../../i18n/en.ts';
import { directionOf } from '../../i18n/localise.ts';
import { matchLocale } from '../../i18n/match.ts';
import type { Language } from '../../render/document.ts';
import { failureDocument } from '../../render/refusal-pages.ts';
import { API_HEADERS, pageHeaders } from '../../render/headers.ts';
import { readWhole } from '../body/answers.ts';
import { encodingOf } from '../body/bytes.ts';
import { isGone } from '../../intake/find-form.ts';
import { refusalOutcome } from '../plain-post/agent-result.ts';
import { noticeOf, Refusal } from '../../errors/refusal.ts';
import type { SiteContext } from '../../config/site.ts';

/** The language of the page that posted or, failing that, the browser's. */
export function languageOf({ url, headers }: Request): Language {
  const wanted = new URL(url).searchParams.get('locale') ?? headers.get('accept-language')?.split(/[,;]/)[0];
  const locale = matchLocale(Object.keys(BUILT_IN_MESSAGES), wanted) ?? 'en';
  return { locale, dir: directionOf(locale), messages: { ...en, ...BUILT_IN_MESSAGES[locale] } };
}

function failureResponse(context: SiteContext, request: Request, refusal: Refusal, input?: Input): Response {
  const language = languageOf(request);
  const { messages } = language;
  const advice = request.method === 'POST' && !input ? ` ${messages.goBack}` : '';
  const reason = (noticeOf(refusal, messages) ?? refusal.message) + advice;
  const html = failureDocument(context, language, { reason, outcome: refusalOutcome(refusal), input });
  return new Response(html, {
    status: refusal.status,
    headers: {
      'Content-Type': 'text/html; charset=utf-8',
      ...API_HEADERS,
      ...pageHeaders(context, { forms: [], ownHtml: html }),
      ...refusal.details.headers,
    },
  });
}

/** For an address that looks like a form's, but names none. */
export function missingFormPage(context: SiteContext, request: Request): Response {
  return failureResponse(
    context,
    request,
    new Refusal(404, 'No form has this address.', { notice: 'noForm' }),
  );
}

/** A post gets back what it brought, unless reading it had begun. */
export async function failurePage(
  context: SiteContext,
  request: Request,
  refusal: Refusal,
): Promise<Response> {
  if (request.method !== 'POST') {
    return isGone(refusal) ? missingFormPage(context, request) : failureResponse(context, request, refusal);
  }
  const encoding = request.bodyUsed ? undefined : encodingOf(request);
  const input = encoding && (await readWhole(request, encoding).catch(() => undefined));
  return failureResponse(context, request, refusal, input);
}
