import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { buildLibrary } from '../../scripts/library/build.mjs';
import { hashFiles, listFiles } from '../../scripts/library/files.mjs';
import { withLock } from '../../scripts/library/lock.mjs';
import { build } from './builder.ts';
import { temporaryDirectory, writeFiles, type Files } from './files.ts';
import { refuseIfQuick } from './kinds.ts';
import { ROOT, run, type Env } from './process.ts';
import { oncePerWorker } from './worker.ts';

export const ASTRO = join(ROOT, 'node_modules/astro/bin/astro.mjs');

// Inside the checkout and with no package.json, so that `askwell` resolves to this package.
const SITES = join(ROOT, '.cache/test-sites');
const BUILD_LOG = 'build.log';
const KEEP_UNUSED_MS = 2 * 60 * 60 * 1000;

export interface SiteSpec {
  /** The start of the folder's name. */
  name: string;
  /** By path from the site's root. These win over the generated config files. */
  files?: Files;
  /** For `askwell()`, as JSON. */
  options?: object;
  /** `false` leaves out the Node adapter. */
  adapter?: boolean;
  /** More Astro config, as JSON. */
  config?: object;
  /** For the build. */
  env?: Env;
}

export interface TestSite {
  dir: string;
  /** What the build printed. */
  output: string;
}

/** The whole of a user's set-up, and the spec's own files. */
export function siteFiles({
  files,
  adapter = true,
  options = {},
  config = {},
}: Omit<SiteSpec, 'name'>): Files {
  return {
    'astro.config.mjs': `import node from '@astrojs/node';
import askwell from 'askwell';

export default {
  adapter: ${adapter ? "node({ mode: 'standalone' })" : undefined},
  integrations: [askwell(${JSON.stringify(options)})],
  devToolbar: { enabled: false },
  ...${JSON.stringify(config)},
};
`,
    'src/content.config.ts': `import { surveyCollection } from 'askwell/loader';

export const collections = { surveys: surveyCollection() };
`,
    ...files,
  };
}

/** Builds a site, or finds it built from the same inputs. Test files share it: do not change its files. */
export async function buildSite(spec: SiteSpec): Promise<TestSite> {
  const files = siteFiles(spec);
  const hash = createHash('sha256').update(JSON.stringify([await ensureLibrary(), files, spec.env]));
  const dir = join(SITES, `${spec.name}-${hash.digest('hex').slice(0, 12)}`);
  const log = join(dir, BUILD_LOG);
  return withLock(dir, async () => {
    if (!existsSync(log)) {
      removeUnusedSites();
      rmSync(dir, { recursive: true, force: true });
      writeFiles(dir, files);
      writeFiles(dir, { [BUILD_LOG]: await build({ dir, env: spec.env }) });
    }
    utimesSync(dir, new Date(), new Date());
    return { dir, output: readFileSync(log, 'utf8') };
  });
}

/** Builds a site that must not build, and gives what the build printed. */
export async function failedBuild(spec: SiteSpec): Promise<TestSite> {
  const { dir } = await draftSite(spec);
  const { code, output } = await run(process.execPath, [ASTRO, 'build'], { cwd: dir, env: spec.env });
  if (code === 0) throw new Error(`The build of ${spec.name} should have failed:\n${output}`);
  return { dir, output };
}

/** An unbuilt site that belongs to one test file, for `astro dev` and for editing. */
export async function draftSite(spec: SiteSpec): Promise<{ dir: string }> {
  await ensureLibrary();
  const dir = temporaryDirectory(SITES);
  writeFiles(dir, siteFiles(spec));
  return { dir };
}

/** The project's example site, built from a copy so that the checkout's dist/ is left alone. */
export function exampleSite() {
  const paths = ['src/site', 'content', 'public'].flatMap((folder) => listFiles(ROOT, folder));
  const files = ['astro.config.mjs', ...paths].map((path) => [path, readFileSync(join(ROOT, path))]);
  return buildSite({ name: 'example', files: Object.fromEntries(files) });
}

/** Brings lib/ up to date, once for a worker, and gives a hash of it. */
export function ensureLibrary() {
  refuseIfQuick('a site or the compiled command');
  return oncePerWorker('library', async () => {
    await buildLibrary(ROOT, { types: false });
    const code = listFiles(ROOT, 'lib').filter((path) => !path.endsWith('.d.ts'));
    return hashFiles(ROOT, [...code, 'package.json', 'package-lock.json']);
  });
}

function removeUnusedSites() {
  for (const name of readdirSync(SITES)) {
    const usedAt = statSync(join(SITES, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - usedAt > KEEP_UNUSED_MS) rmSync(join(SITES, name), { recursive: true, force: true });
  }
}
