/** A cookie that says which responses a browser has sent by plain posts, so that Back shows none of them again. */
import { hash, randomUUID } from 'node:crypto';
import { parse, serialize } from 'hono/utils/cookie';
import type { Addressing } from '../../config/urls.ts';

const COOKIE = 'askwell-sent';
const MOST_KEPT = 20;

function markOf(attempt: string): string {
  return hash('sha256', attempt).slice(0, 12);
}

/** The latest first. */
function marksIn(cookies: string | null | undefined): string[] {
  return cookies?.includes(COOKIE) ? (parse(cookies, COOKIE)[COOKIE]?.match(/[\da-f]{12}/g) ?? []) : [];
}

/** Changes with each response that the browser sends. */
export function lastSent(cookies: string | null | undefined): string | undefined {
  return marksIn(cookies)[0];
}

export function wasSent({ headers }: Request, attempt: string): boolean {
  return marksIn(headers.get('cookie')).includes(markOf(attempt));
}

/** `attempt` is the one that the form carried, which no other page has. */
export function sentCookie({ base }: Addressing, { headers }: Request, attempt?: string): [string, string] {
  const marks = new Set([markOf(attempt ?? randomUUID()), ...marksIn(headers.get('cookie'))]);
  const value = [...marks].slice(0, MOST_KEPT).join('-');
  return ['Set-Cookie', serialize(COOKIE, value, { path: base || '/', httpOnly: true, sameSite: 'Lax' })];
}
