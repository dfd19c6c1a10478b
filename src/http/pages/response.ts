import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Definition } from '../../engine/form.ts';
import { pageHeaders, PRIVATE_REFERRER } from '../../render/headers.ts';
import type { Services } from '../../services/services.ts';

export function acceptsGzip({ headers }: Request): boolean {
  return /\bgzip\b(?!;q=0(\.0*)?(,|$))/.test(headers.get('accept-encoding') ?? '');
}

/** A page made for one request. It may hold answers, so no shared cache may keep it. */
export async function htmlResponse(
  services: Services,
  request: Request,
  form: Definition,
  html: string,
  init: { status?: number; headers?: Record<string, string> } = {},
): Promise<Response> {
  const compress = acceptsGzip(request);
  return new Response(compress ? await promisify(gzip)(html) : html, {
    status: init.status,
    headers: {
      'Content-Type': 'text/html; charset=utf-8',
      // Not `no-store`, with which Back would ask to post the form again.
      'Cache-Control': 'private, no-cache',
      Vary: 'Accept-Encoding',
      ...(compress && { 'Content-Encoding': 'gzip' }),
      ...pageHeaders(services, { forms: [form], ownHtml: services.site.hasLayout ? undefined : html }),
      ...init.headers,
    },
  });
}

export function seeOther(location: string, more: [string, string][] = []): Response {
  // A static page names its whole address to this server, and an ending's address should not hear it too.
  const headers = { 'Referrer-Policy': PRIVATE_REFERRER, Location: location };
  return new Response(null, { status: 303, headers: [...Object.entries(headers), ...more] });
}
