import type { Definition } from '../engine/form.ts';
import { HOME_PARAMETER, PREFIX, type Addressing } from '../config/urls.ts';
import { publicOrigin } from './client-address.ts';
import { Refusal } from '../errors/refusal.ts';
import type { Connection, Services } from '../services/services.ts';

/** Lets a page of an origin that the form names read the response. */
export function corsHeaders(request: Request, forms: Definition[]): Record<string, string> | undefined {
  const origin = request.headers.get('origin');
  if (!origin || !forms.some((form) => form.origins.includes(origin))) return undefined;
  return {
    'Access-Control-Allow-Origin': origin,
    'Access-Control-Expose-Headers': 'Retry-After',
    Vary: 'Origin',
  };
}

/** A preflight carries no key, so any form's origin passes it, and the request itself meets its own form's list. */
export function preflight(request: Request, forms: Definition[]): Response {
  const cors = corsHeaders(request, forms);
  const headers = cors && {
    ...cors,
    'Access-Control-Allow-Methods': 'GET, POST, DELETE',
    'Access-Control-Allow-Headers': 'Authorization, Content-Type, Idempotency-Key, X-Forma-Key',
    'Access-Control-Max-Age': '7200',
  };
  return new Response(null, { status: 204, headers });
}

/**
 * The static site that a request says it began on, if the form lists it. Its own pages give a path,
 * because one build may be served from several origins. The server's pages pass on the whole address.
 */
export function homeOf(request: Request, form: Definition): Addressing | undefined {
  const given = form.origins.length > 0 && new URL(request.url).searchParams.get(HOME_PARAMETER);
  if (!given) return undefined;
  const url = URL.parse(given) ?? URL.parse(given, request.headers.get('origin') ?? '');
  const [, base, slash] = /^(.*)\/f(\/?)$/.exec(url?.pathname ?? '') ?? [];
  if (!url || base === undefined || !form.origins.includes(url.origin)) return undefined;
  const prefix = url.hash.slice(1);
  return {
    base: url.origin + base,
    trailingSlash: slash ? 'always' : 'ignore',
    ...(PREFIX.test(prefix) && { prefix }),
  };
}

/** Stops another site from making its visitors' browsers post. A script sends no `Origin`, and passes. */
export function checkOrigin(
  { settings }: Services,
  request: Request,
  connection: Connection,
  form: Definition,
): void {
  const origin = request.headers.get('origin');
  if (!origin || request.headers.get('sec-fetch-site') === 'same-origin' || form.origins.includes(origin))
    return;
  // The scheme is not compared, because a proxy that ends TLS changes it.
  const hosts = [
    request.headers.get('host'),
    new URL(publicOrigin(request, connection.address, settings)).host,
  ];
  const host = URL.parse(origin)?.host;
  if (host && hosts.includes(host)) return;
  throw new Refusal(403, 'This origin may not post to the form; list it under “origins” in the definition.', {
    notice: 'wrongOrigin',
  });
}
