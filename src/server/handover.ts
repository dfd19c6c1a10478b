import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import type { Addressing } from '../render/urls.ts';

/**
 * Carries two things past Astro's Node adapter to Askwell's routes.
 *
 * The socket's address: with `allowedDomains`, Astro's `clientAddress` is whatever the client puts first
 * in X-Forwarded-For, which would let it choose its own rate limit.
 *
 * A submission's origin: Askwell judges that by the form's `origins`, while Astro's blanket check
 * would refuse those origins, and honest posts behind a proxy.
 */
const STAMP = 'x-askwell-handover';
const ORIGIN_HEADERS = ['origin', 'sec-fetch-site'];
const INTAKE_PATH =
  /^\/api\/v1\/(submit|f\/(?:[\w-]|%[89a-f][\da-f])(?:[\w.-]|%[89a-f][\da-f])*\/(?:page|upload))\/?(\?|$)/i;

interface Stamp {
  address: string;
  withheld: Record<string, string>;
}

/** Always overwrites the header, so a client cannot supply it. */
export function stampRequest(site: Addressing, { headers, socket, url = '' }: IncomingMessage): void {
  const stamp: Stamp = { address: socket.remoteAddress ?? '', withheld: {} };
  if (url.startsWith(site.base) && INTAKE_PATH.test(url.slice(site.base.length))) {
    for (const name of ORIGIN_HEADERS) {
      if (typeof headers[name] === 'string') stamp.withheld[name] = headers[name];
      headers[name] = undefined;
    }
  }
  headers[STAMP] = JSON.stringify(stamp);
}

/** The stock server offers no hook of its own, but Node announces each request before handling it. */
export function stampEveryRequest(site: Addressing): void {
  subscribe('http.server.request.start', (message) => {
    stampRequest(site, (message as { request: IncomingMessage }).request);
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
