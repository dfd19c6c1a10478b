import { randomUUID } from 'node:crypto';
import { parse, serialize, type CookieOptions } from 'hono/utils/cookie';
import type { Definition } from '../../engine/form.ts';
import { intakeUrl, type Addressing } from '../../config/urls.ts';
import { formByHandle } from '../../intake/find-form.ts';
import { lastPostOf, type LastPost } from '../../intake/last-post.ts';
import { drain } from '../body/bytes.ts';
import { clientAddress } from '../client-address.ts';
import type { AppContext, AppServices, HttpPost } from '../context.ts';
import { keepSeed } from './seed.ts';

const COOKIE = 'askwell-attempt';
/** Inside another site's frame, only a partitioned cookie is kept. */
const FRAME_COOKIE = 'askwell-frame-attempt';

const BOUNCED = 'bounced';
/** Where no fresh view can replace a cookie, it must be gone before the next person has answered. */
const BRIEF_LIFE_SECONDS = 10;

/** Drops the pages that a browser keeps for Back, with the answers in them. Browsers heed it only over HTTPS. */
const FORGET_PAGES: [string, string] = ['Clear-Site-Data', '"cache"'];

function isCrossSite({ headers }: Request): boolean {
  return headers.get('sec-fetch-site') === 'cross-site';
}

function attemptCookies(
  site: Addressing,
  request: Request,
  form: Definition,
  maxAge?: number,
  attempt: string = randomUUID(),
): [string, string][] {
  // Without a last slash, which a static site's address for the post does not have.
  const path = intakeUrl({ ...site, trailingSlash: 'never' }, form, 'page');
  const sameSite: CookieOptions = { path, maxAge, httpOnly: true, sameSite: 'Lax' };
  const anySite = { ...sameSite, sameSite: 'None', secure: true } as const;
  const cookies = [serialize(COOKIE, attempt, isCrossSite(request) ? anySite : sameSite)];
  if (form.origins.length > 0)
    cookies.push(serialize(FRAME_COOKIE, attempt, { ...anySite, partitioned: true }));
  return cookies.map((cookie) => ['Set-Cookie', cookie]);
}

/** For a post that came with no attempt. */
export function lastPostFrom(
  { lastPosts }: AppServices,
  { current, address, request }: Pick<HttpPost, 'current' | 'address' | 'request'>,
): LastPost {
  return lastPostOf(lastPosts, current.handle, `${address} ${request.headers.get('user-agent')}`);
}

/**
 * Gives a page with scripts off a key of its own. Each fresh view of the form gets a new one,
 * and so does the thanks page, so the next person at a shared device is a new response.
 */
export async function renewAttempt({ req, env: { services, peer } }: AppContext): Promise<Response> {
  const { site, settings } = services;
  const request = req.raw;
  const form = formByHandle(services, req.param('key'));
  const address = clientAddress(peer, request.headers, settings);
  // The view needs its cookie even while the store is down.
  await lastPostFrom(services, { current: form, address, request })
    .forget()
    .catch(() => undefined);
  const headers = { 'Content-Type': 'image/svg+xml', 'Cache-Control': 'private, no-cache' };
  // Only now has the browser left the form, and put it by for Back.
  const forget = new URL(request.url).searchParams.has('sent') ? [FORGET_PAGES] : [];
  return new Response('<svg xmlns="http://www.w3.org/2000/svg"/>', {
    headers: [
      ...Object.entries(headers),
      ...attemptCookies(site, request, form),
      ...keepSeed(site, request),
      ...forget,
    ],
  });
}

/** For an ending that leads elsewhere, so that no thanks page will end the attempt. */
export function partingHeaders(site: Addressing, request: Request, form: Definition): [string, string][] {
  const attempt = attemptInCookie(request);
  return [FORGET_PAGES, ...(attempt ? attemptCookies(site, request, form, BRIEF_LIFE_SECONDS, attempt) : [])];
}

/**
 * Where third-party cookies are blocked, another site's post comes with no attempt. The post itself is first-party,
 * so it can be given one and sent round again. A second click then either cancels the first before anything is
 * stored, or carries the same cookie.
 */
export function bounceForAttempt(site: Addressing, request: Request, form: Definition): Response | undefined {
  if (!isCrossSite(request) || !form.origins.includes(request.headers.get('origin') ?? '')) return undefined;
  const { searchParams } = new URL(request.url);
  if (searchParams.has(BOUNCED) || attemptInCookie(request)) return undefined;
  drain(request);
  return new Response(null, {
    status: 307,
    headers: [
      ['Location', `?${BOUNCED}&${searchParams.toString()}`],
      ...attemptCookies(site, request, form, BRIEF_LIFE_SECONDS),
    ],
  });
}

export function readAttempt(text: string | undefined): string | undefined {
  return /^[\w-]{16,64}$/.test(text ?? '') ? text : undefined;
}

export function attemptInCookie({ headers }: Request): string | undefined {
  const cookies = parse(headers.get('cookie') ?? '');
  const framed = headers.get('sec-fetch-dest') === 'iframe' ? cookies[FRAME_COOKIE] : undefined;
  return readAttempt(framed ?? cookies[COOKIE]);
}

/** With the digest in the key, changed answers after Back are a new response, not a conflict. */
export function attemptKey(attempt: string, digest: string): string {
  return `${attempt}.${digest}`;
}
