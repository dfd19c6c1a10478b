import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { load } from 'cheerio';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { beforeAll, expect, test } from 'vitest';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT, runOrThrow } from '../support/process.ts';
import { startServer } from '../support/server.ts';
import { siteFiles } from '../support/site.ts';

const FILES = {
  'content/surveys/hello.yaml': `name: Hello
fields:
  - { key: email, type: email, label: Your email, required: true }
`,
  'src/pages/index.astro': `---
import { Survey } from 'askwell/components';
---
<html lang="en"><head><title>Home</title></head><body><Survey id="hello" /></body></html>
`,
};

let repository: string;
let tarball: string;
let packed: string[];

// A repository of the working tree as it is now, without lib/, so that `prepare` has to build it.
beforeAll(async () => {
  repository = temporaryDirectory();
  const sources = ['src', 'integrations', 'scripts', 'tsconfig.json', 'package.json', 'package-lock.json'];
  for (const path of [...sources, 'docs', 'schema.json', 'LICENSE', '.gitignore']) {
    cpSync(join(ROOT, path), join(repository, path), { recursive: true });
  }
  const settings = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Snapshot']]) {
    await runOrThrow('git', [...settings, ...args], { cwd: repository });
  }

  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  const { stdout } = await runOrThrow('npm', ['pack', '--json'], { cwd: repository });
  const [{ filename, files }] = Object.values<any>(JSON.parse(stdout));
  tarball = join(repository, filename);
  packed = files.map(({ path }) => path);
});

test('the tarball holds the compiled library and the manual alone, and publint finds nothing', async () => {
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

test.each([
  ['the tarball', () => tarball],
  ['a git URL', () => `git+${pathToFileURL(repository).href}`],
])(
  'a fresh Astro project installs %s, builds and takes a submission',
  { timeout: 600_000 },
  async (_, source) => {
    const dir = temporaryDirectory();
    writeFiles(dir, { 'package.json': '{"private":true,"type":"module"}', ...siteFiles({ files: FILES }) });
    const peers = ['astro', '@astrojs/node'].map((name) => `${name}@${installedVersion(name)}`);
    await runOrThrow('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...peers, source()], {
      cwd: dir,
    });
    await runOrThrow(join(dir, 'node_modules/.bin/astro'), ['build'], { cwd: dir });

    const cli = join(dir, 'node_modules/.bin/askwell');
    expect((await runOrThrow(cli, ['--help'], { cwd: dir })).output).toContain('export');
    const server = await startServer({ dir }, { cli });
    for (const path of ['/', '/f/hello']) {
      const $ = load(await (await fetch(server.url + path)).text());
      expect($('form input[name=email]'), path).toHaveLength(1);
      expect($('script[src]'), path).not.toHaveLength(0);
      const script = await fetch(new URL($('script[src]').attr('src'), server.url + path));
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
    await server.stop();
  },
);

/** The version that the rest of the suite runs on, which npm has in its cache. */
function installedVersion(name) {
  return JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8')).version;
}
