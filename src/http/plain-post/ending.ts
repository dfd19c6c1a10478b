import { localise } from '../../i18n/localise.ts';
import { endingOf, endingRedirect, staticEnding } from '../../render/ending.ts';
import { formUrl, HOME_PARAMETER, homeUrl, intakeUrl } from '../../config/urls.ts';
import { seeOther } from '../pages/response.ts';
import { partingHeaders } from '../cookies/attempt.ts';
import { dropSeed } from '../cookies/seed.ts';
import type { PlainPost } from './read.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { sentCookie } from '../cookies/sent.ts';

function endingUrl(
  { site }: AppServices,
  { home, localised, current }: HttpPost,
  { verdict, carried }: PlainPost,
  id: string,
): string {
  const query = new URLSearchParams({ id, ...(home && { [HOME_PARAMETER]: homeUrl(home) }) });
  const onDemand = `${intakeUrl(site, current, 'thanks')}?${query.toString()}`;
  // Only that page can tell an agent the id.
  if (carried.assisted) return onDemand;
  const redirect = endingRedirect(site, localised, verdict, home);
  if (redirect) return redirect;
  const prerendered = localise(current, localised.locale);
  if (endingOf(localised, verdict).text === staticEnding(prerendered.form)?.text)
    return formUrl(home ?? site, current, prerendered.locale, '/thanks');
  return onDemand;
}

/** Sends the person on from a plain post that was stored. */
export function toEnding(services: AppServices, post: HttpPost, plain: PlainPost, id: string): Response {
  const { site } = services;
  const { request, current, localised } = post;
  const { verdict, carried } = plain;
  const skipsThanks = !carried.assisted && endingOf(localised, verdict).redirect;
  return seeOther(endingUrl(services, post, plain, id), [
    sentCookie(site, request, carried.attempt),
    ...dropSeed(site, request),
    ...(skipsThanks ? partingHeaders(site, request, current) : []),
  ]);
}
