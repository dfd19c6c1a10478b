/** Stops another site from making its visitors' browsers send requests here. */
import { isIP } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import type { Settings } from '../../config/settings.ts';
import { Refusal } from '../../errors/refusal.ts';
import { publicOrigin } from '../client-address.ts';
import type { HttpPost, Middleware } from '../context.ts';

/** The scheme is not compared, because a proxy that ends TLS changes it. */
function comesFromOwnHost(request: Request, peer: string, settings: Settings): boolean {
  const host = URL.parse(request.headers.get('origin') ?? '')?.host;
  if (!host) return false;
  return host === request.headers.get('host') || host === new URL(publicOrigin(request, peer, settings)).host;
}

/** A script sends no `Origin`, and passes. */
export function checkFormOrigin({ request, peer, current }: HttpPost, settings: Settings): void {
  const origin = request.headers.get('origin');
  if (!origin || request.headers.get('sec-fetch-site') === 'same-origin') return;
  if (current.origins.includes(origin) || comesFromOwnHost(request, peer, settings)) return;
  throw new Refusal(403, 'This origin may not post to the form; list it under “origins” in the definition.', {
    notice: 'wrongOrigin',
  });
}

/** A browser says where each post comes from. One that says nothing is refused too. */
export const studioOriginOnly: Middleware = ({ req, env }, next) => {
  const site = req.header('sec-fetch-site');
  const isOwn = site ? site === 'same-origin' : comesFromOwnHost(req.raw, env.peer, env.services.settings);
  if (!isOwn) throw new Refusal(403, 'The Studio takes changes only from its own pages.');
  return next();
};

/** A stranger can point a name of theirs at this server, but has no certificate for it here. */
function mayBeRebound(origin: URL): boolean {
  const host = urlToHttpOptions(origin).hostname!;
  return origin.protocol !== 'https:' && host !== 'localhost' && !isIP(host);
}

/** As the MCP specification asks. Only a browser sends `Origin`, so other clients pass. */
export const mcpOriginOnly: Middleware = ({ req, env }, next) => {
  const { settings } = env.services;
  const header = req.header('origin');
  if (header === undefined || header === settings.publicUrl) return next();
  const origin = URL.parse(header);
  const { host } = new URL(publicOrigin(req.raw, env.peer, settings));
  if (!settings.publicUrl && origin?.host === host && !mayBeRebound(origin)) return next();
  throw new Refusal(
    403,
    'A page of another origin may not call this address. If the origin is this site’s own, set ASKWELL_PUBLIC_URL to it.',
  );
};
