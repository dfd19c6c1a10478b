import { isReceiptComing } from '../../delivery/letters/receipt-choice.ts';
import { isStanding } from '../../engine/submission.ts';
import { localise } from '../../i18n/localise.ts';
import { addsToText, endingOf, endingRedirect, staticEnding } from '../../render/ending.ts';
import { formUrl, HOME_PARAMETER, homeUrl, intakeUrl } from '../../config/urls.ts';
import { seeOther } from '../pages/response.ts';
import { partingHeaders } from '../cookies/attempt.ts';
import { dropSeed } from '../cookies/seed.ts';
import type { PlainPost } from './read.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { sentCookie } from '../cookies/sent.ts';
import { TICKET_PARAMETER } from '../../engine/back-links.ts';
import type { Accepted } from '../../intake/accept.ts';
import { ticketFor } from '../../intake/coming-back/ticket.ts';
import { toEditPage } from '../pages/edit.ts';

function endingUrl(
  services: AppServices,
  { home, localised, current }: HttpPost,
  { verdict, carried }: PlainPost,
  { id, outcome, edit }: Accepted,
): string {
  const { site } = services;
  const query = new URLSearchParams({ id, ...(home && { [HOME_PARAMETER]: homeUrl(home) }) });
  const hasLink = edit && isStanding(outcome);
  if (hasLink) query.set(TICKET_PARAMETER, ticketFor(edit));
  const onDemand = `${intakeUrl(site, current, 'thanks')}?${query.toString()}`;
  // Only that page can tell an agent the id, or show the person their link.
  if (carried.assisted || hasLink) return onDemand;
  const redirect = endingRedirect(site, localised, verdict, home);
  if (redirect) return redirect;
  verdict.isMailed = isReceiptComing(services, current, localised, verdict);
  if (addsToText(localised, verdict)) return onDemand;
  const prerendered = localise(current, localised.locale);
  if (endingOf(localised, verdict).text === staticEnding(prerendered.form)?.text)
    return formUrl(home ?? site, current, prerendered.locale, '/thanks');
  return onDemand;
}

/** Sends the person on from a plain post that was stored. */
export function toEnding(
  services: AppServices,
  post: HttpPost,
  plain: PlainPost,
  accepted: Accepted,
): Response {
  const { site } = services;
  if (post.editing) return toEditPage(site, post, true);
  const { request, current, localised } = post;
  const { verdict, carried } = plain;
  const showsLink = accepted.edit && isStanding(accepted.outcome);
  const skipsThanks = !carried.assisted && !showsLink && endingOf(localised, verdict).redirect;
  return seeOther(endingUrl(services, post, plain, accepted), [
    sentCookie(site, request, carried.attempt),
    ...dropSeed(site, request),
    ...(skipsThanks ? partingHeaders(site, request, current) : []),
  ]);
}
