import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resolveOptions } from '../../integrations/askwell/options.ts';
import { readPageKey } from '../../integrations/askwell/routes/patterns.ts';
import { buildAssets } from '../../src/bundle/assets.ts';
import { bundlePlugins } from '../../src/bundle/plugins.ts';
import { applyPlugins } from '../../src/render/plugins.ts';
import { formUrl, homeUrl } from '../../src/config/urls.ts';
import { homeOf } from '../../src/http/request.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT } from '../support/process.ts';
import { DOC } from './examples.ts';

test.each([
  [{ layout: './Survey.tsx' }, 'layout: expected the path of an .astro file'],
  [{ stylesheet: true }, 'stylesheet: expected the path of a .css file, or false'],
  [{ prefix: '' }, 'prefix: expected segments'],
  [{ prefix: 'a/../b' }, 'prefix: expected segments'],
  [{ prefix: 'api/forms' }, "prefix: expected a path outside Askwell's own"],
  [{ rehypePlugins: 'a' }, 'rehypePlugins: expected a list'],
  [{ rehypePlugins: [() => {}] }, 'not the function: the server must load the plugin too'],
  [{ rehypePlugins: ['a', ['b', { test: /x/ }]] }, 'rehypePlugins[1]: expected options that JSON can hold'],
])('refuses %o', (options, message) => {
  expect(() => resolveOptions(options as never)).toThrow(message);
});

test('a prefix may be written with slashes, and may look like a locale', () => {
  expect(resolveOptions({ prefix: '/a/b/' }).prefix).toBe('a/b');
  const site = { base: '', trailingSlash: 'ignore', prefix: 'en' } as const;
  expect(readPageKey(site, '/en/en/visit/thanks')).toEqual({ folder: '/en/en/', handle: 'visit' });
  expect(readPageKey(site, '/en/visit')).toEqual({ folder: '/en/', handle: 'visit' });
});

test('a server sends a visitor back to the prefix of the static site', () => {
  const form = { handle: 'visit', locales: ['en'], origins: ['https://example.org'] };
  const home = homeUrl({ base: '/x', trailingSlash: 'always', prefix: 'a/b' });
  const request = new Request(`http://localhost/?home=${encodeURIComponent(home)}`, {
    headers: { origin: form.origins[0]! },
  });
  expect(formUrl(homeOf(request, form as never)!, form, 'en', '/thanks')).toBe(
    'https://example.org/x/a/b/visit/thanks/',
  );
});

test('the docs list each custom property of the theme', () => {
  const folder = join(ROOT, 'src/render/styles');
  const css = globSync('**/*.css', { cwd: folder }).map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(new Set(DOC.match(/(?<=^\| `)--aw-[a-z-]+/gm))).toEqual(new Set(css.join().match(/--aw-[a-z-]+/g)));
});

test('a stylesheet embeds the files beside it, and leaves public ones', async () => {
  const dir = temporaryDirectory();
  writeFiles(dir, { 'a.css': '.a{background:url(./a.svg)}.b{background:url(/b.png)}', 'a.svg': '<svg/>' });
  const { styles, theme } = await buildAssets([], { agents: 'basic', stylesheet: join(dir, 'a.css') });
  expect(styles[theme]).toMatch(
    /^@layer utilities.*\.a\{background:url\(.?data:image\/svg.*url\(\/b\.png\)\}\}$/s,
  );
});

test('a stylesheet that imports from another origin still ranks above the theme', async () => {
  const dir = temporaryDirectory();
  writeFiles(dir, { 'a.css': '@import "https://fonts.example/a.css"; .a{color:red}' });
  const { styles, theme } = await buildAssets([], { agents: 'basic', stylesheet: join(dir, 'a.css') });
  expect(styles[theme]).toMatch(/^@layer utilities;@import.*askwell-stylesheet/);
});

/** All the CSS of a site whose stylesheet is `a.css`. */
async function stylesOf(files: Record<string, string>) {
  const dir = temporaryDirectory();
  writeFiles(dir, files);
  const { styles, theme } = await buildAssets([], { agents: 'basic', stylesheet: join(dir, 'a.css') });
  return styles[theme]!;
}

test('a stylesheet imports files and packages, and each finds the files beside it', async () => {
  const css = await stylesOf({
    'a.css': `\uFEFF@import "fonts"; @import "sub/b.css" print; @import url("https://fonts.example/?a;b") screen;`,
    'node_modules/fonts/package.json': '{ "style": "fonts.css" }',
    'node_modules/fonts/fonts.css': '@font-face{font-family:a;src:url(a.woff2?v=1#a)}',
    'node_modules/fonts/a.woff2': 'font',
    'sub/b.css': '.b{--image:url(b.png);background:image-set(url(b.png) 1x)}',
    'sub/b.png': 'image',
  });
  expect(css).toContain('@import "https://fonts.example/?a;b" layer(askwell-stylesheet) screen;@layer');
  expect(css).toContain(`data:font/woff2;base64,${btoa('font')}#a`);
  expect(
    css
      .split('@media print')
      .at(-1)!
      .split(`data:image/png;base64,${btoa('image')}`),
  ).toHaveLength(3);
});

test('a fault in a stylesheet is named with its file and line', async () => {
  await expect(stylesOf({ 'a.css': '\n@import "b.css";' })).rejects.toThrow(
    'a.css:2: Could not resolve "b.css"',
  );
  await expect(stylesOf({ 'a.css': '\n.a{background:url(b.png)}' })).rejects.toThrow(
    'a.css:2: Could not resolve "b.png"',
  );
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  expect(await stylesOf({ 'a.css': '\n..a{color:red}.b{color:red}' })).toContain('{.b{color:red}}');
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('a.css:2:2: Expected identifier'));
});

test('a plugin may be a package, and one that is missing or asynchronous is named as such', async () => {
  const dir = temporaryDirectory();
  writeFiles(dir, {
    'slow.mjs': 'export default () => async () => {};',
    'node_modules/rehype-strip/package.json': '{ "type": "module", "exports": "./strip.js" }',
    'node_modules/rehype-strip/strip.js': `export { default } from 'strip-properties';`,
    'node_modules/strip-properties/index.js':
      'module.exports = () => (tree) => { tree.children[0].properties = {}; };',
    'waits.mjs': 'await 1; export default () => {};',
  });
  const folder = pathToFileURL(`${dir}/`);
  const run = async (name: string, root: URL) =>
    applyPlugins(
      { pluginsFile: await bundlePlugins([[name]], root, folder) } as never,
      { form: { handle: 'visit' }, locale: 'en' } as never,
      { type: 'element', tagName: 'p', properties: { onClick: 'go()' }, children: [] },
    );
  expect((await run('rehype-strip', folder)).properties).toEqual({});
  await expect(run('./slow.mjs', folder)).rejects.toThrow(
    'on the form "visit". Plugins must be synchronous.',
  );
  await expect(run('absent-plugin', folder)).rejects.toThrow("Could not resolve 'absent-plugin'");
  await expect(run('./waits.mjs', folder)).rejects.toThrow(/Top-level await.*waits\.mjs/s);
});
