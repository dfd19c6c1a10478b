/** Pages that a static file cannot be. They come from the same renderer. */
import { everyField, type Definition } from '../../engine/form.ts';
import { judge } from '../../engine/judge.ts';
import { KEY_PARAMETER, linkInput, openingInput } from '../../engine/opening.ts';
import { localise } from '../../i18n/localise.ts';
import { closedDocument, formDocument, thanksDocument } from '../../render/document.ts';
import { endingRedirect } from '../../render/ending.ts';
import { noSubmissionDocument } from '../../render/refusal-pages.ts';
import { newSeed } from '../../markup/shuffle.ts';
import { formUrl } from '../../config/urls.ts';
import { whyClosed } from '../../intake/availability.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import type { Forms } from '../../intake/find-form.ts';
import { htmlResponse, seeOther } from './response.ts';
import { keptSeed } from '../cookies/seed.ts';
import { lastSent } from '../cookies/sent.ts';
import { whyNotAdmitted } from '../../intake/form-access.ts';
import { homeOf } from '../origins.ts';
import { noticeOf } from '../../errors/refusal.ts';
import { storeDown, type Services } from '../../services/services.ts';

/** An ending may quote answers, and its address stays in the history of a shared device. */
const ENDING_LIFE_MS = 10 * 60 * 1000;

/** The form as this visitor should find it with no script, or nothing if the static page is just that. */
export async function personalPage(
  services: Services,
  definition: Definition,
  locale: string,
  query: string,
  cookies?: string | null,
): Promise<string | undefined> {
  const localised = localise(definition, locale);
  // While the store is down the form still shows, and keeps the answers until it is back.
  const secret = new URLSearchParams(query).get(KEY_PARAMETER) ?? '';
  const closed = await whyClosed(services, definition, locale)
    .then((refusal) => refusal ?? whyNotAdmitted(services, definition, secret))
    .catch(() => undefined);
  if (closed) return closedDocument(services.site, definition, locale, noticeOf(closed, localised.messages)!);
  const { pages } = localised.form;
  const link = linkInput(SERVER_ENGINE, localised, query);
  const shuffles = everyField(pages).some((field) => field.shuffle);
  const sent = lastSent(cookies);
  if (!definition.access && Object.keys(link).length === 0 && !shuffles && !sent) return undefined;
  const seed = shuffles ? (keptSeed(cookies) ?? newSeed()) : undefined;
  const input = { ...openingInput(pages.flatMap((page) => page.fields)), ...link };
  return formDocument(services.site, definition, locale, {
    input,
    link: query,
    seed,
    // A browser refills radios by their places, which mean other options under another shuffle.
    view: (seed ?? '') + (sent ?? ''),
  });
}

/** `personalPage` for the stock server, which reaches it by another address. */
export async function freshView(
  services: Services,
  request: Request,
  definition: Definition,
): Promise<Response> {
  const query = new URL(request.url).searchParams;
  const { locale } = localise(definition, query.get('locale') ?? undefined);
  const html =
    definition.kind === 'survey' &&
    (await personalPage(
      services,
      definition,
      locale,
      query.get('link') ?? '',
      request.headers.get('cookie'),
    ));
  return html ? htmlResponse(services, request, definition, html) : backToForm(services, request, definition);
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
  const headers: Record<string, string> = { 'Cache-Control': 'no-store' };
  const home = homeOf(request, current);
  if (!submission) {
    const error = 'This form has no submission with this id.';
    const html = noSubmissionDocument(site, current, { success: false, code: 'refused', error }, home);
    return htmlResponse(services, request, current, html, { status: 404, headers });
  }
  const outcome = { success: true, id: submission.id } as const;
  const submittedAt = Date.parse(submission.submittedAt);
  let html: string;
  if (Date.now() - submittedAt < ENDING_LIFE_MS) {
    const definition = await forms.atVersion(current, submission.version);
    const localised = localise(definition, submission.locale);
    const verdict = judge(SERVER_ENGINE, localised, submission.answers, submittedAt);
    const redirect = endingRedirect(site, localised, verdict, home);
    // The agent has its result once this page has loaded, and then the person goes on.
    if (redirect) headers.Refresh = `0;url=${redirect}`;
    html = thanksDocument(site, definition, submission.locale, verdict, { ...outcome, redirect }, home);
  } else html = thanksDocument(site, current, submission.locale, undefined, outcome, home);
  return htmlResponse(services, request, current, html, { headers });
}

/** The address of a post leads to its form, in the same language and with the same key. */
export function backToForm({ site }: Services, request: Request, definition: Definition): Response {
  const query = new URL(request.url).searchParams;
  const { locale } = localise(definition, query.get('locale') ?? undefined);
  const key = query.get(KEY_PARAMETER);
  const link = key ? `?${new URLSearchParams({ [KEY_PARAMETER]: key }).toString()}` : '';
  return seeOther(formUrl(homeOf(request, definition) ?? site, definition, locale) + link);
}
