import { API_ROOT, ASSETS_FOLDER, formsFolder, PATHS, type Addressing } from '../../../src/config/urls.ts';
import type { Site } from '../../../src/config/site.ts';

/** Askwell's prerendered pages, each with its file in this folder. */
export function pageRoutes(site: Pick<Site, 'prefix' | 'localeFallbacks'>): Record<string, string> {
  const form = `${formsFolder(site)}/[handle]`;
  const routes = { [form]: 'form.astro', [`${form}/thanks`]: 'thanks.astro' };
  for (const folder of ['[locale]', ...Object.keys(site.localeFallbacks ?? {})]) {
    routes[`/${folder}${form}`] = 'locale-form.astro';
    routes[`/${folder}${form}/thanks`] = 'locale-thanks.astro';
  }
  return routes;
}

/** The folder and the handle in the `pageKey` of one of those pages. */
export function readPageKey(site: Addressing, key: string): { folder: string; handle: string } {
  const pattern = new RegExp(`^((?:/[^/]+)??${formsFolder(site)}/)([^/]+)(?:/thanks)?$`);
  const [, folder = '', handle = ''] = pattern.exec(key) ?? [];
  return { folder, handle };
}

/** On demand, through `api.ts`. Only the adapter's stock server needs them. */
export const API_ROUTES = [
  `${API_ROOT}/[...path]`,
  // With `trailingSlash: 'always'`, a pattern matches a file's name only if it spells the extension.
  PATHS.openApi,
  `/${ASSETS_FOLDER}/[name].js`,
  `/${ASSETS_FOLDER}/[name].css`,
  PATHS.health,
];
export const OWNER_ROUTES = [`${PATHS.studio}/[...path]`, PATHS.mcp];
