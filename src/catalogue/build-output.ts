/** What the build hands to the server, beside Astro's server entry. */
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { LRUCache } from 'lru-cache';
import { StartError, type Settings } from '../config/settings.ts';
import { mapSiteFiles, withToken, type Site } from '../config/site.ts';
import { Catalogue, type BundledForms, type Pages } from './catalogue.ts';

/** A `BuiltSite` and its `BundledForms`, as one object. */
export const SITE_FILE = 'askwell.json';

/** A list of each definition's `SourceFile`. */
export const SOURCES_FILE = 'askwell-sources.json';

/** The files that definitions refer to, each under its digest. */
export const CONTENTS_FOLDER = 'askwell-files';

export interface BuiltSite extends Site {
  /** The paths of Astro's static output and its server entry. In `SITE_FILE` they are relative to that file. */
  clientDir: string;
  serverEntry: string;
  /** Astro's folder of hashed assets inside `clientDir`. */
  astroAssets: string;
  /** The handles on each prerendered page that holds a form, by `pageKey` of its path. */
  formsByPage: Record<string, string[]>;
  /** The `pageKey` of each page that Askwell wrote whole, as opposed to a page of the site with a form in it. */
  ownPages: string[];
  /** The pattern of each on-demand route that imports `<Survey>`. */
  formRoutes: string[];
}

export interface Build {
  site: BuiltSite;
  catalogue: Catalogue;
}

/** `directory` is Astro's `outDir`, or the server folder itself. */
export function findSiteFile(directory: string): URL {
  const found = [resolve(directory, 'server', SITE_FILE), resolve(directory, SITE_FILE)].find(existsSync);
  if (found) return pathToFileURL(found);
  throw new StartError(
    `There is no built site in ${resolve(directory)}. ` +
      "Run `npm run build` (or `astro build`) first, or name Astro's output folder with --dir.",
  );
}

function pagesIn(folder: string): Pages {
  const cache = new LRUCache<string, string>({
    maxSize: 8_000_000,
    sizeCalculation: (html) => html.length + 1,
  });
  return {
    get(key) {
      if (!cache.has(key)) {
        // Which of them depends on Astro's `build.format`.
        const file = [join(folder, key, 'index.html'), join(folder, `${key}.html`)].find(existsSync);
        if (file) cache.set(key, readFileSync(file, 'utf8'));
      }
      return cache.get(key);
    },
  };
}

export function readBuild(file: URL, settings: Settings): Build {
  const written = JSON.parse(readFileSync(file, 'utf8')) as BuiltSite & BundledForms;
  const { definitions, islands, theme, featureTheme, styles, ...built } = written;
  const beside = (path: string): string => fileURLToPath(new URL(path, file));
  const site = {
    ...withToken(built, settings),
    clientDir: beside(built.clientDir),
    serverEntry: beside(built.serverEntry),
    sourcesFile: beside(SOURCES_FILE),
    pluginsFile: built.pluginsFile && beside(built.pluginsFile),
    ownFiles: built.ownFiles && mapSiteFiles(built.ownFiles, beside),
  };
  const contents = { get: (digest: string) => readFileSync(beside(`${CONTENTS_FOLDER}/${digest}`)) };
  return {
    site,
    catalogue: new Catalogue(
      { definitions, islands, theme, featureTheme, styles, contents },
      pagesIn(site.clientDir),
    ),
  };
}
