import { localise } from '../../i18n/localise.ts';
import { endingOf, endingRedirect, staticEnding } from '../../render/ending.ts';
import { formUrl, HOME_PARAMETER, homeUrl, intakeUrl } from '../../config/urls.ts';
import { seeOther } from '../pages/response.ts';
import { homeOf } from '../origins.ts';
import type { Services } from '../../services/services.ts';
import { partingHeaders } from '../cookies/attempt.ts';
import { dropSeed } from '../cookies/seed.ts';
import type { PlainPost } from './read.ts';
import type { Post } from '../../intake/post.ts';
import { sentCookie } from '../cookies/sent.ts';

function endingUrl(
  { site }: Services,
  { request, localised, current }: Post,
  { verdict, carried }: PlainPost,
  id: string,
): string {
  const home = homeOf(request, current);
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
export function toEnding(services: Services, post: Post, visit: PlainPost, id: string): Response {
  const { site } = services;
  const { request, current, localised } = post;
  const { verdict, carried } = visit;
  const skipsThanks = !carried.assisted && endingOf(localised, verdict).redirect;
  return seeOther(endingUrl(services, post, visit, id), [
    sentCookie(site, request, carried.attempt),
    ...dropSeed(site, request),
    ...(skipsThanks ? partingHeaders(site, request, current) : []),
  ]);
}
