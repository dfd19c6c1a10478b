import { readdir, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { Addressing } from '../../config/urls.ts';

export interface StaticFile {
  /** The decoded URL path of the file itself, with the base. */
  pathname: string;
  location: string;
  size: number;
}

export interface StaticRoute {
  file: StaticFile;
  /** The encoded path that `trailingSlash` prefers to this one. */
  redirect?: string;
}

export const HEADERS_FILE = '_headers';

/** Hidden files and links are left out, so a request can name nothing but what is listed here. */
export async function listFiles(site: Addressing, directory: string): Promise<StaticFile[]> {
  const entries = await readdir(directory, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((location) => ({ location, path: `/${relative(directory, location).replaceAll(sep, '/')}` }))
    .filter(({ path }) => !path.replace(/^\/\.well-known\//, '/').includes('/.'));
  return Promise.all(
    files.map(async ({ location, path }) => ({
      pathname: site.base + path,
      location,
      size: (await stat(location)).size,
    })),
  );
}

/** Every decoded path that leads to a file. */
export function indexFiles(site: Addressing, files: StaticFile[]): Map<string, StaticRoute> {
  const routes = new Map<string, StaticRoute>();
  for (const file of files.filter(({ pathname }) => pathname.endsWith('.html'))) {
    const bare = file.pathname.replace(/(\/index)?\.html$/, '');
    // These are bodies for Astro to send with their own status.
    if (bare === `${site.base}/404` || bare === `${site.base}/500`) continue;
    const encoded = bare.split('/').map(encodeURIComponent).join('/');
    const { trailingSlash } = site;
    routes.set(bare, { file, redirect: trailingSlash === 'always' ? `${encoded}/` : undefined });
    routes.set(`${bare}/`, { file, redirect: trailingSlash === 'never' && bare ? encoded : undefined });
  }
  for (const file of files) routes.set(file.pathname, { file });
  routes.delete(`${site.base}/${HEADERS_FILE}`);
  return routes;
}
