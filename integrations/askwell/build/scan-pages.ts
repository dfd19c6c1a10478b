import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Definition } from '../../../src/engine/form.ts';
import { pageKey } from '../../../src/config/urls.ts';
import { pageHeaders } from '../../../src/render/headers.ts';
import { listFiles } from '../../../src/http/static/file-index.ts';
import type { Served } from '../../../src/http/current.ts';
import { formsInHtml } from '../page-forms.ts';
import { readPageKey } from '../routes/patterns.ts';

export interface BuiltPage {
  key: string;
  /** Whether it comes from one of Askwell's routes. */
  own: boolean;
  forms: Definition[];
  headers: Record<string, string>;
}

/** Every HTML file in the static output. `ownFiles` are those that Askwell's routes wrote. */
export async function scanPages(served: Served, directory: URL, ownFiles: URL[]): Promise<BuiltPage[]> {
  const { site } = served;
  const ownLocations = new Set(ownFiles.map((file) => fileURLToPath(file)));
  const pages: BuiltPage[] = [];
  for (const { pathname, location } of await listFiles(site, fileURLToPath(directory))) {
    if (!pathname.endsWith('.html')) continue;
    const key = pageKey(site, pathname);
    const own = ownLocations.has(location);
    // Outside a layout, such a page holds its own form and no other, so it need not be read.
    const isBare = own && !site.hasLayout;
    const html = isBare ? '' : await readFile(location, 'utf8');
    const forms = formsInHtml(served, html, own ? readPageKey(site, key).handle : undefined);
    pages.push({
      key,
      own,
      forms,
      headers: pageHeaders(served, { forms, ownHtml: isBare ? html : undefined, shared: true }),
    });
  }
  return pages.sort((a, b) => (a.key < b.key ? -1 : 1));
}
