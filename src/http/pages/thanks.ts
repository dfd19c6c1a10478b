/** The thanks of a post without scripts, where they depend on the answers or an agent awaits the id. */
import { atVersion } from '../../catalogue/versions.ts';
import { editUrl } from '../../config/urls.ts';
import { isReceiptComing } from '../../delivery/letters/receipt-choice.ts';
import { TICKET_PARAMETER } from '../../engine/back-links.ts';
import type { Definition } from '../../engine/form.ts';
import { emptyVerdict } from '../../engine/judge.ts';
import { recall } from '../../engine/recall.ts';
import type { StoredSubmission } from '../../engine/submission.ts';
import { storeDown } from '../../errors/refusal.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise } from '../../i18n/localise.ts';
import { secretFor } from '../../intake/coming-back/ticket.ts';
import { formByHandle } from '../../intake/find-form.ts';
import { positionOf } from '../../intake/vacancies.ts';
import { thanksDocument } from '../../render/document.ts';
import { endingRedirect } from '../../render/ending.ts';
import { noSubmissionDocument } from '../../render/refusal-pages.ts';
import type { AppContext } from '../context.ts';
import { ownOrigin } from '../own-origin.ts';
import { homeOf } from '../request.ts';
import { htmlResponse } from './response.ts';

/** An ending may quote answers, and its address stays in the history of a shared device. */
const ENDING_LIFE_MS = 10 * 60 * 1000;

interface Thanks {
  html: string;
  status?: number;
  headers?: Record<string, string>;
}

/** Tells the outcome and no answer. The prerendered words serve only a complete response. */
function bareEnding(
  { req, env }: AppContext,
  live: Definition,
  { id, locale, outcome }: StoredSubmission,
): Thanks {
  const blank = { ...emptyVerdict(SERVER_ENGINE, localise(live, locale), {}, Date.now()), outcome };
  const verdict = outcome === 'complete' ? undefined : blank;
  const result = { success: true, id, outcome } as const;
  return { html: thanksDocument(env.services, live, locale, verdict, result, homeOf(req.raw, live)) };
}

/** `edit` is the response's secret, for someone who has shown a ticket. */
async function fullEnding(
  { req, env: { services, peer } }: AppContext,
  live: Definition,
  submission: StoredSubmission,
  edit: string | undefined,
): Promise<Thanks> {
  const { site, store } = services;
  const { id, locale, version, outcome } = submission;
  const home = homeOf(req.raw, live);
  const definition = await atVersion(services, live, version);
  const localised = localise(definition, locale);
  const position = await positionOf(services, store.formIdOf(live), submission);
  const verdict = { ...recall(SERVER_ENGINE, localised, submission), position };
  verdict.isMailed = isReceiptComing(services, live, localised, verdict);
  const redirect = endingRedirect(site, localised, verdict, home);
  const link = edit && ownOrigin(services, { request: req.raw, peer }) + editUrl(site, live, locale, edit);
  const result = { success: true, id, outcome, position, redirect, edit, editUrl: link } as const;
  return {
    html: thanksDocument(services, definition, locale, verdict, result, home),
    // The agent has its result once this page has loaded, and then the person goes on.
    headers: redirect && !edit ? { Refresh: `0;url=${redirect}` } : undefined,
  };
}

async function thanksFor(context: AppContext, live: Definition): Promise<Thanks> {
  const { req, env } = context;
  const { services } = env;
  const { store, log } = services;
  const { id, locale } = req.query();
  // In place of the prerendered page, for a version that the build did not have.
  if (id === undefined && locale) return { html: thanksDocument(services, live, locale) };
  const submission = await store.getSubmissionOf(store.formIdOf(live), id ?? '').catch(storeDown(log));
  if (!submission) {
    const result = {
      success: false,
      code: 'refused',
      error: 'This form has no submission with this id.',
    } as const;
    return { html: noSubmissionDocument(services, live, result, homeOf(req.raw, live)), status: 404 };
  }
  const edit = await secretFor(services, submission.id, req.query(TICKET_PARAMETER));
  const isRecent = Date.now() - Date.parse(submission.submittedAt) < ENDING_LIFE_MS;
  return edit || isRecent
    ? fullEnding(context, live, submission, edit)
    : bareEnding(context, live, submission);
}

export async function thanksView(context: AppContext): Promise<Response> {
  const { req, env } = context;
  const live = formByHandle(env.services, req.param('key'));
  const { html, status, headers } = await thanksFor(context, live);
  return htmlResponse(env.services, req.raw, live, html, {
    status,
    headers: { 'Cache-Control': 'no-store', ...headers },
  });
}
