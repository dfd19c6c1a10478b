import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SOURCES_FILE, type BuiltSite } from '../config/site.ts';

/** The content of `askwell.json`. */
export interface SiteFile extends BuiltSite {
  /** The `pageKey` of each page that Askwell wrote whole, as opposed to a page of the site with a form in it. */
  ownPages: string[];
  /** The pattern of each on-demand route that imports `<Survey>`. */
  formRoutes: string[];
}

export function readSiteFile(file: URL): SiteFile {
  const site = JSON.parse(readFileSync(file, 'utf8')) as SiteFile;
  const beside = (path: string): string => fileURLToPath(new URL(path, file));
  return {
    ...site,
    sourcesFile: beside(SOURCES_FILE),
    pagesFolder: beside(site.clientDir),
    pluginsFile: site.pluginsFile && beside(site.pluginsFile),
  };
}
