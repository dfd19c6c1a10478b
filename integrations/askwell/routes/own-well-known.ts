import { existsSync, statSync } from 'node:fs';
import type { IntegrationResolvedRoute } from 'astro';
import { PATHS, WELL_KNOWN } from '../../../src/config/urls.ts';

function isFile(url: URL): boolean {
  return existsSync(url) && statSync(url).isFile();
}

/** `Site.ownWellKnown`. A route that catches every path does not count. */
export function ownWellKnown(routes: IntegrationResolvedRoute[], publicDir: URL): string[] | undefined {
  const inFolder = routes.filter(({ pattern }) => pattern.startsWith('/.well-known/'));
  const isRoute = (path: string): boolean =>
    inFolder.some(({ patternRegex }) => patternRegex.test(path) || patternRegex.test(`${path}/`));
  const own = Object.values(WELL_KNOWN)
    .flatMap((path) => [path, path + PATHS.mcp])
    .filter((path) => isRoute(path) || isFile(new URL(`.${path}`, publicDir)));
  return own.length > 0 ? own : undefined;
}
