import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Files } from '../../tests/support/files.ts';
import { ROOT, runOrThrow } from '../../tests/support/process.ts';
import { ASTRO, draftSite } from '../../tests/support/site.ts';
import type { Result } from '../support/result.ts';
import { inRounds, rowOf } from '../support/rounds.ts';
import { productSurvey, reworded, type Question, type Survey } from '../support/surveys.ts';

const SURVEYS = 1000;
const ROUNDS = 3;

/** Each survey makes its own choice of these changes, so that the site needs 16 different scripts. */
const RETYPINGS: [Question['type'], Partial<Question>][] = [
  ['email', { type: 'text' }],
  ['textarea', { type: 'text' }],
  ['multiselect', { type: 'select' }],
  ['scale', { type: 'number' }],
];

/** Inside each site, as the default is in the checkout's node_modules and would outlast a build. */
const CACHES = { cacheDir: './.cache/astro', vite: { cacheDir: './.cache/vite' } };

/** The same files as a content collection, and one route that writes each as the floor's form. */
const PLAIN_SITE: Files = {
  'astro.config.mjs': `import node from '@astrojs/node';
export default { adapter: node({ mode: 'standalone' }), ...${JSON.stringify(CACHES)} };
`,
  'src/content.config.ts': `import { glob } from 'astro/loaders';
import { defineCollection } from 'astro:content';
export const collections = {
  surveys: defineCollection({ loader: glob({ pattern: '*.yaml', base: 'content/surveys' }) }),
};
`,
  'src/pages/f/[handle].astro': `---
import { getCollection } from 'astro:content';
import { floorPage } from ${JSON.stringify(join(ROOT, 'bench/peers/floor.ts'))};
export const getStaticPaths = async () =>
  (await getCollection('surveys')).map(({ id, data }) => ({ params: { handle: id }, props: data }));
---
<Fragment set:html={floorPage(Astro.props)} />
`,
};

export default async function measureBuild(): Promise<Result> {
  const files: Files = {};
  for (let index = 0; index < SURVEYS; index++)
    files[`content/surveys/survey-${index}.yaml`] = stringify(distinctSurvey(index));
  const plainSite = await draftSite({ name: 'bench-plain', files: { ...files, ...PLAIN_SITE } });
  const ownSite = await draftSite({ name: 'bench-build', files, config: CACHES });
  const { plain, own } = await inRounds(ROUNDS, {
    plain: () => coldBuild(plainSite.dir),
    own: () => coldBuild(ownSite.dir),
  });
  return {
    description:
      `seconds for a cold \`astro build\` of ${SURVEYS} distinct YAML files of 20 questions, with the Node adapter, in ` +
      `${ROUNDS} interleaved rounds. Plain Astro reads them as a collection, and writes a form without scripts for each.`,
    rows: [rowOf('plain Astro', plain!), { ...rowOf('Askwell', own!, plain), ratioAtMost: 2.5 }],
  };
}

function distinctSurvey(index: number): Survey {
  const { name, fields } = productSurvey(1);
  const changes = new Map(RETYPINGS.filter((_, bit) => index & (1 << bit)));
  return {
    name: `${name} ${index}`,
    fields: fields.map((field, place) => ({
      ...reworded(field, index * fields.length + place),
      ...changes.get(field.type),
    })),
  };
}

async function coldBuild(dir: string): Promise<number> {
  for (const made of ['dist', '.astro', '.cache']) rmSync(join(dir, made), { recursive: true, force: true });
  const start = performance.now();
  await runOrThrow(process.execPath, [ASTRO, 'build'], { cwd: dir, env: { ASTRO_TELEMETRY_DISABLED: '1' } });
  const seconds = (performance.now() - start) / 1000;
  const pages = readdirSync(join(dir, 'dist/client/f')).length;
  if (pages !== SURVEYS) throw new Error(`The build in ${dir} wrote ${pages} forms.`);
  return seconds;
}
