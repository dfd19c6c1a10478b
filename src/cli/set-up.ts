import { globSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { keepOutOfGit } from '../store/git-ignore.ts';
import { readSettings } from '../config/settings.ts';
import { sqlitePath } from '../store/sqlite/path.ts';
import { uploadsFolder } from '../store/files/location.ts';
import { CONTENT_FOLDER } from './content-folder.ts';

const LOADER_IMPORT = "import { surveyCollection } from 'askwell/loader';";

/** Does, or names, what the site still needs. The site's code is never edited, and no advice replaces any of it. */
export async function finishSetUp(dir: string): Promise<void> {
  const [file] = globSync('astro.config.*');
  if (!file) return;
  const config = readFileSync(file, 'utf8');
  await addCollection(config, dir);
  if (!/['"]askwell['"]/.test(config)) {
    console.log(`In ${file}, add this import:\n\n  import askwell from 'askwell';\n`);
    console.log('and this entry to the list `integrations`, beside any that you have:\n\n  askwell(),\n');
  }
  const advice = hostingAdvice(config);
  if (advice) console.log(advice);
  ignoreStore();
}

async function addCollection(astroConfig: string, dir: string): Promise<void> {
  const source = /\bsrcDir\s*:\s*['"]([^'"]+)/.exec(astroConfig)?.[1] ?? 'src';
  const base = relative('.', dir).replaceAll(sep, '/');
  const call = `surveyCollection(${base === CONTENT_FOLDER ? '' : `{ base: ${JSON.stringify(base)} }`})`;
  const [found] = globSync(['**/content.config.*', 'content/config.*'], { cwd: source });
  const file = join(source, found ?? 'content.config.ts');
  if (!found) {
    await mkdir(source, { recursive: true });
    const config = `${LOADER_IMPORT}\n\nexport const collections = { surveys: ${call} };\n`;
    await writeFile(file, config, { flag: 'wx' });
    console.log(`Wrote ${file}.`);
    return;
  }
  const text = readFileSync(file, 'utf8');
  if (text.includes('surveyCollection')) return;
  // The loader works under any name.
  const name = /\bsurveys\b/.test(text) ? 'askwellSurveys' : 'surveys';
  console.log(`In ${file}, add this import:\n\n  ${LOADER_IMPORT}\n`);
  console.log(`and this entry to \`collections\`, beside the ones that you have:\n\n  ${name}: ${call},\n`);
}

function hostingAdvice(astroConfig: string): string | undefined {
  if (/@astrojs\/node|\bendpoint\b/.test(astroConfig)) return undefined;
  const endpoint =
    "name an Askwell server for the answers: askwell({ endpoint: 'https://forms.example.org' })";
  return /\badapter\b/.test(astroConfig)
    ? `Answers need a Node server. Keep your adapter, and ${endpoint}`
    : `Before you build for production, run: npx astro add node\nOr keep the site static, and ${endpoint}`;
}

/** The server does so too, wherever it starts. */
function ignoreStore(): void {
  const settings = readSettings();
  const database = sqlitePath(settings.databaseUrl);
  if (database) keepOutOfGit(database, ['-wal', '-shm']);
  if (!settings.bucket) keepOutOfGit(uploadsFolder(settings));
}
