import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import { intakeUrl } from '../../config/urls.ts';
import { checkedThanksUrl, formPages, type FormPage } from '../pages/addresses.ts';
import { lastSent } from '../cookies/sent.ts';
import type { Site } from '../../config/site.ts';

/**
 * Carries two things past Astro's Node adapter to Askwell's routes.
 *
 * The socket's address: with `allowedDomains`, Astro's `clientAddress` is whatever the client puts first
 * in X-Forwarded-For, which would let it choose its own rate limit.
 *
 * A submission's origin: Askwell judges that by the form's `origins`, while Astro's blanket check
 * would refuse those origins, and honest posts behind a proxy. The Studio checks its own posts too.
 */
const STAMP = 'x-askwell-handover';
const ORIGIN_HEADERS = ['origin', 'sec-fetch-site'];
const INTAKE_PATH =
  /^\/api\/v1\/(submit|f\/(?:[\w-]|%[89a-f][\da-f])(?:[\w.-]|%[89a-f][\da-f])*\/(?:page|upload))\/?(\?|$)/i;
/** No part that could climb out of it: a dot segment, a backslash, or an escape for either or for a slash. */
const STUDIO_PATH = /^\/studio(?:\/(?!\.)(?:[\w.-]|%[89a-fA-F][\da-fA-F])+)*\/?(\?|$)/;

type Routing = Pick<Site, 'base' | 'studio'>;

interface Stamp {
  address: string;
  withheld: Record<string, string>;
}

/** Always overwrites the header, so a client cannot supply it. */
export function stampRequest(site: Routing, { headers, socket, url = '' }: IncomingMessage): void {
  const stamp: Stamp = { address: socket.remoteAddress ?? '', withheld: {} };
  const path = url.startsWith(site.base) ? url.slice(site.base.length) : '';
  // Where the browser sends Sec-Fetch-Site, Astro's check and the Studio's agree.
  if (INTAKE_PATH.test(path) || (site.studio && !headers['sec-fetch-site'] && STUDIO_PATH.test(path))) {
    for (const name of ORIGIN_HEADERS) {
      if (typeof headers[name] === 'string') stamp.withheld[name] = headers[name];
      headers[name] = undefined;
    }
  }
  headers[STAMP] = JSON.stringify(stamp);
}

/** The adapter would send the static file, which a browser refills with its last response on Back. */
function divertToFreshView(site: Site, pages: Map<string, FormPage>, request: IncomingMessage): void {
  if (request.method !== 'GET' || !lastSent(request.headers.cookie)) return;
  const [, path = '', link = ''] = /^([^?]*)\??(.*)/.exec(request.url ?? '')!;
  const page = pages.get(path);
  if (!page) return;
  const query = new URLSearchParams({ locale: page.locale, link });
  request.url = `${intakeUrl(site, page.definition, 'view')}?${query.toString()}`;
}

/** The stock server offers no hook of its own, but Node announces each request before handling it. */
export function stampEveryRequest(site: Site): void {
  const pages = formPages(site);
  subscribe('http.server.request.start', (message) => {
    const { request } = message as { request: IncomingMessage };
    request.url = checkedThanksUrl(site, pages, request.url) ?? request.url;
    divertToFreshView(site, pages, request);
    stampRequest(site, request);
  });
}

/** Restores the request's headers and gives its peer's address, if it was stamped. */
export function takeStamp(request: Request): string | undefined {
  const text = request.headers.get(STAMP);
  if (text === null) return undefined;
  const { address, withheld } = JSON.parse(text) as Stamp;
  for (const [name, value] of Object.entries(withheld)) request.headers.set(name, value);
  return address;
}
