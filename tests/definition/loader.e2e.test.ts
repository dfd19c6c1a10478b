import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { afterFile, temporaryDirectory, writeFiles, type Files } from '../support/files.ts';
import { ROOT, run, startProcess } from '../support/process.ts';
import { question } from './support.ts';

const ASTRO = join(ROOT, 'node_modules/.bin/astro');
const glue = (name: string) => JSON.stringify(join(ROOT, 'integrations/askwell', name));
const named = (name: string) => question('text', '').replace('Test', name);

/** A site with the collection alone. It lists its entries, and logs what the loader publishes. */
function site(files: Files) {
  const cwd = temporaryDirectory();
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  writeFiles(cwd, {
    'package.json': '{ "type": "module" }',
    'astro.config.mjs': `export default { cacheDir: '.cache', vite: { cacheDir: '.vite' } };`,
    'src/content.config.ts': `
      import { surveyCollection } from ${glue('loader.ts')};
      import { subscribeToDefinitions } from ${glue('registry.ts')};
      subscribeToDefinitions(async (all) => console.log('published [' + all.map(({ name }) => name) + ']'));
      export const collections = { surveys: surveyCollection() };`,
    'src/pages/forms.txt.ts': `
      import { getCollection } from 'astro:content';
      export const GET = async () =>
        new Response((await getCollection('surveys')).map(({ id, data }) => id + '=' + data.name).sort().join());`,
    ...files,
  });
  return cwd;
}

test('a build fails with every error, and passes once they are mended', async () => {
  const cwd = site({
    'content/surveys/a.yaml': question('emial', 'hint: Room #4'),
    'content/surveys/café.yaml': question('text', 'mni: 1'),
  });
  const failed = await run(ASTRO, ['build'], { cwd });
  expect(failed.code).toBe(1);
  expect(failed.output).toContain(
    'content/surveys/a.yaml:4:11: error: unknown type `emial`; did you mean `email`?',
  );
  expect(failed.output).toContain('content/surveys/a.yaml:6:16: warning: `#` starts a comment');
  expect(failed.output).toContain('content/surveys/café.yaml:6:5: error: unknown key `mni`');
  expect(failed.output).not.toContain('published');

  writeFiles(cwd, { 'content/surveys/a.yaml': named('One'), 'content/surveys/café.yaml': named('Two') });
  expect((await run(ASTRO, ['build'], { cwd })).output).toContain('published [One,Two]');
  expect(readFileSync(join(cwd, 'dist/forms.txt'), 'utf8')).toBe('a=One,café=Two');
});

test('in dev, the collection follows the folder and outlasts a fault', async () => {
  const cwd = site({});
  const dev = startProcess(ASTRO, ['dev', '--ignore-lock', '--host', '127.0.0.1', '--port', '0'], { cwd });
  afterFile(() => dev.child.kill() && dev.finished);
  const address = /http:\/\/127\.0\.0\.1:\d+/;
  await expect.poll(dev.output, { timeout: 45_000 }).toMatch(address);
  expect(dev.output()).toContain('there is no such folder');
  const listed = async () => (await fetch(`${address.exec(dev.output())![0]}/forms.txt`)).text();
  // The first request compiles the loader, which can take longer than a poll waits.
  expect(await listed()).toBe('');

  writeFiles(cwd, { 'content/surveys/a.yaml': named('One') });
  await expect.poll(listed).toBe('a=One');
  writeFiles(cwd, { 'content/surveys/a.yaml': named('Two') });
  await expect.poll(listed).toBe('a=Two');

  writeFiles(cwd, {
    'content/surveys/a.yaml': question('emial', ''),
    'content/surveys/b.yaml': named('New'),
  });
  await expect.poll(dev.output).toContain('a.yaml:4:11: error: unknown type `emial`');
  await expect.poll(listed).toBe('a=Two,b=New');
  expect(dev.output()).toContain('published [Two,New]');

  rmSync(join(cwd, 'content/surveys/a.yaml'));
  await expect.poll(listed).toBe('b=New');
});
