import { isIPv6, type AddressInfo } from 'node:net';
import type { Settings } from '../config/settings.ts';
import { PATHS, routeUrl, type Addressing } from '../config/urls.ts';
import type { Services } from '../services/services.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Db } from '../store/db.ts';
import { createLink } from '../store/accounts/links.ts';
import { linkUrl } from './links.ts';
import { hasOwner, noOwnerAdvice } from './members.ts';
import { lastStudioUrl, saveStudioUrl } from '../store/accounts/installation.ts';
import { listUsers } from '../store/accounts/users.ts';

/** Those that its forms name. A site with no form yet has the default one. */
export function workspacesOf(catalogue: Catalogue): string[] {
  const definitions = catalogue.all();
  return definitions.length > 0 ? [...new Set(definitions.map(({ workspace }) => workspace))] : ['default'];
}

export function originOf({ address, port }: Pick<AddressInfo, 'address' | 'port'>): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

/** For a link that is made outside a request. Without `site`, only the last start knows the site's `base`. */
export async function studioAddress(db: Db, settings: Settings, site?: Addressing): Promise<string> {
  const path = site ? routeUrl(site, PATHS.studio) : PATHS.studio;
  if (site && settings.publicUrl) return settings.publicUrl + path;
  const origin = settings.publicUrl ?? originOf({ address: settings.host, port: settings.port });
  return (await lastStudioUrl(db)) ?? origin + path;
}

async function wayIn(db: Db, catalogue: Catalogue, studioUrl: string): Promise<string[]> {
  if (studioUrl !== (await lastStudioUrl(db))) await saveStudioUrl(db, studioUrl);
  if ((await listUsers(db)).length === 0) {
    const url = linkUrl(studioUrl, 'set-up', await createLink(db, 'set-up'));
    return ['Create the first account of the Studio with this single-use link:', `  ${url}`];
  }
  const lines = [`The Studio is at ${studioUrl}`];
  for (const workspace of workspacesOf(catalogue))
    if (!(await hasOwner(db, workspace))) lines.push(noOwnerAdvice(workspace));
  return lines;
}

/** Prints the way into the Studio once the server listens. Forms are served even if this fails. */
export async function announceStudio(
  { site, catalogue, store, settings, log }: Omit<Services, 'files'>,
  origin: string,
): Promise<void> {
  if (!site.studio) return;
  try {
    const studioUrl = (settings.publicUrl ?? origin) + routeUrl(site, PATHS.studio);
    console.log((await wayIn(store.db, catalogue, studioUrl)).join('\n'));
  } catch (err) {
    log.error({ err }, 'Could not look for accounts of the Studio');
  }
}
