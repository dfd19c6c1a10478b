import { hasContent } from '../../engine/input.ts';
import { firstStop } from '../../engine/paging.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { localise } from '../../i18n/localise.ts';
import { needsClick, offersTool } from '../../render/declarative.ts';
import { formDocument, refusalDocument } from '../../render/document.ts';
import { endingOf, redirectUrl, staticEnding } from '../../render/ending.ts';
import { splitCarried, type Carried } from '../../render/state.ts';
import { atHome, formUrl, HOME_PARAMETER, homeUrl, intakeUrl } from '../../render/urls.ts';
import { whyClosed } from '../availability.ts';
import { SERVER_ENGINE } from '../engine.ts';
import { API_HEADERS, PRIVATE_REFERRER } from '../headers.ts';
import { htmlResponse } from '../html-response.ts';
import { homeOf } from '../origins.ts';
import { noticeOf, Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { accept, judgeBody } from './accept.ts';
import { attemptOf, bounceForAttempt } from './attempt.ts';
import { FilesRefusal, readBody, type Body } from './body.ts';
import { addIntent, splitAgentCall, type AgentCall } from './page-agent.ts';
import { pageEngine } from './page-engine.ts';
import { formOutcome, refusalOutcome } from './page-outcome.ts';
import { carryOn, linkOf, takeStep, withLink, type Turn } from './page-step.ts';
import type { Post } from './post.ts';

interface Visit {
  verdict: Verdict;
  carried: Carried;
  intent: string;
  call?: AgentCall;
  /** A tool's schema has every page, so its call is the whole form, unless the person must see each one. */
  isWhole: boolean;
}

function readVisit({ site }: Services, post: Post, body: Body): Visit {
  const { form } = post.edition;
  const posted = splitAgentCall(post.request, body.input);
  const { input, carried, intent } = splitCarried(posted.input);
  const call = offersTool(site, form) ? posted.call : undefined;
  const isWhole = !!call && !call.add && !intent && !needsClick(site, form);
  carried.assisted ||= !!call;
  const link = linkOf(post.request, carried);
  const linked = { ...body, input: withLink(post.edition, input, link, carried) };
  const verdict = judgeBody(post, linked, isWhole ? SERVER_ENGINE : pageEngine(carried.step ?? 0));
  return {
    verdict,
    intent,
    call,
    isWhole,
    carried: { ...carried, link, attempt: attemptOf(post.request, carried.attempt) },
  };
}

function redirect(location: string): Response {
  // A static page names its whole address to this server, and an ending's address should not hear it too.
  const headers = { ...API_HEADERS, 'Referrer-Policy': PRIVATE_REFERRER, Location: location };
  return new Response(null, { status: 303, headers });
}

function endingUrl(
  { site }: Services,
  { request, edition, current }: Post,
  { verdict, carried }: Visit,
  id: string,
): string {
  const home = homeOf(request, current);
  const query = new URLSearchParams({ id, ...(home && { [HOME_PARAMETER]: homeUrl(home) }) });
  const onDemand = `${intakeUrl(site, current, 'thanks')}?${query.toString()}`;
  // Only that page can tell an agent the id.
  if (carried.assisted) return onDemand;
  const ending = endingOf(edition, verdict);
  if (ending.redirect) return atHome(home, redirectUrl(ending.redirect, verdict));
  const prerendered = localise(current, edition.locale);
  if (ending.text === staticEnding(prerendered.form)?.text)
    return formUrl(home ?? site, current, prerendered.locale, '/thanks');
  return onDemand;
}

function showForm(
  services: Services,
  post: Post,
  visit: Visit,
  turn: Turn,
  refusal?: Refusal,
): Promise<Response> {
  const { request, current, definition, edition } = post;
  const { verdict, call } = visit;
  const carried = carryOn(edition, visit.carried, turn);
  // The page shows one step's faults. An agent hears of them all, but not of a consent that is still to come.
  const ahead =
    call &&
    !call.add &&
    verdict.faults.filter(({ field }) => verdict.slots.get(field)?.field.type !== 'consent');
  const faults = [...new Set([...(turn.faults ?? []), ...(ahead || [])])];
  const outcome = formOutcome(services.site, verdict, carried.step ?? 0, refusal ?? faults);
  const state = { ...turn, ...carried, input: verdict.input, outcome, home: homeOf(request, current) };
  const html = formDocument(services.site, definition, turn.locale ?? edition.locale, state);
  const status = refusal?.status ?? (turn.faults?.length ? 400 : 200);
  return htmlResponse(services, request, current, html, { status, headers: refusal?.details.headers });
}

async function proceed(services: Services, post: Post, visit: Visit): Promise<Response> {
  const { current, edition, declared } = post;
  const { verdict, carried, call, isWhole } = visit;
  const intent = visit.intent || (call?.add ? addIntent(verdict, call.add) : '');
  const turn = isWhole ? undefined : takeStep(verdict, carried, intent);
  if (turn?.locale && !hasContent(verdict.input)) {
    // With nothing to take along, the person gets that language's own address.
    const address = formUrl(
      homeOf(post.request, current) ?? services.site,
      current,
      localise(current, turn.locale).locale,
    );
    return redirect(address + (carried.link ? `?${new URLSearchParams(carried.link).toString()}` : ''));
  }
  if (turn) {
    // Nobody should fill in more pages of a form that can no longer take them.
    const closed = post.barred ?? (await whyClosed(services, current, edition.locale));
    if (closed) throw closed;
    await post.renderLimit()?.admitTurn();
    return showForm(services, post, visit, turn);
  }
  await post.admit();
  // With the digest in the key, changed answers after Back are a new response, not a conflict.
  const keyFor = carried.attempt ? (digest: string): string => `${carried.attempt}.${digest}` : undefined;
  const channel = carried.assisted ? 'agent' : (declared.channel ?? 'page');
  const { id } = await accept(services, post, { verdict, channel, keyFor, isSpam: !!carried.trap });
  return redirect(endingUrl(services, post, visit, id));
}

/** A plain form post: success redirects, and anything else shows the form again as it was filled. */
export async function answerWithPage(services: Services, post: Post): Promise<Response> {
  const { request, current, definition, edition } = post;
  const bounce = bounceForAttempt(services.site, request, current);
  if (bounce) return bounce;
  let visit: Visit | undefined;
  try {
    // The body comes first, so that even a refusal can give the answers back.
    visit = readVisit(services, post, await readBody(services, post));
    return await proceed(services, post, visit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof FilesRefusal) visit = readVisit(services, post, { input: error.input, faults: [] });
    const notice = noticeOf(error, edition.messages);
    if (visit && ((await post.renderLimit()?.mayShowAnswers()) ?? true)) {
      const stop = firstStop(visit.verdict, error.details.faults ?? [], visit.carried.step ?? 0);
      return showForm(services, post, visit, { ...stop, notice }, error);
    }
    const html = refusalDocument(
      services.site,
      definition,
      edition.locale,
      notice ?? error.message,
      refusalOutcome(error),
    );
    return htmlResponse(services, request, current, html, {
      status: error.status,
      headers: error.details.headers,
    });
  }
}
