import type { Site } from '../config/site.ts';
import { formsFolder } from '../config/urls.ts';

export type SiteRoutes = Pick<Site, 'prefix' | 'takenPages' | 'takenRoutes'>;

/** The `pageKey` of a form's page. Its default locale has one address with the locale and one without. */
export function formPageKey(site: SiteRoutes, handle: string, locale?: string, isThanks?: boolean): string {
  return `${locale ? `/${locale}` : ''}${formsFolder(site)}/${handle}${isThanks ? '/thanks' : ''}`;
}

/** Whether the site answers at this address itself. A page that the build wrote comes before an on-demand route. */
export function isSitesOwn({ takenPages, takenRoutes }: SiteRoutes, key: string, isBuilt: boolean): boolean {
  if (takenPages?.includes(key)) return true;
  return !isBuilt && !!takenRoutes && [key, `${key}/`].some((path) => new RegExp(takenRoutes).test(path));
}
