import { randomUUID } from 'node:crypto';
import { parse, serialize, type CookieOptions } from 'hono/utils/cookie';
import type { Definition } from '../../engine/form.ts';
import { intakeUrl, type Addressing } from '../../render/urls.ts';
import { API_HEADERS, FILE_HEADERS } from '../headers.ts';
import { drain } from './bytes.ts';

const COOKIE = 'askwell-attempt';
/** Inside another site's frame, only a partitioned cookie is kept. */
const FRAME_COOKIE = 'askwell-frame-attempt';

const BOUNCED = 'bounced';
/** No fresh view can replace a bounce's cookie, so it must be gone before the next person has answered. */
const BOUNCE_LIFE_SECONDS = 10;

function isCrossSite({ headers }: Request): boolean {
  return headers.get('sec-fetch-site') === 'cross-site';
}

function newAttempt(
  site: Addressing,
  request: Request,
  form: Definition,
  maxAge?: number,
): [string, string][] {
  const attempt = randomUUID();
  // Without a last slash, which a static site's address for the post does not have.
  const path = intakeUrl({ ...site, trailingSlash: 'never' }, form, 'page');
  const sameSite: CookieOptions = { path, maxAge, httpOnly: true, sameSite: 'Lax' };
  const anySite = { ...sameSite, sameSite: 'None', secure: true } as const;
  const cookies = [serialize(COOKIE, attempt, isCrossSite(request) ? anySite : sameSite)];
  if (form.origins.length > 0)
    cookies.push(serialize(FRAME_COOKIE, attempt, { ...anySite, partitioned: true }));
  return cookies.map((cookie) => ['Set-Cookie', cookie]);
}

/**
 * Gives a page with scripts off a key of its own. Each fresh view of the form gets a new one,
 * so the next person at a shared device is a new response, while Back reuses the cached one.
 */
export function attemptResponse(site: Addressing, request: Request, form: Definition): Response {
  const headers = { ...FILE_HEADERS, 'Content-Type': 'image/svg+xml', 'Cache-Control': 'private, no-cache' };
  return new Response('<svg xmlns="http://www.w3.org/2000/svg"/>', {
    headers: [...Object.entries(headers), ...newAttempt(site, request, form)],
  });
}

/**
 * Where third-party cookies are blocked, another site's post comes with no attempt. The post itself is first-party,
 * so it can be given one and sent round again. A second click then either cancels the first before anything is
 * stored, or carries the same cookie.
 */
export function bounceForAttempt(site: Addressing, request: Request, form: Definition): Response | undefined {
  if (!isCrossSite(request) || !form.origins.includes(request.headers.get('origin') ?? '')) return undefined;
  const { searchParams } = new URL(request.url);
  if (searchParams.has(BOUNCED) || attemptOf(request, undefined)) return undefined;
  drain(request);
  const headers = { ...API_HEADERS, Location: `?${BOUNCED}&${searchParams.toString()}` };
  return new Response(null, {
    status: 307,
    headers: [...Object.entries(headers), ...newAttempt(site, request, form, BOUNCE_LIFE_SECONDS)],
  });
}

/** A page that came from the server carries its key in the form; a static one has the cookie. */
export function attemptOf({ headers }: Request, posted: unknown): string | undefined {
  const cookies = parse(headers.get('cookie') ?? '');
  const framed = headers.get('sec-fetch-dest') === 'iframe' ? cookies[FRAME_COOKIE] : undefined;
  const attempt = posted ?? framed ?? cookies[COOKIE];
  return typeof attempt === 'string' && /^[\w-]{16,64}$/.test(attempt) ? attempt : undefined;
}
