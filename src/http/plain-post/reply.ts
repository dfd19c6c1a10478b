/** The pages that answer a plain post which stored nothing. */
import type { Input } from '../../engine/input.ts';
import { formDocument } from '../../render/document.ts';
import { refusalDocument } from '../../render/refusal-pages.ts';
import { htmlResponse } from '../pages/response.ts';
import { isGone } from '../../intake/find-form.ts';
import { inFairShare } from '../../intake/paging/fair-share.ts';
import type { RenderLimit } from '../../intake/paging/render-limit.ts';
import { StepMeter } from '../../intake/meter.ts';
import { linkFaultOf } from '../../intake/used-link.ts';
import { placesShown } from '../../intake/vacancies.ts';
import { noticeOf, type Refusal } from '../../errors/refusal.ts';
import { formOutcome, refusalOutcome } from './agent-result.ts';
import { carryOn, type Turn } from '../../intake/paging/step.ts';
import type { PlainPost } from './read.ts';
import type { AppServices, HttpPost } from '../context.ts';
import type { FormState } from '../../render/state.ts';
import { editingState } from '../pages/edit.ts';
import { markUploads } from '../../intake/uploads/marks.ts';

export function renderLimitOf(
  { renderLimit }: AppServices,
  { address, current }: HttpPost,
): RenderLimit | undefined {
  return renderLimit?.(address, current.handle);
}

/** Throws a refusal if the answers would make the page too large. */
export async function showForm(
  services: AppServices,
  post: HttpPost,
  plain: PlainPost,
  turn: Turn,
  refusal?: Refusal,
): Promise<Response> {
  const { request, current, definition, localised, home } = post;
  const { verdict, call } = plain;
  // Tabs share a cookie, so a page gets an attempt of its own, unless the answers may be stored under that one.
  const mayBeStored = refusal && refusal.status >= 500;
  const carried = carryOn(
    localised,
    { ...plain.carried, ...(mayBeStored && { attempt: plain.attempt }) },
    turn,
  );
  // The next post does not name a file that is unticked on this page.
  if (!mayBeStored)
    await markUploads(services, { ...post, attempts: [carried.attempt, ...(post.attempts ?? [])] });
  // The page shows one step's faults. An agent hears of them all, but not of a consent that is still to come.
  const ahead =
    call && !call.add && verdict.faults.filter(({ field }) => !verdict.slots.get(field)?.type?.isApproval);
  const faults = [...new Set([...(turn.faults ?? []), ...(ahead || [])])];
  // A store that has just failed is not waited for again.
  const places =
    turn.places ?? (post.barred || mayBeStored ? undefined : await placesShown(services, current));
  const outcome = { ...formOutcome(services.site, verdict, carried.step ?? 0, refusal ?? faults), places };
  const meter = new StepMeter();
  const started = { start: post.start?.secret ?? post.declared.start, assigned: post.start?.assigned };
  const back: FormState = post.editing
    ? await editingState(services, post, verdict, turn.locale ?? localised.locale, refusal)
    : { back: post.resuming ? { kind: 'resume', secret: post.resuming } : undefined };
  const state = {
    ...turn,
    ...carried,
    ...started,
    input: verdict.input,
    ...back,
    outcome,
    meter,
    home,
    places,
  };
  try {
    const html = await inFairShare(services.catalogue, current, () =>
      formDocument(services, definition, turn.locale ?? localised.locale, state),
    );
    const status = refusal?.status ?? (turn.faults?.length ? 400 : 200);
    return await htmlResponse(services, request, current, html, {
      status,
      headers: refusal?.details.headers,
    });
  } finally {
    renderLimitOf(services, post)?.charge(meter.spent);
  }
}

/** Where the form cannot be shown again, `input` is listed for the person to copy. */
export function showRefusal(
  services: AppServices,
  post: HttpPost,
  refusal: Refusal,
  input?: Input,
): Promise<Response> {
  const { request, current, definition, localised, home } = post;
  const { messages, locale } = localised;
  const usedLink = linkFaultOf(refusal, localised)?.message;
  const notice = usedLink ?? noticeOf(refusal, messages);
  const isFinal = !!usedLink || (isGone(refusal) && input);
  const reason = [!notice && refusal.message, !isFinal && messages.goBack].filter(Boolean).join(' ');
  const html = refusalDocument(services, definition, locale, {
    notice,
    reason,
    home,
    outcome: refusalOutcome(refusal),
    input: refusal.status < 500 ? input : undefined,
  });
  return htmlResponse(services, request, current, html, {
    status: refusal.status,
    headers: refusal.details.headers,
  });
}
