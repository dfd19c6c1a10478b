/**
 * Kysely is 256 files, and loading them in each thread is a quarter of the start of a server or a command. The
 * tests start hundreds, so those get the same code joined into one file. A project with its own copy, as in
 * tests/package, loads that one as it is.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { withLock } from '../../scripts/library/lock.mjs';

const INSTALLED = new URL('../../node_modules/kysely/', import.meta.url);
const ENTRIES = { index: 'dist/index.js', migration: 'dist/migration/index.js' };

const { version } = JSON.parse(readFileSync(new URL('package.json', INSTALLED), 'utf8'));
const JOINED = fileURLToPath(new URL(`../../.cache/kysely-${version}`, import.meta.url));
const PRELOAD = join(JOINED, 'preload.mjs');

const preloadFor = (names: Record<string, string>) => `import { registerHooks } from 'node:module';
const names = ${JSON.stringify(names)};
registerHooks({
  resolve(specifier, context, nextResolve) {
    const resolved = nextResolve(specifier, context);
    const name = names[resolved.url];
    return name ? { ...resolved, url: new URL(name + '.mjs', import.meta.url).href } : resolved;
  },
});
`;

export function joinKysely() {
  return withLock(JOINED, async () => {
    if (existsSync(PRELOAD)) return;
    const { build } = await import('rolldown');
    const entries = Object.entries(ENTRIES).map(([name, path]) => [name, new URL(path, INSTALLED)] as const);
    await build({
      input: Object.fromEntries(entries.map(([name, url]) => [name, fileURLToPath(url)])),
      platform: 'node',
      output: { dir: JOINED, entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' },
    });
    writeFileSync(PRELOAD, preloadFor(Object.fromEntries(entries.map(([name, url]) => [url.href, name]))));
  });
}

/** For NODE_OPTIONS, once `joinKysely` has run. */
export const joinedKyselyOption = () => (existsSync(PRELOAD) ? `--import=${pathToFileURL(PRELOAD)}` : '');
