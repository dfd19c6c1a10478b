import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { StartError } from '../config/settings.ts';
import { SITE_FILE } from '../config/site.ts';

/** `directory` is Astro's `outDir`, or the server folder itself. */
export function findSiteFile(directory: string): URL {
  const found = [resolve(directory, 'server', SITE_FILE), resolve(directory, SITE_FILE)].find(existsSync);
  if (found) return pathToFileURL(found);
  throw new StartError(
    `There is no built site in ${resolve(directory)}. ` +
      "Run `npm run build` (or `astro build`) first, or name Astro's output folder with --dir.",
  );
}
