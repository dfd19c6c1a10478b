import { existsSync, readdirSync } from 'node:fs';

/** A page is at its name with or without `.html`, and a folder holds anything. */
function publicPattern(name: string): string {
  const stem = name === 'index.html' ? '' : name.replace(/\.html$/, '');
  return `^/${RegExp.escape(stem.normalize())}(/|$)`;
}

/** `Addressing.ownPaths`, from Astro's routes and the names at the top of its `publicDir`. */
export function ownPaths(routes: { patternRegex: RegExp }[], publicDir: URL): string {
  const names = existsSync(publicDir) ? readdirSync(publicDir) : [];
  return [...routes.map(({ patternRegex }) => patternRegex.source), ...names.map(publicPattern)].join('|');
}
