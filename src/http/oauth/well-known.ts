/** The addresses at which a client looks for OAuth's metadata. A host sends each to a route of the app. */
import type { IncomingMessage } from 'node:http';
import type { Site } from '../../config/site.ts';
import { issuerPath, oauthPath, PATHS, routeUrl, WELL_KNOWN } from '../../config/urls.ts';

const FOLDER = '/.well-known/';

function targetsOf(site: Site): Map<string, string> {
  const base = encodeURI(site.base);
  const issuer = base + issuerPath(site);
  const targets = new Map([
    [WELL_KNOWN.resource + base + PATHS.mcp, oauthPath('resource')],
    [WELL_KNOWN.server + issuer, oauthPath('server')],
    [base + WELL_KNOWN.resource + PATHS.mcp, oauthPath('resource')],
    [base + WELL_KNOWN.resource, oauthPath('resource')],
    [issuer + WELL_KNOWN.server, oauthPath('server')],
  ]);
  // The only one that a client looks for under the issuer's path. The root may not be Askwell's.
  if (issuer) targets.set(issuer + WELL_KNOWN.openId, oauthPath('openid'));
  for (const own of site.ownWellKnown ?? []) targets.delete(base + own);
  return targets;
}

/** What a 401 names. */
export function resourceMetadataPath(site: Site): string {
  const usual = WELL_KNOWN.resource + PATHS.mcp;
  return site.ownWellKnown?.includes(usual) ? routeUrl(site, oauthPath('resource')) : site.base + usual;
}

/** Astro cannot route them: some are outside its base, and none may be redirected to gain a slash. */
export function divertWellKnown(site: Site, request: IncomingMessage): void {
  if (!site.studio || !request.url?.includes(FOLDER)) return;
  const target = targetsOf(site).get(request.url.replace(/\/?(\?.*)?$/, ''));
  if (target) request.url = routeUrl(site, target);
}
