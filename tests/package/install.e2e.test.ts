import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { beforeAll, expect, test } from 'vitest';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT, runOrThrow } from '../support/process.ts';
import { startServer } from '../support/server.ts';
import { siteFiles } from '../support/site.ts';
import { manifestOf, newProject, pinned, publish } from './project.ts';

const FILES = {
  'content/surveys/hello.yaml': `name: Hello
description: It takes *a minute*.
fields:
  - { key: email, type: email, label: Your email, required: true }
`,
  'src/pages/index.astro': `---
import { Survey } from 'askwell/components';
---
<html lang="en"><head><title>Home</title></head><body><Survey id="hello" /></body></html>
`,
  'src/pages/live.astro': `---
import { whose } from 'unified';
import { Survey } from 'askwell/components';
export const prerender = false;
---
<html lang="en"><head><title>{whose}</title></head><body><Survey id="hello" /></body></html>
`,
};

const ASTRO_SHARES = [
  ...Object.keys(manifestOf(join(ROOT, 'node_modules/astro')).dependencies),
  // What Astro's own dependencies need, or take as optional peers.
  ...['aws4fetch', 'lightningcss', 'yaml'],
];

// The project has another version of each of our dependencies, and of some of theirs, which can do nothing that we
// need. Those that Astro shares are left out, because Astro must work.
const RIVALS = [...Object.keys(manifestOf(ROOT).dependencies), 'property-information', 'vfile'].filter(
  (name) => !ASTRO_SHARES.includes(name),
);

/** As a tarball: Vite bundles a linked folder, which would hide the fault. */
async function packRival(name: string) {
  const cwd = temporaryDirectory();
  writeFiles(cwd, {
    'package/package.json': JSON.stringify({ name, version: '0.0.1', type: 'module', main: 'index.js' }),
    'package/index.js': `export const whose = 'The site’s own';`,
  });
  await runOrThrow('tar', ['-czf', 'rival.tgz', 'package'], { cwd });
  return `file:${join(cwd, 'rival.tgz')}`;
}

let published: Awaited<ReturnType<typeof publish>>;
const rivals: Record<string, string> = {};

beforeAll(async () => {
  published = await publish();
  for (const name of RIVALS) rivals[name] = await packRival(name);
});

test('the tarball holds the compiled library and the manual alone, and publint finds nothing', async () => {
  const { packed, tarball } = published;
  expect(packed).toContain('docs/languages.md');
  expect(packed.filter((path) => !/^lib\/|^docs\/[\w-]+\.md$/.test(path)).sort()).toEqual([
    'LICENSE',
    'package.json',
    'schema.json',
  ]);
  expect(packed.filter((path) => /^lib\/src\/site\/|(?<!\.d)\.ts$/.test(path))).toEqual([]);
  const { messages, pkg } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
    level: 'warning',
  });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

// real-site.e2e.test.ts installs the tarball by npm.
test.each([
  ['npm', 'git'],
  ['pnpm', 'tarball'],
  ['pnpm', 'git'],
] as const)(
  'a project with its own versions of our dependencies installs by %s from %s, builds and takes a submission',
  { timeout: 1_800_000 },
  async (manager, source) => {
    const allowed = `allowBuilds:\n  askwell@${published.git}: true\n`;
    const project = newProject(
      {
        ...siteFiles({ files: FILES }),
        ...(manager === 'pnpm' && { 'pnpm-workspace.yaml': allowed }),
      },
      rivals,
    );
    await project.install(manager, [pinned('astro'), pinned('@astrojs/node'), published[source]]);
    expect(manifestOf(join(project.dir, 'node_modules/ajv')).version).toBe('0.0.1');
    await project.run('astro', 'build');
    expect((await project.run('askwell', '--help')).output).toContain('export');

    for (const mode of ['serve', 'stock'] as const) {
      const server = await startServer(project, { mode, cli: project.cli });
      for (const path of ['/', '/f/hello', '/live']) {
        const $ = load(await (await fetch(server.url + path)).text());
        expect($('form input[name=email]'), path).toHaveLength(1);
        expect($('em').text(), path).toBe('a minute');
        if (path === '/live') expect($('title').text()).toBe('The site’s own');
        const script = await fetch(new URL($('script[src]').attr('src')!, server.url + path));
        expect(script.headers.get('content-type'), path).toContain('javascript');
      }

      const response = await fetch(`${server.url}/api/v1/submit`, {
        method: 'POST',
        headers: { authorization: 'Bearer hello', 'content-type': 'application/json' },
        body: JSON.stringify({ email: 'a@example.com' }),
      });
      expect(response.status).toBe(201);
      const { id } = await response.json();
      expect(await server.submissions('hello')).toMatchObject([{ id, answers: { email: 'a@example.com' } }]);
      expect((await server.cli(['export', 'hello', '--format', 'csv'])).stdout).toContain('a@example.com');
      expect((await fetch(`${server.url}/studio/sign-in`)).status).toBe(200);
      await server.stop();
    }
  },
);
