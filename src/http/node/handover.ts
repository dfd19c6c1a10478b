import type { IncomingMessage } from 'node:http';
import type { Site } from '../../config/site.ts';
import type { Route } from '../routes.ts';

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
/** No part that could climb out of it: a dot segment, a backslash, or an escape for either or for a slash. */
const PLAIN_PATH = /^(?:\/(?!\.)(?:[\w.-]|%[89a-f][\da-f])+)*\/?$/i;

interface Stamp {
  address: string;
  withheld: Record<string, string>;
}

/** Always overwrites the header, so a client cannot supply it. */
export function stampRequest(
  { base }: Site,
  findRoute: (path: string) => Route | undefined,
  { headers, socket, url = '' }: IncomingMessage,
): void {
  const stamp: Stamp = { address: socket.remoteAddress ?? '', withheld: {} };
  const [path = ''] = url.split('?', 1);
  const route = PLAIN_PATH.test(path.slice(base.length)) ? findRoute(path) : undefined;
  // Where the browser sends Sec-Fetch-Site, Astro's check and the Studio's agree.
  if (route?.methods.POST ?? route?.methods.PUT ?? (route?.isOwners && !headers['sec-fetch-site'])) {
    for (const name of ORIGIN_HEADERS) {
      if (typeof headers[name] === 'string') stamp.withheld[name] = headers[name];
      headers[name] = undefined;
    }
  }
  headers[STAMP] = JSON.stringify(stamp);
}

/** Restores the request's headers and gives its peer's address, if it was stamped. */
export function takeStamp(request: Request): string | undefined {
  const text = request.headers.get(STAMP);
  if (text === null) return undefined;
  const { address, withheld } = JSON.parse(text) as Stamp;
  for (const [name, value] of Object.entries(withheld)) request.headers.set(name, value);
  return address;
}
