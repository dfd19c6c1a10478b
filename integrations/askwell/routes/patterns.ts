import { API_ROOT, ASSETS_FOLDER, formsFolder, PATHS, type Addressing } from '../../../src/config/urls.ts';
import type { Site } from '../../../src/config/site.ts';
import { PICTURE_FORMATS, PICTURES_PATH } from '../../../src/engine/referred.ts';

/** A form's page and its thanks, with no locale in their address. */
export function plainPageRoutes(site: Pick<Site, 'prefix'>): string[] {
  return [`${formsFolder(site)}/[handle]`, `${formsFolder(site)}/[handle]/thanks`];
}

/** All of Askwell's prerendered pages, which `page.astro` makes. */
export function pageRoutes(site: Pick<Site, 'prefix' | 'localeFallbacks'>): string[] {
  const folders = ['', '/[locale]', ...Object.keys(site.localeFallbacks ?? {}).map((path) => `/${path}`)];
  return folders.flatMap((folder) => plainPageRoutes(site).map((pattern) => folder + pattern));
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
  PATHS.llms,
  `/${ASSETS_FOLDER}/[name].js`,
  `/${ASSETS_FOLDER}/[name].css`,
  ...PICTURE_FORMATS.map((format) => `${PICTURES_PATH}[name].${format}`),
  PATHS.health,
];
export const OWNER_ROUTES = [`${PATHS.studio}/[...path]`, PATHS.mcp, `${PATHS.oauth}/[name]`];
