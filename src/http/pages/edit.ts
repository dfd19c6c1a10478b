/** The pages at an edit link. Showing one changes nothing, since mail scanners open links. */
import { randomUUID } from 'node:crypto';
import { atVersion } from '../../catalogue/versions.ts';
import { intakeUrl, type Addressing } from '../../config/urls.ts';
import { CANCEL_PARAMETER, SAVED_PARAMETER } from '../../engine/back-links.ts';
import { asDrawn } from '../../engine/drawn.ts';
import { assignedAmong } from '../../engine/factors.ts';
import { fieldsOf, shuffles } from '../../engine/form.ts';
import { recall } from '../../engine/recall.ts';
import { changedKeys, isStanding, own, type Answers } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { noticeOf, type Refusal } from '../../errors/refusal.ts';
import { engineFor } from '../../fields/server-engine.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { carryOver } from '../../intake/coming-back/carry-over.ts';
import { withoutErased } from '../../intake/coming-back/erased.ts';
import { isOvertaken, seedOfEdit, withStoredValues } from '../../intake/coming-back/edit.ts';
import { cancelResponse, revisionOf, whyNoCancel, whyNoChange } from '../../intake/coming-back/response.ts';
import { inFairShare } from '../../intake/paging/fair-share.ts';
import { placesShown, positionOf } from '../../intake/vacancies.ts';
import { cancelDocument, fixedResponseDocument } from '../../render/back-pages.ts';
import { backQuery, type EditState, type Listed } from '../../render/back-state.ts';
import { formDocument } from '../../render/document.ts';
import { endingAfterEdit } from '../../render/coming-back.ts';
import type { PostResult } from '../../render/linked-data.ts';
import type { FormState } from '../../render/state.ts';
import type { AppContext, AppServices, HttpPost } from '../context.ts';
import { refusalOutcome } from '../plain-post/agent-result.ts';
import { homeOf } from '../request.ts';
import { htmlResponse, seeOther } from './response.ts';
import type { OpenedResponse } from '../../intake/post.ts';

/** The stored answers, with the version that they were given to. */
async function recalled(
  services: AppServices,
  { live, submission }: OpenedResponse,
  locale: string,
): Promise<{ earlier: Verdict; answered: FullLocalisedForm; stored: Listed }> {
  const answered = localise(await atVersion(services, live, submission.version), locale);
  const earlier = recall(engineFor(services.catalogue.types), answered, submission);
  return { earlier, answered, stored: { input: submission.answers, fields: fieldsOf(answered.form) } };
}

/** The API's address for the page, which reaches this server on every host. */
export function toEditPage(site: Addressing, { editing, localised }: HttpPost, isSaved = false): Response {
  const { live, secret } = editing!;
  const query = [backQuery({ kind: 'edit', secret }), `locale=${localised.locale}`];
  if (isSaved) query.push(SAVED_PARAMETER);
  return seeOther(`${intakeUrl(site, live, 'view')}?${query.join('&')}`);
}

export async function editView(context: AppContext, opened: OpenedResponse): Promise<Response> {
  const { req, env } = context;
  const { services } = env;
  const { live, submission, secret } = opened;
  const { id, outcome, answers } = submission;
  const localised = localise(live, req.query('locale') ?? submission.locale);
  const { locale, messages } = localised;
  const reply = (html: string): Promise<Response> => htmlResponse(services, req.raw, live, html);
  const { earlier, answered, stored } = await recalled(services, opened, locale);
  const position = (earlier.position = await positionOf(services, opened.formId, submission));
  const isSaved = req.query(SAVED_PARAMETER) !== undefined;
  const back: EditState = { kind: 'edit', secret, base: revisionOf(answers), submission, position };
  if (isSaved && outcome !== 'cancelled') back.ending = endingAfterEdit(answered, earlier);
  const result: PostResult = { success: true, id, outcome, position };
  const home = homeOf(req.raw, live);

  const mayCancel = !whyNoCancel(opened);
  if (mayCancel && req.query(CANCEL_PARAMETER) !== undefined)
    return reply(cancelDocument(services, localised, back, stored));
  const refusal = whyNoChange(services, opened);
  if (refusal || live.kind === 'feedback') {
    const reason = refusal && isStanding(outcome) ? noticeOf(refusal, messages) : undefined;
    const told = refusal && !isSaved ? { ...refusalOutcome(refusal), outcome } : result;
    const fixed = { back, answers: stored, reason, mayCancel, result: told, home };
    return reply(fixedResponseDocument(services, localised, fixed));
  }

  const seed = shuffles(live) ? seedOfEdit(submission) : undefined;
  const assigned = assignedAmong(live, answers);
  const drawn = asDrawn(services.catalogue.types.answers, localised, { seed, assigned });
  const { input, dropped } = carryOver(earlier, drawn);
  const state: FormState = {
    input: withStoredValues(localised, input, answers),
    link: '',
    attempt: randomUUID(),
    seed,
    assigned: assigned ?? {},
    home,
    places: await placesShown(services, live),
    held: submission,
    outcome: isSaved ? result : undefined,
    back: { ...back, dropped: { ...stored, input: dropped } },
  };
  return reply(
    await inFairShare(services.catalogue, live, () => formDocument(services, live, locale, state)),
  );
}

/** For the page that answers a plain post of an edit. After a conflict, saving again replaces what it lists. */
export async function editingState(
  services: AppServices,
  post: HttpPost,
  typed: Verdict,
  locale: string,
  refusal?: Refusal,
): Promise<FormState> {
  const editing = post.editing!;
  const { submission, secret, base } = editing;
  const { answers } = submission;
  const { earlier, stored } = await recalled(services, editing, locale);
  const back: EditState = {
    kind: 'edit',
    secret,
    base,
    submission,
    position: await positionOf(services, editing.formId, submission),
    dropped: { ...stored, input: carryOver(earlier, post.localised).dropped },
  };
  let { input } = typed;
  if (refusal && isOvertaken(refusal)) {
    input = await withoutErased(services, submission, input);
    const { unanswered } = post.localised.messages;
    const theirs = changedKeys(answers, typed.answers).map((key) => [key, own(answers, key) ?? unanswered]);
    back.base = revisionOf(answers);
    back.theirs = { ...stored, input: Object.fromEntries(theirs) as Answers };
  }
  return { back, input, held: submission, assigned: post.localised.assigned ?? {} };
}

/** The button on the page that asks. The page that follows says where the response stands, even after a refusal. */
export async function cancelByPost(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  if (whyNoCancel(post.editing!))
    return toEditPage(services.site, post, post.editing!.submission.outcome === 'cancelled');
  await cancelResponse(services, post.editing!, false);
  return toEditPage(services.site, post, true);
}
