import { isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ResolverFactory } from 'rolldown/experimental';
import type { VitePlugin } from '../vite.ts';

/** The compiled package, spelt as Vite spells a module's id. */
const LIBRARY = fileURLToPath(new URL('../../../', import.meta.url)).replaceAll('\\', '/');
/** The site chooses Astro's version, and all must share its one copy. */
const ASTRO = /^astro([/:]|$)/;

/**
 * Bundles what Askwell's routes and components import, to any depth. Vite would leave the import of any name that
 * the project has hoisted, and from `dist/` Node would then load the project's version in place of Askwell's.
 * The site's own imports of those names are left alone. In dev, Vite already resolves from the importing file.
 */
export function ownDependenciesPlugin(): VitePlugin {
  const forImport = new ResolverFactory({ conditionNames: ['node', 'import'] });
  const forRequire = new ResolverFactory({ conditionNames: ['node', 'require'] });
  const reached = new Set<string>();
  return {
    name: 'askwell:own-dependencies',
    apply: 'build',
    enforce: 'pre',
    async resolveId(source, importer, options) {
      if (!importer || !(importer.startsWith(LIBRARY) || reached.has(importer))) return;
      if (isBuiltin(source) || ASTRO.test(source)) return;
      let resolved = await this.resolve(source, importer, options);
      if (resolved?.external) {
        const resolver = options.kind === 'require-call' ? forRequire : forImport;
        const { path } = resolver.sync(dirname(importer), source);
        // Through Vite again, which reads whether the package has side effects.
        if (path) resolved = await this.resolve(path, importer, options);
      }
      // A virtual module leads on to the site's own code, such as its layout.
      if (resolved && !resolved.id.startsWith('\0')) reached.add(resolved.id);
      return resolved;
    },
  };
}
