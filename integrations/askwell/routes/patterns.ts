import { formsFolder, type Addressing } from '../../../src/config/urls.ts';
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
  '/api/v1/[...path]',
  // With `trailingSlash: 'always'`, the pattern above does not match a file's name.
  '/api/v1/openapi.json',
  '/healthz',
];
export const OWNER_ROUTES = ['/studio/[...path]', '/mcp'];
