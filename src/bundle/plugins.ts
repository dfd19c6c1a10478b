import { hash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { bundleScript } from './script.ts';

/** A module's path from the project's root, or a package's name, and the plugin's options. */
export type PluginEntry = [module: string, options?: unknown];

/**
 * Writes one module that needs no other, and whose default export is the plugins as unified takes them.
 * Gives its path, which changes with its content, because Node loads a path only once.
 */
export async function bundlePlugins(plugins: PluginEntry[], root: URL, cache: URL): Promise<string> {
  const imports = plugins.map(([name], index) => `import plugin${index} from ${JSON.stringify(name)};`);
  const uses = plugins.map(([, ...options], index) => `[plugin${index}, ...${JSON.stringify(options)}]`);
  const text = await bundleScript(`${imports.join('\n')}\nexport default [${uses.join()}];`, {
    name: 'rehypePlugins',
    folder: fileURLToPath(root),
    platform: 'node',
    // The last edition with no top-level `await`, which `require` cannot load.
    target: 'es2021',
  });
  const file = fileURLToPath(new URL(`askwell-plugins.${hash('sha256', text).slice(0, 16)}.mjs`, cache));
  await mkdir(cache, { recursive: true });
  await writeFile(file, text);
  return file;
}
