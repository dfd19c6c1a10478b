import { localise } from '../../i18n/localise.ts';
import { endingOf, endingRedirect, staticEnding } from '../../render/ending.ts';
import { formUrl, HOME_PARAMETER, homeUrl, intakeUrl } from '../../render/urls.ts';
import { seeOther } from '../html-response.ts';
import { homeOf } from '../origins.ts';
import type { Services } from '../services.ts';
import { partingHeaders } from './attempt.ts';
import { dropSeed } from './kept-seed.ts';
import type { Visit } from './page-visit.ts';
import type { Post } from './post.ts';
import { sentCookie } from './sent.ts';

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
  const redirect = endingRedirect(site, edition, verdict, home);
  if (redirect) return redirect;
  const prerendered = localise(current, edition.locale);
  if (endingOf(edition, verdict).text === staticEnding(prerendered.form)?.text)
    return formUrl(home ?? site, current, prerendered.locale, '/thanks');
  return onDemand;
}

/** Sends the person on from a plain post that was stored. */
export function toEnding(services: Services, post: Post, visit: Visit, id: string): Response {
  const { site } = services;
  const { request, current, edition } = post;
  const { verdict, carried } = visit;
  const skipsThanks = !carried.assisted && endingOf(edition, verdict).redirect;
  return seeOther(endingUrl(services, post, visit, id), [
    sentCookie(site, request, carried.attempt),
    ...dropSeed(site, request),
    ...(skipsThanks ? partingHeaders(site, request, current) : []),
  ]);
}
