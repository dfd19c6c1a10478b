import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, HookParameters, IntegrationResolvedRoute } from 'astro';
import { ASSETS_FOLDER, pageKey } from '../../../src/config/urls.ts';
import { HEADERS_FILE, listFiles } from '../../../src/http/static/file-index.ts';
import { SITE_FILE, SOURCES_FILE, type BuiltSite } from '../../../src/catalogue/build-output.ts';
import type { BundledForms } from '../../../src/catalogue/catalogue.ts';
import type { Served } from '../../../src/http/current.ts';
import type { Bundle } from '../bundle.ts';
import { writeLlmsFile } from '../routes/llms.ts';
import { pageRoutes, plainPageRoutes } from '../routes/patterns.ts';
import { copyToDefaultLocale } from './default-locale.ts';
import { headersFile, HOST_RULE_LIMIT } from './headers-file.ts';
import { writeOwnFiles } from './own-files.ts';
import { scanPages } from './scan-pages.ts';
import { takenPaths } from './taken-paths.ts';
import { writeContents, writePictures } from './referred-files.ts';

const STARTER_FILE = 'askwell.mjs';
const PLUGINS_FILE = 'askwell-plugins.mjs';
const STARTER = `import { startBesideAstro } from 'askwell/runtime';

await startBesideAstro(new URL('./${SITE_FILE}', import.meta.url));
`;

export async function writeOutput(
  { dir, assets, logger }: HookParameters<'astro:build:done'>,
  { build }: AstroConfig,
  served: Served,
  { forms: { files, ...bundled }, content }: Bundle,
  routes: IntegrationResolvedRoute[],
  formRoutes: string[],
): Promise<void> {
  const { site } = served;
  const ownsLlms = await writeLlmsFile(served, dir, routes);
  const filesOf = (pattern: string): URL[] => assets.get(pattern) ?? [];
  const copies = await copyToDefaultLocale(served, dir, plainPageRoutes(site).flatMap(filesOf));
  const pages = await scanPages(served, dir, [...pageRoutes(site).flatMap(filesOf), ...copies]);

  const assetsFolder = join(fileURLToPath(dir), ASSETS_FOLDER);
  await mkdir(assetsFolder, { recursive: true });
  for (const [name, text] of files) await writeFile(join(assetsFolder, name), text);

  await writePictures(dir, bundled.definitions, content.contents);

  const headersUrl = new URL(HEADERS_FILE, dir);
  const { text, rules } = headersFile(
    served,
    pages,
    existsSync(headersUrl) ? await readFile(headersUrl, 'utf8') : '',
  );
  await writeFile(headersUrl, text);
  if (rules > HOST_RULE_LIMIT) {
    logger.warn(
      `${HEADERS_FILE} has ${rules} rules, and some static hosts read only ${HOST_RULE_LIMIT}. Each page with ` +
        'its own `agents` or `origins`, or with a <Survey>, adds to them. `npx askwell serve` does not use this file.',
    );
  }

  if (site.endpoint) return;
  await writeFile(new URL(SOURCES_FILE, build.server), JSON.stringify(content.sources));
  await writeContents(build.server, content.contents);

  if (site.pluginsFile) await copyFile(site.pluginsFile, new URL(PLUGINS_FILE, build.server));
  const withForms = pages.filter(({ forms }) => forms.length > 0);
  const ownKeys = new Set(pages.filter(({ own }) => own).map(({ key }) => key));
  const keys = (await listFiles(site, fileURLToPath(dir))).map(({ pathname }) => pageKey(site, pathname));
  await writeServerFiles(build, {
    ...site,
    ...bundled,
    contents: undefined,
    ...takenPaths(
      site,
      routes,
      keys.filter((key) => !ownKeys.has(key)),
    ),
    ownsLlms: ownsLlms || undefined,
    formsByPage: Object.fromEntries(
      withForms.map(({ key, forms }) => [key, forms.map((form) => form.handle)]),
    ),
    pluginsFile: site.pluginsFile && PLUGINS_FILE,
    ownFiles: site.ownFiles && (await writeOwnFiles(build.server, site.ownFiles)),
    ownPages: site.hasLayout ? [] : [...ownKeys],
    formRoutes,
    clientDir: `${posix.relative(build.server.pathname, dir.pathname)}/`,
    serverEntry: build.serverEntry,
    astroAssets: build.assets,
  });
}

/** The store and the API stay out of Astro's bundle; its entry starts them before anything else. */
async function writeServerFiles(
  { server, serverEntry }: AstroConfig['build'],
  site: BuiltSite & BundledForms,
): Promise<void> {
  const entry = new URL(serverEntry, server);
  await writeFile(new URL(STARTER_FILE, server), STARTER);
  // On the first line, so that a source map's line numbers still hold.
  await writeFile(entry, `import './${STARTER_FILE}';${await readFile(entry, 'utf8')}`);
  await writeFile(new URL(SITE_FILE, server), JSON.stringify(site));
}
