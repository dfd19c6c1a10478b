import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { bundle } from 'lightningcss';
import { build } from 'rolldown';

const SOURCE = 'src/studio/builder';
/** `buildStudioAssets` copies these into a site. */
const OUTPUT = `lib/${SOURCE}/bundled`;
/** As for the theme, each as major << 16 | minor << 8. */
const BROWSERS = { chrome: 123 << 16, firefox: 121 << 16, safari: (17 << 16) | (5 << 8) };
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;

/**
 * Bundles the builder with the package, so that no site's build has to.
 * @param {string} root
 * @returns {Promise<Map<string, string>>} Output by its path from `root`.
 */
export async function bundleBuilder(root) {
  const { output } = await build({
    cwd: root,
    input: join(root, SOURCE, 'main.tsx'),
    platform: 'browser',
    preserveEntrySignatures: false,
    transform: { target: 'es2023' },
    checks: { bundlerTimings: false },
    onLog(level, log, report) {
      // Rolldown only warns of this, and the script would fail when it runs.
      report(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log);
    },
    output: {
      minify: true,
      entryFileNames: 'builder.main.[hash].js',
      chunkFileNames: 'builder.part.[hash].js',
      postBanner: (chunk) => licences(chunk.moduleIds),
    },
    write: false,
  });
  // The preview's frame holds this inline, so it is no asset of a site.
  const frame = await build({
    cwd: root,
    input: join(root, SOURCE, 'preview/frame/main.ts'),
    platform: 'browser',
    transform: { target: 'es2023' },
    checks: { bundlerTimings: false },
    output: { minify: true },
    write: false,
  });
  const { code } = bundle({ filename: join(root, SOURCE, 'builder.css'), minify: true, targets: BROWSERS });
  return new Map([
    ...output.map((chunk) => [`${OUTPUT}/${chunk.fileName}`, chunk.code]),
    [`${OUTPUT}/preview-frame.mjs`, frame.output[0].code],
    [`${OUTPUT}/builder.css`, code.toString()],
  ]);
}

/**
 * The notices of the packages that a script holds, as one comment.
 * @param {string[]} modules
 * @returns {string}
 */
function licences(modules) {
  const folders = modules.map(
    (id) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0],
  );
  const namesByText = new Map();
  for (const folder of new Set(folders.filter(Boolean))) {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence to keep.`);
    const text = readFileSync(join(folder, file), 'utf8').trim();
    namesByText.set(text, [...(namesByText.get(text) ?? []), folder.split('/node_modules/').at(-1)]);
  }
  const notices = [...namesByText].map(([text, names]) => `${names.sort().join(', ')}\n\n${text}`);
  return notices.length > 0 ? `/*!\n${notices.sort().join('\n\n')}\n*/` : '';
}

/**
 * Takes out the builder's files that no server imports. They are in the bundle, and need packages that a site lacks.
 * @param {Map<string, string>} outputs
 * @returns {void}
 */
export function dropBrowserFiles(outputs) {
  const isBuilders = (path) => path.startsWith(`lib/${SOURCE}/`);
  const needed = new Set([...outputs.keys()].filter((path) => !isBuilders(path)));
  for (const path of needed) {
    if (!path.endsWith('.js')) continue;
    for (const [, name] of outputs.get(path)?.matchAll(RELATIVE_IMPORT) ?? [])
      needed.add(posix.join(posix.dirname(path), name));
  }
  for (const path of outputs.keys()) {
    if (!needed.has(path) && !needed.has(path.replace(/\.d\.ts$/, '.js'))) outputs.delete(path);
  }
}
