/**
 * Most of the start of a server, a command or a store's thread is Node finding and reading a thousand small files.
 * The tests start hundreds of those, so they get the same code of the largest packages joined into a few files.
 * A project with its own copies, as in tests/package, loads those as they are, and so does the benchmark.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { hashFiles, listFiles } from '../../scripts/library/files.mjs';
import { withLock } from '../../scripts/library/lock.mjs';

const ROOT = join(import.meta.dirname, '../..');
/** The packages, by the start of their names. */
const JOINED = 'kysely better-auth zod yaml hono hast mdast- unified ajv rate-limiter pg csv- temporal';
const MANY_FILES = new RegExp(`(?<=from '|import\\(')(?:${JOINED.replaceAll(' ', '|')})[^']*`, 'g');
const TYPES_ONLY = /^import type [^;]*;/gm;

/** The names under which our source imports those packages. */
function importedNames() {
  const sources = listFiles(ROOT, 'src').filter((path) => path.endsWith('.ts'));
  const code = sources.map((path) => readFileSync(join(ROOT, path), 'utf8').replace(TYPES_ONLY, ''));
  return [...new Set(code.join('\n').match(MANY_FILES))].sort();
}

/** Names each export, as a bundler cannot see those of a CommonJS package. */
async function entryFor(path: string) {
  const names = Object.keys(await import(path)).filter((name) => /^[\w$]+$/.test(name));
  return `export { ${names.filter((name) => name !== '__esModule').join(', ')} } from ${JSON.stringify(path)};`;
}

/** Our own files name each other exactly, so Node need not search for those either. */
const preloadFor = (
  files: Record<string, string>,
) => `import { flushCompileCache, registerHooks } from 'node:module';
// Node saves what it compiled when it exits, and most servers here are killed.
setInterval(flushCompileCache, 2000).unref();
const files = ${JSON.stringify(files)};
const ours = ${JSON.stringify(['src/', 'lib/'].map((folder) => pathToFileURL(join(ROOT, folder)).href))};
const found = (path, base) => ({ url: new URL(path, base).href, format: 'module', shortCircuit: true });
registerHooks({
  resolve(specifier, context, nextResolve) {
    if (ours.some((folder) => context.parentURL?.startsWith(folder))) {
      if (Object.hasOwn(files, specifier)) return found(files[specifier], import.meta.url);
      if (specifier.startsWith('.') && specifier.endsWith('.js')) return found(specifier, context.parentURL);
    }
    return nextResolve(specifier, context);
  },
});
`;

async function joinInto(dir: string, names: string[]) {
  const { build } = await import('rolldown');
  const input: Record<string, string> = {};
  const files: Record<string, string> = {};
  mkdirSync(join(dir, 'entries'), { recursive: true });
  for (const name of names) {
    const stem = name.replaceAll('/', '-');
    input[stem] = join(dir, 'entries', `${stem}.mjs`);
    files[name] = `${stem}.mjs`;
    writeFileSync(input[stem], await entryFor(fileURLToPath(import.meta.resolve(name))));
  }
  await build({
    input,
    platform: 'node',
    logLevel: 'silent',
    output: { dir, entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs', keepNames: true },
  });
  writeFileSync(join(dir, 'preload.mjs'), preloadFor(files));
}

/** Joins the packages, or finds them joined, and gives the option that makes Node load them. */
export async function joinPackages() {
  const names = importedNames();
  const inputs = [ROOT, names, hashFiles(ROOT, ['package-lock.json', 'tests/support/joined.ts'])];
  const hash = createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
  const dir = join(ROOT, '.cache/joined', hash.slice(0, 12));
  const preload = join(dir, 'preload.mjs');
  await withLock(dir, async () => {
    if (!existsSync(preload)) await joinInto(dir, names);
  });
  return `--import=${pathToFileURL(preload)}`;
}
