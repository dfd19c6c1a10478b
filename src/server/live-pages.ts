/** Pages that a static file cannot be. They come from the same renderer. */
import { everyField, type Definition } from '../engine/form.ts';
import { judge } from '../engine/judge.ts';
import { linkInput, openingInput } from '../engine/opening.ts';
import { localise } from '../i18n/localise.ts';
import { closedDocument, formDocument, thanksDocument } from '../render/document.ts';
import { newSeed } from '../render/shuffle.ts';
import { whyClosed } from './availability.ts';
import { SERVER_ENGINE } from './engine.ts';
import type { Forms } from './forms.ts';
import { htmlResponse } from './html-response.ts';
import { noticeOf } from './refusal.ts';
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
  const closed = await whyClosed(services, definition, locale).catch(() => undefined);
  if (closed) return closedDocument(services.site, definition, locale, noticeOf(closed, edition.messages)!);
  const { pages } = edition.form;
  const link = linkInput(SERVER_ENGINE, edition, query);
  if (Object.keys(link).length === 0 && !everyField(pages).some((field) => field.shuffle)) return undefined;
  const input = { ...openingInput(pages.flatMap((page) => page.fields)), ...link };
  return formDocument(services.site, definition, locale, {
    input,
    link: query,
    seed: newSeed(),
  });
}

/** The thanks of a post without scripts, where they depend on the answers. */
export async function endingPage(
  services: Services,
  forms: Forms,
  request: Request,
  current: Definition,
): Promise<Response> {
  const { site, store, log } = services;
  const found = await store
    .getSubmission(new URL(request.url).searchParams.get('id') ?? '')
    .catch((error: unknown) => {
      throw storeDown(log, error);
    });
  const submission = found?.form === current.handle ? found : undefined;
  const submittedAt = Date.parse(submission?.submittedAt ?? '');
  let html: string;
  if (submission && Date.now() - submittedAt < ENDING_LIFE_MS) {
    const definition = await forms.atVersion(current, submission.version);
    const verdict = judge(
      SERVER_ENGINE,
      localise(definition, submission.locale),
      submission.answers,
      submittedAt,
    );
    html = thanksDocument(site, definition, submission.locale, verdict);
  } else html = thanksDocument(site, current, submission?.locale ?? '');
  return htmlResponse(services, request, current, html, { headers: { 'Cache-Control': 'no-store' } });
}
