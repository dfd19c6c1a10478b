import { existsSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { pageKey } from '../../../src/config/urls.ts';
import type { SiteContext } from '../../../src/config/site.ts';
import { readPageKey } from '../routes/patterns.ts';

/**
 * Copies each page with no locale in its address to the address with its default one, so that such a link outlasts
 * a change of the default. Astro would take as long over each copy as over the page. Gives the copies.
 */
export async function copyToDefaultLocale(
  { site, catalogue }: SiteContext,
  directory: URL,
  pages: URL[],
): Promise<URL[]> {
  const root = fileURLToPath(directory);
  const copies = await Promise.all(
    pages.map(async (page) => {
      const path = relative(root, fileURLToPath(page));
      const { handle } = readPageKey(site, pageKey(site, `${site.base}/${path.replaceAll(sep, '/')}`));
      const copy = join(root, catalogue.find(handle)!.locales[0]!, path);
      // A page of the site's own wins, as it does over any of Askwell's routes.
      if (existsSync(copy)) return [];
      await mkdir(dirname(copy), { recursive: true });
      await copyFile(page, copy);
      return pathToFileURL(copy);
    }),
  );
  return copies.flat();
}
