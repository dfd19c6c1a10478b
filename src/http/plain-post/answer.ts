import { hasContent } from '../../engine/input.ts';
import { linkQuery } from '../../engine/opening.ts';
import { firstStop } from '../../engine/paging.ts';
import { localise } from '../../i18n/localise.ts';
import { formUrl } from '../../config/urls.ts';
import { availabilityFor } from '../../intake/availability.ts';
import { turnedAwayUnder } from '../../intake/starts/turned-away.ts';
import { linkFaultOf } from '../../intake/used-link.ts';
import { showEndingAgain } from '../pages/ending-again.ts';
import { bounceForLink } from '../post-address.ts';
import { seeOther } from '../pages/response.ts';
import { noticeOf, Refusal } from '../../errors/refusal.ts';
import { discardLeftovers } from '../../intake/uploads/discard.ts';
import { uploadsIn } from '../../intake/uploads/references.ts';
import { finish } from '../../intake/turns/turn.ts';
import { bounceForAttempt } from '../cookies/attempt.ts';
import { readBody, type Body } from '../body/answers.ts';
import { isGone } from '../../intake/find-form.ts';
import { admit } from '../middleware/admit.ts';
import { addIntent } from './agent-call.ts';
import { toEnding } from './ending.ts';
import { renderLimitOf, showForm, showRefusal } from './reply.ts';
import { stopAtFull } from '../../intake/paging/full-choices.ts';
import { takeStep, type Turn } from '../../intake/paging/step.ts';
import { readPlainPost, type PlainPost } from './read.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { wasSent } from '../cookies/sent.ts';
import { isStartSpent } from '../../intake/starts/of-post.ts';
import { judgedPlain, takePlainTurn } from './turn.ts';
import { startPlainPost, succeedStart } from './start.ts';
import { asksToFinishLater, finishLater, overEarlier } from './later.ts';
import { whyOvertaken } from '../../intake/coming-back/edit.ts';

interface Reply {
  response: Response;
  /** Set when the page is the form again, whose files must then stay. */
  goesOnWith?: PlainPost;
}

function toBlankForm(
  { site }: AppServices,
  { home, current }: HttpPost,
  locale: string,
  link?: string,
): Reply {
  const address = formUrl(home ?? site, current, localise(current, locale).locale);
  return { response: seeOther(address + (link ? `?${linkQuery(link).toString()}` : '')) };
}

/** A page of a response that was sent has come again from the browser's history, perhaps for the next person. */
function isSpent({ request }: HttpPost, { carried }: PlainPost): boolean {
  return !!carried.attempt && wasSent(request, carried.attempt);
}

/** For a post that leads to another page of the form, unless the form ends there. */
async function turnTo(services: AppServices, post: HttpPost, plain: PlainPost, turn: Turn): Promise<Reply> {
  const { current, localised, editing } = post;
  const { verdict, carried } = plain;
  if (isSpent(post, plain)) return toBlankForm(services, post, localised.locale, carried.link);
  // With nothing to take along, the person gets that language's own address.
  if (turn.locale && !hasContent(verdict.input) && !editing && !post.resuming)
    return toBlankForm(services, post, turn.locale, carried.link);
  // Nobody should fill in more pages of a form that can no longer take them.
  if (post.barred) throw post.barred;
  const { closed = post.outdated ?? whyOvertaken(post), places } = await availabilityFor(services, post);
  if (closed) throw closed;
  const isNext = !plain.intent && !plain.call?.add;
  const shown = isNext
    ? stopAtFull(current, verdict, carried.step ?? 0, turn, places, editing?.submission)
    : turn;
  await renderLimitOf(services, post)?.admitTurn();
  const ended = await takePlainTurn(services, post, plain, shown.step);
  if (ended) return { response: toEnding(services, post, plain, ended) };
  return { response: await showForm(services, post, plain, { ...shown, places }), goesOnWith: plain };
}

/** For a page from the history, or a static one. The second half of a double click is neither, and is redirected. */
async function endingOnReturn(
  services: AppServices,
  post: HttpPost,
  plain: PlainPost,
): Promise<Response | undefined> {
  const { request, current, localised, declared, start } = post;
  if (start?.secret === declared.start && !isSpent(post, plain)) return undefined;
  const stored = await turnedAwayUnder(services, current, plain.carried.link ?? '', start);
  return stored && showEndingAgain(services, request, current, localised.locale, stored);
}

async function proceed(services: AppServices, post: HttpPost, plain: PlainPost): Promise<Reply> {
  const { verdict, carried, call, isWhole } = plain;
  const intent = plain.intent || (call?.add ? addIntent(verdict, call.add) : '');
  if (post.earlier) throw post.outdated!;
  const again = await endingOnReturn(services, post, plain);
  if (again) return { response: again };
  if (asksToFinishLater(plain)) return { response: await finishLater(services, post, plain) };
  const turn =
    isWhole || (post.editing && intent === 'save') ? undefined : takeStep(verdict, carried, intent);
  if (turn) return turnTo(services, post, plain, turn);
  await admit(services, post);
  const accepted = await finish(services, post, judgedPlain(services, post, plain));
  return { response: toEnding(services, post, plain, accepted) };
}

/** Gives the answers back with the refusal: in the form if it can be shown, and otherwise as a list. */
async function refuse(
  services: AppServices,
  post: HttpPost,
  refusal: Refusal,
  body?: Body,
  plain?: PlainPost,
): Promise<Reply> {
  const mayShow = body && ((await renderLimitOf(services, post)?.mayShowAnswers()) ?? true);
  if (mayShow && plain && refusal.status !== 413 && !linkFaultOf(refusal, post.localised)) {
    // Any page of a changed form may differ from the one that the person saw.
    const step =
      refusal === post.outdated || refusal.details.notice === 'startLost' ? 0 : (plain.carried.step ?? 0);
    const stop = firstStop(plain.verdict, refusal.details.faults ?? [], step);
    const turn = { ...stop, notice: noticeOf(refusal, post.localised.messages) };
    try {
      const response = await showForm(services, post, plain, turn, refusal);
      // Sending it again cannot mend a closed form or a missing key.
      const isFinal = [401, 403].includes(refusal.status) && !refusal.details.faults;
      return { response, goesOnWith: isFinal ? undefined : plain };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return { response: await showRefusal(services, post, refusal, mayShow ? body.input : undefined) };
}

async function reply(services: AppServices, post: HttpPost): Promise<Reply> {
  let body: Body | undefined;
  let plain: PlainPost | undefined;
  try {
    // The body comes first, so that even a refusal can give the answers back.
    body = await readBody(services, post);
    // There is no form to show again, or it would make a new response of an edit.
    if (post.barred && (isGone(post.barred) || post.barred.status === 404)) throw post.barred;
    if (post.earlier) body.input = overEarlier(post.earlier, body.input);
    const unstarted = await startPlainPost(services, post, body.input);
    plain = readPlainPost(services, post, body);
    if (body.refusal) throw body.refusal;
    if (unstarted) throw unstarted;
    return await proceed(services, post, plain);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (plain && isStartSpent(error)) await succeedStart(services, post, plain);
    return refuse(services, post, error, body, plain);
  }
}

/** A plain form post: success redirects, and anything else shows the form again as it was filled. */
export async function answerWithPage(services: AppServices, post: HttpPost): Promise<Response> {
  const bounce = bounceForLink(post) ?? bounceForAttempt(services.site, post.request, post.current);
  if (bounce) return bounce;
  let shown: string[] = [];
  try {
    const { response, goesOnWith } = await reply(services, post);
    if (goesOnWith) shown = uploadsIn(post.localised.form, goesOnWith.verdict.input);
    if (post.startCookie) response.headers.append('Set-Cookie', post.startCookie);
    return response;
  } finally {
    await discardLeftovers(services, post, shown);
  }
}
