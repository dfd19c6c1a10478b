import type { Site } from '../config/site.ts';

export type SiteRoutes = Pick<Site, 'prefix' | 'takenPages' | 'takenRoutes'>;

/** Whether the site answers at this address itself. A page that the build wrote comes before an on-demand route. */
export function isSitesOwn({ takenPages, takenRoutes }: SiteRoutes, key: string, isBuilt: boolean): boolean {
  if (takenPages?.includes(key)) return true;
  return !isBuilt && !!takenRoutes && [key, `${key}/`].some((path) => new RegExp(takenRoutes).test(path));
}
