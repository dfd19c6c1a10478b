import { hash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** A module's path from the project's root, or a package's name, and the plugin's options. */
export type PluginEntry = [module: string, options?: unknown];

/** For CommonJS packages in the bundle that use Node's own modules. */
const REQUIRE =
  "import { createRequire as askwellRequire } from 'node:module'; const require = askwellRequire(import.meta.url);";

/**
 * Writes one module that needs no other, and whose default export is the plugins as unified takes them.
 * Gives its path, which changes with its content, because Node loads a path only once.
 */
export async function bundlePlugins(plugins: PluginEntry[], root: URL, cache: URL): Promise<string> {
  const imports = plugins.map(([name], index) => `import plugin${index} from ${JSON.stringify(name)};`);
  const uses = plugins.map(([, ...options], index) => `[plugin${index}, ...${JSON.stringify(options)}]`);
  const { outputFiles } = await build({
    stdin: {
      contents: `${imports.join('\n')}\nexport default [${uses.join()}];`,
      sourcefile: 'rehypePlugins',
      resolveDir: fileURLToPath(root),
    },
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: REQUIRE },
    supported: { 'top-level-await': false },
    logLevel: 'silent',
    write: false,
  });
  const { text } = outputFiles[0]!;
  const file = fileURLToPath(new URL(`askwell-plugins.${hash('sha256', text).slice(0, 16)}.mjs`, cache));
  await mkdir(cache, { recursive: true });
  await writeFile(file, text);
  return file;
}
