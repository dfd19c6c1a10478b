import { isIP } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import { publicOrigin } from './client-address.ts';
import { Refusal } from '../errors/refusal.ts';
import type { Connection } from '../services/services.ts';
import type { Settings } from '../config/settings.ts';

/** A stranger can point a name of theirs at this server, but has no certificate for it here. */
function mayBeRebound(origin: URL): boolean {
  const host = urlToHttpOptions(origin).hostname!;
  return origin.protocol !== 'https:' && host !== 'localhost' && !isIP(host);
}

/** As the MCP specification asks. Only a browser sends `Origin`, so other clients pass. */
export function refuseForeignOrigin(request: Request, { address }: Connection, settings: Settings): void {
  const header = request.headers.get('origin');
  if (header === null || header === settings.publicUrl) return;
  const origin = URL.parse(header);
  // The scheme is not compared, because a proxy that ends TLS changes it.
  const { host } = new URL(publicOrigin(request, address, settings));
  if (!settings.publicUrl && origin?.host === host && !mayBeRebound(origin)) return;
  throw new Refusal(
    403,
    'A page of another origin may not call this address. If the origin is this site’s own, set ASKWELL_PUBLIC_URL to it.',
  );
}
