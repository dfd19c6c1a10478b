import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hashFiles, listFiles } from './files.mjs';
import { withLock } from './lock.mjs';

const STAMP = '.cache/lib.json';
const FORM_TYPES = 'lib/src/engine/form.d.ts';
const RELATIVE_TS_IMPORT = /(\b(?:from|import)\s*\(?\s*['"]\.\.?\/[^'"]+)\.ts(?=['"])/g;

/**
 * Brings lib/ up to date with src/ and integrations/. Files are replaced one by one, and only when
 * they differ, so a server or test that is reading lib/ never finds one missing or cut short.
 * @param {string} root
 * @param {{ types: boolean }} options
 * @returns {Promise<void>}
 */
export function buildLibrary(root, { types }) {
  return withLock(join(root, STAMP), async () => {
    const sources = [...listFiles(root, 'src'), ...listFiles(root, 'integrations')].filter(
      (path) => !path.startsWith('src/site/') && /\.(tsx?|astro|css|json|yaml)$/.test(path),
    );
    const inputs = hashFiles(root, [
      ...sources,
      'tsconfig.json',
      'package.json',
      ...listFiles(root, 'scripts/library'),
    ]);
    const last = existsSync(join(root, STAMP)) && JSON.parse(readFileSync(join(root, STAMP), 'utf8'));
    if (last.inputs === inputs && (last.types || !types) && last.outputs === hashLibrary(root)) return;

    const { compile } = await import('./compile.mjs');
    const { bundleBuilder, dropBrowserFiles } = await import('./builder.mjs');
    const typescript = sources.filter((path) => path.endsWith('.ts'));
    const outputs = compile(root, typescript, { types });
    if (outputs.has(FORM_TYPES))
      outputs.set(FORM_TYPES, outputs.get(FORM_TYPES) + importsOfFieldTypes(sources));
    for (const path of sources.filter((path) => !/(?<!\.d)\.ts$/.test(path))) {
      const text = readFileSync(join(root, path), 'utf8');
      outputs.set(`lib/${path}`, path.endsWith('.astro') ? text.replace(RELATIVE_TS_IMPORT, '$1.js') : text);
    }
    dropBrowserFiles(outputs);
    for (const [path, text] of await bundleBuilder(root)) outputs.set(path, text);
    for (const [path, text] of outputs) replaceFile(root, path, text);
    for (const path of listFiles(root, 'lib')) {
      // A build without types keeps the last declarations, which an editor may be using.
      if (!outputs.has(path) && !outputs.has(path.replace(/\.d\.ts$/, '.js'))) rmSync(join(root, path));
    }
    replaceFile(root, STAMP, JSON.stringify({ inputs, types, outputs: hashLibrary(root) }));
  });
}

/**
 * Each field type adds itself to `Field` from its own folder, and a user's compiler sees only the files that are imported.
 * @param {string[]} sources
 * @returns {string}
 */
function importsOfFieldTypes(sources) {
  const entries = sources.filter((path) => /^src\/fields\/[^/]+\/index\.ts$/.test(path));
  return entries.map((path) => `import '../../${path.replace(/ts$/, 'js')}';\n`).join('');
}

/**
 * @param {string} root
 * @returns {string}
 */
function hashLibrary(root) {
  return hashFiles(root, listFiles(root, 'lib'));
}

/**
 * Writes atomically. A file that starts with a shebang is made executable.
 * @param {string} root
 * @param {string} path
 * @param {string} text
 * @returns {void}
 */
function replaceFile(root, path, text) {
  const target = join(root, path);
  if (existsSync(target) && readFileSync(target, 'utf8') === text) return;
  const draft = join(root, `.cache/lib-${process.pid}.tmp`);
  writeFileSync(draft, text, { mode: text.startsWith('#!') && path.endsWith('.js') ? 0o755 : 0o644 });
  mkdirSync(dirname(target), { recursive: true });
  renameSync(draft, target);
}
