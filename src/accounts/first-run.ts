import { isIPv6, type AddressInfo } from 'node:net';
import { routeUrl } from '../config/urls.ts';
import type { Services } from '../services/services.ts';
import type { Site } from '../config/site.ts';
import { createLink, linkUrl } from './links.ts';
import { hasOwner, noOwnerAdvice } from './members.ts';
import type { Db } from '../store/accounts/tables.ts';

/** Those that its forms name. A site with no form yet has the default one. */
export function workspacesOf({ definitions }: Pick<Site, 'definitions'>): string[] {
  return definitions.length > 0 ? [...new Set(definitions.map(({ workspace }) => workspace))] : ['default'];
}

export function originOf({ address, port }: Pick<AddressInfo, 'address' | 'port'>): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

/** Where the Studio was last served, for the links that the CLI prints. */
export async function lastStudioUrl(db: Db): Promise<string | undefined> {
  const row = await db
    .selectFrom('installation')
    .select('value')
    .where('name', '=', 'studio-url')
    .executeTakeFirst();
  return row?.value;
}

async function wayIn(db: Db, site: Site, studioUrl: string): Promise<string[]> {
  if (studioUrl !== (await lastStudioUrl(db))) {
    await db
      .insertInto('installation')
      .values({ name: 'studio-url', value: studioUrl })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value: studioUrl }))
      .execute();
  }
  if (!(await db.selectFrom('users').select('id').limit(1).executeTakeFirst())) {
    const url = linkUrl(studioUrl, 'set-up', await createLink(db, 'set-up'));
    return ['Create the first account of the Studio with this single-use link:', `  ${url}`];
  }
  const lines = [`The Studio is at ${studioUrl}`];
  for (const workspace of workspacesOf(site))
    if (!(await hasOwner(db, workspace))) lines.push(noOwnerAdvice(workspace));
  return lines;
}

/** Prints the way into the Studio once the server listens. Forms are served even if this fails. */
export async function announceStudio(
  { site, store, settings, log }: Omit<Services, 'files'>,
  origin: string,
): Promise<void> {
  if (!site.studio) return;
  try {
    const studioUrl = (settings.publicUrl ?? origin) + routeUrl(site, '/studio');
    console.log((await wayIn(store.db, site, studioUrl)).join('\n'));
  } catch (err) {
    log.error({ err }, 'Could not look for accounts of the Studio');
  }
}
