import { fileURLToPath, pathToFileURL } from 'node:url';
import type { IntegrationResolvedRoute } from 'astro';
import type { VitePlugin } from '../vite.ts';

export interface FormRouteFinder {
  plugin: VitePlugin;
  /** The patterns of the on-demand routes that import `<Survey>`, however indirectly. */
  find(routes: IntegrationResolvedRoute[], root: URL): string[];
}

const SURVEY = fileURLToPath(new URL('../components/Survey.astro', import.meta.url)).replaceAll('\\', '/');

export function createFormRouteFinder(): FormRouteFinder {
  const importers = new Set<string>();
  return {
    plugin: {
      name: 'askwell:form-routes',
      apply: 'build',
      buildEnd() {
        const reached = new Set([SURVEY]);
        for (const id of reached) {
          // Above a page's wrapper lies Astro's own code, which leads to every other page.
          if (id.includes('virtual:astro:page:')) continue;
          const module = this.getModuleInfo(id);
          for (const importer of module?.importers ?? []) reached.add(importer);
          for (const importer of module?.dynamicImporters ?? []) reached.add(importer);
          if (!id.startsWith('\0')) importers.add(pathToFileURL(id).href);
        }
      },
    },
    find: (routes, root) =>
      routes
        .filter((route) => !route.isPrerendered && importers.has(new URL(route.entrypoint, root).href))
        .map((route) => route.pattern),
  };
}
