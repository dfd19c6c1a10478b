/** The pages that answer a plain post which stored nothing. */
import type { Input } from '../../engine/input.ts';
import { formDocument } from '../../render/document.ts';
import { refusalDocument } from '../../render/refusal-pages.ts';
import { htmlResponse } from '../pages/response.ts';
import { StepMeter } from '../../intake/meter.ts';
import { homeOf } from '../origins.ts';
import { noticeOf, type Refusal } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import { formOutcome, refusalOutcome } from './agent-result.ts';
import { carryOn, type Turn } from '../../intake/paging/step.ts';
import type { PlainPost } from './read.ts';
import type { Post } from '../../intake/post.ts';

/** Throws a refusal if the answers would make the page too large. */
export function showForm(
  services: Services,
  post: Post,
  visit: PlainPost,
  turn: Turn,
  refusal?: Refusal,
): Promise<Response> {
  const { request, current, definition, localised } = post;
  const { verdict, call } = visit;
  // Tabs share a cookie, so a page gets an attempt of its own, unless the answers may be stored under that one.
  const mayBeStored = refusal && refusal.status >= 500;
  const carried = carryOn(
    localised,
    { ...visit.carried, ...(mayBeStored && { attempt: visit.attempt }) },
    turn,
  );
  // The page shows one step's faults. An agent hears of them all, but not of a consent that is still to come.
  const ahead =
    call &&
    !call.add &&
    verdict.faults.filter(({ field }) => verdict.slots.get(field)?.field.type !== 'consent');
  const faults = [...new Set([...(turn.faults ?? []), ...(ahead || [])])];
  const outcome = formOutcome(services.site, verdict, carried.step ?? 0, refusal ?? faults);
  const meter = new StepMeter();
  const state = { ...turn, ...carried, input: verdict.input, outcome, meter, home: homeOf(request, current) };
  try {
    const html = formDocument(services.site, definition, turn.locale ?? localised.locale, state);
    const status = refusal?.status ?? (turn.faults?.length ? 400 : 200);
    return htmlResponse(services, request, current, html, { status, headers: refusal?.details.headers });
  } finally {
    post.renderLimit()?.charge(meter.spent);
  }
}

/** Where the form cannot be shown again, `input` is listed for the person to copy. */
export function showRefusal(
  services: Services,
  post: Post,
  refusal: Refusal,
  input?: Input,
): Promise<Response> {
  const { request, current, definition, localised } = post;
  const { messages, locale } = localised;
  const isGone = refusal.details.notice === 'gone';
  const notice = noticeOf(refusal, messages);
  const reason = [!notice && refusal.message, !(isGone && input) && messages.goBack]
    .filter(Boolean)
    .join(' ');
  const html = refusalDocument(services.site, definition, locale, {
    notice,
    reason,
    home: homeOf(request, current),
    outcome: refusalOutcome(refusal),
    input: refusal.status < 500 ? input : undefined,
  });
  return htmlResponse(services, request, current, html, {
    status: refusal.status,
    headers: refusal.details.headers,
  });
}
