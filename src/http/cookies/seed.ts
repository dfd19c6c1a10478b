/**
 * With scripts off, a cookie holds a browser to one shuffle until it sends a response. A second view of the form
 * replaces the first in the cache, and in another order Back could not bring the first one's answers back.
 */
import { parse, serialize, type CookieOptions } from 'hono/utils/cookie';
import type { Addressing } from '../../config/urls.ts';

const COOKIE = 'askwell-seed';

function readSeed(text: string | null | undefined): string | undefined {
  return /^[\da-f]{8}-$/.exec(text ?? '')?.[0];
}

function seedCookie({ base }: Addressing, seed: string, more?: CookieOptions): [string, string] {
  return [
    'Set-Cookie',
    serialize(COOKIE, seed, { path: base || '/', httpOnly: true, sameSite: 'Lax', ...more }),
  ];
}

export function keptSeed(cookies: string | null | undefined): string | undefined {
  return readSeed(parse(cookies ?? '', COOKIE)[COOKIE]);
}

/** For the request that only a page with scripts off makes, which names its seed. */
export function keepSeed(site: Addressing, request: Request): [string, string][] {
  const seed = readSeed(new URL(request.url).searchParams.get('seed'));
  return seed ? [seedCookie(site, seed)] : [];
}

export function dropSeed(site: Addressing, { headers }: Request): [string, string][] {
  return keptSeed(headers.get('cookie')) ? [seedCookie(site, '', { maxAge: 0 })] : [];
}
