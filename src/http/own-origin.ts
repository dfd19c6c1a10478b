import type { Services } from '../services/services.ts';
import { publicOrigin } from './client-address.ts';

/**
 * For edit and resume links, which name this server even on a static site, whose own pages cannot read a query.
 * A page of our own knows the origin better than a server behind a proxy does.
 */
export function ownOrigin(
  { settings }: Services,
  { request, peer }: { request: Request; peer: string },
): string {
  const isOwnPage = !settings.publicUrl && request.headers.get('sec-fetch-site') === 'same-origin';
  const own = isOwnPage ? URL.parse(request.headers.get('origin') ?? '') : undefined;
  return own?.host ? own.origin : publicOrigin(request, peer, settings);
}
