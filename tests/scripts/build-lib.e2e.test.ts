import { cpSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listFiles } from '../../scripts/library/files.mjs';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT, run } from '../support/process.ts';

function project() {
  // Inside the checkout, where the compiler resolves.
  const dir = temporaryDirectory(join(ROOT, '.cache'));
  cpSync(join(ROOT, 'scripts'), join(dir, 'scripts'), { recursive: true });
  cpSync(join(ROOT, 'tsconfig.json'), join(dir, 'tsconfig.json'));
  writeFiles(dir, {
    'package.json': '{"type":"module"}',
    'src/word.ts': "export const word: string = 'one';",
    'src/main.ts': "#!/usr/bin/env node\nimport { word } from './word.ts';\nconsole.log(word);",
    'src/theme.css': 'a {}',
    'src/studio/builder/main.tsx': "import { word } from '../../word.ts';\nconsole.log(word);",
    'src/studio/builder/preview/frame/main.ts': 'console.log(1);',
    'src/studio/builder/builder.css': 'a { top: 0 }',
    'src/site/page.ts': 'export {};',
    'integrations/A.astro': "---\nimport { word } from '../src/word.ts';\n---\n<p>word.ts</p>",
  });
  const build = (...args) => run(process.execPath, ['scripts/build-lib.mjs', ...args], { cwd: dir });
  const runMain = async () => (await run(join(dir, 'lib/src/main.js'), [])).stdout;
  return { dir, build, runMain };
}

test('builds a runnable library with declarations and assets, from several processes at once', async () => {
  const { dir, build, runMain } = project();
  const outcomes = await Promise.all([build('--no-types'), build(), build()]);
  expect(outcomes).toMatchObject(Array(3).fill({ code: 0, output: '' }));
  const isBuilders = (path: string) => path.includes('/builder/');
  expect(listFiles(dir, 'lib').filter(isBuilders).join()).toMatch(/bundled\/builder\.main\.[\w-]+\.js/);
  expect(listFiles(dir, 'lib').filter((path) => !isBuilders(path))).toEqual([
    'lib/integrations/A.astro',
    'lib/src/main.d.ts',
    'lib/src/main.js',
    'lib/src/theme.css',
    'lib/src/word.d.ts',
    'lib/src/word.js',
  ]);
  expect(readFileSync(join(dir, 'lib/integrations/A.astro'), 'utf8')).toBe(
    "---\nimport { word } from '../src/word.js';\n---\n<p>word.ts</p>",
  );
  expect(await runMain()).toBe('one\n');
});

test('rewrites only what changed, drops what is gone and restores what is missing', async () => {
  const { dir, build, runMain } = project();
  await build('--no-types');
  const { ino } = statSync(join(dir, 'lib/src/main.js'));
  writeFiles(dir, { 'src/word.ts': "export const word = 'two';" });
  rmSync(join(dir, 'src/theme.css'));
  await build('--no-types');
  expect(statSync(join(dir, 'lib/src/main.js')).ino).toBe(ino);
  expect(listFiles(dir, 'lib')).not.toContain('lib/src/theme.css');

  rmSync(join(dir, 'lib/src/word.js'));
  await build('--no-types');
  expect(await runMain()).toBe('two\n');
});

test('names a syntax error and keeps the last good build', async () => {
  const { dir, build, runMain } = project();
  await build('--no-types');
  writeFiles(dir, { 'src/word.ts': 'export const word = ;' });
  expect(await build('--no-types')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('word.ts(1,21)'),
  });
  expect(await runMain()).toBe('one\n');
});
