import { randomUUID } from 'node:crypto';
import { parse, serialize } from 'hono/utils/cookie';
import type { Definition } from '../../engine/form.ts';
import { intakeUrl, type Addressing } from '../../render/urls.ts';
import { FILE_HEADERS } from '../headers.ts';

const COOKIE = 'askwell-attempt';

/**
 * Gives a page with scripts off a key of its own. Each fresh view of the form gets a new one,
 * so the next person at a shared device is a new response, while Back reuses the cached one.
 */
export function attemptResponse(site: Addressing, form: Definition): Response {
  const path = intakeUrl(site, form, 'page');
  return new Response('<svg xmlns="http://www.w3.org/2000/svg"/>', {
    headers: {
      ...FILE_HEADERS,
      'Content-Type': 'image/svg+xml',
      'Cache-Control': 'private, no-cache',
      'Set-Cookie': serialize(COOKIE, randomUUID(), { path, httpOnly: true, sameSite: 'Lax' }),
    },
  });
}

/** A page that came from the server carries its key in the form; a static one has the cookie. */
export function attemptOf(request: Request, posted: unknown): string | undefined {
  const attempt = posted ?? parse(request.headers.get('cookie') ?? '', COOKIE)[COOKIE];
  return typeof attempt === 'string' && /^[\w-]{16,64}$/.test(attempt) ? attempt : undefined;
}
