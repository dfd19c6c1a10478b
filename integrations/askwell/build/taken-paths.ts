import type { IntegrationResolvedRoute } from 'astro';
import type { SiteRoutes } from '../../../src/catalogue/taken.ts';
import type { Site } from '../../../src/config/site.ts';
import { formsFolder, pageKey } from '../../../src/config/urls.ts';
import { pageRoutes, readPageKey } from '../routes/patterns.ts';

/** The site's own addresses that a published form could have. `files` are the `pageKey`s of its built files. */
export function takenPaths(
  site: Site,
  routes: IntegrationResolvedRoute[],
  files: string[],
): Omit<SiteRoutes, 'prefix'> {
  const own = routes.filter(
    ({ pattern, type }) => type !== 'fallback' && !pageRoutes(site).includes(pattern),
  );
  const fixed = own.flatMap(({ pathname }) => (pathname ? pageKey({ base: '' }, pathname) : []));
  // A route for any path at all, such as a site's `[...slug]`, leaves the forms' folder to them.
  const open = own.filter(
    ({ pathname, isPrerendered, pattern }) =>
      !pathname && !isPrerendered && pattern.includes(`${formsFolder(site)}/`),
  );
  return {
    takenPages: [...new Set([...files, ...fixed])].filter((key) => readPageKey(site, key).handle),
    takenRoutes: open.map(({ patternRegex }) => patternRegex.source).join('|') || undefined,
  };
}
