/** A published form on a site with everything of its own, on a server that has nothing but the build. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { afterFile, temporaryDirectory, writeFiles } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { buildSite, siteFiles } from '../support/site.ts';
import { publishText } from './support.ts';

const SIMPLE = 'fields: [{ key: a, type: text, label: A }]\n';
const options = {
  layout: './src/Layout.astro',
  stylesheet: './src/survey.css',
  webmcp: './src/tools.js',
  prefix: 'ask',
};
const config = { base: '/acme', trailingSlash: 'always', site: 'https://example.org' };
const PAGE_LISTER = `{ name: 'pages', hooks: { 'astro:build:done': ({ pages }) => console.log('Pages:', JSON.stringify(pages)) } }`;

const built = await buildSite({
  name: 'publishing',
  files: {
    'astro.config.mjs': String(siteFiles({ options, config })['astro.config.mjs']).replace(
      'integrations: [',
      `integrations: [${PAGE_LISTER}, `,
    ),
    'content/surveys/built.yaml': `name: Built\nlocales: [en, de]\n${SIMPLE}`,
    'src/Layout.astro': `---
const { title, lang, dir } = Astro.props;
---
<html lang={lang} dir={dir}><head><meta charset="utf-8" /><title>{title} | Acme</title>
<link rel="canonical" href={Astro.url.pathname} /><slot name="head" /></head>
<body><header>{lang === 'de' ? 'Willkommen' : 'Welcome'}</header><main><slot /></main>
<footer><a href={'/help?about=' + encodeURIComponent(title)}>{title.toUpperCase()}</a></footer></body></html>
<style>header { color: rgb(0, 90, 0); } footer { padding: 2rem; }</style>`,
    'src/survey.css': '@import "./more.css";',
    'src/more.css': '.aw-title { color: rgb(120, 0, 0); }',
    'src/tools.js': `import { mark } from './mark.js';\nexport default () => { mark(); return {}; };`,
    'src/mark.js': 'export const mark = () => (document.body.dataset.tools = "own");',
    'src/field-types/even.js': `export default { extends: 'number', description: 'An even number.', check: (n) => n % 2 === 0 };`,
    'src/pages/ask/about.astro': '<p>About our surveys</p>',
    'src/pages/fr/ask/[slug].astro': '---\nexport const prerender = false;\n---\n<p>A page of the site</p>',
  },
});
const site = { dir: temporaryDirectory(join(built.dir, '..')) };
cpSync(join(built.dir, 'dist'), join(site.dir, 'dist'), { recursive: true });

const browser = await launchBrowser({ webmcp: 'flag' });
const first = await startServer(site);
const second = await startServer(site, { mode: 'stock', databaseUrl: first.databaseUrl });
const [serve, stock] = [first, second].map((server) => ({ ...server, url: `${server.url}/acme` }));

async function publish(file: string, text: string) {
  const { code, stdout, output } = await publishText(serve!, file, text);
  expect(code, output).toBe(0);
  for (const { url } of [serve!, stock!]) {
    const address = `${url}/ask/${file.replace('.yaml', '')}/`;
    await vi.waitUntil(async () => (await (await fetch(address)).text()).includes(stdout.trim()), 10_000);
  }
}

await publish(
  'new.yaml',
  `name: { en: 'Tom & "Jerry" </title><b>', de: Neu, ar: جديد }
locales: [en, de, ar]
origins: [https://partner.example]
fields:
  - { key: pairs, type: even, label: Pairs, required: true }
  - { key: order, type: ranking, label: Order, options: [One, Two], when: pairs > 2 }
`,
);

test('the build shows no stand-in page to a sitemap or a visitor, and names no folder of its machine', () => {
  expect(built.output).toMatch(/Pages: .*ask\/built/);
  const files = readdirSync(join(site.dir, 'dist/client'), { recursive: true });
  expect(built.output + files.join()).not.toMatch(/stand-?in/i);
  expect(readFileSync(join(site.dir, 'dist/server/askwell.json'), 'utf8')).not.toContain(built.dir);
});

describe.each([
  ['askwell serve', serve!],
  ['the adapter’s server', stock!],
])('on %s', (_, { url }) => {
  test('a new form has the layout, stylesheet, type and tools of the site', async () => {
    const page = await newPage(browser);
    const tab = await agent(page);
    const response = await page.goto(`${url}/ask/new/`);
    expect(response!.headers()).toMatchObject({
      'permissions-policy': 'tools=(self "https://partner.example")',
      'content-security-policy': "frame-ancestors 'self' https://partner.example",
    });
    expect(await page.title()).toBe('Tom & "Jerry" </title><b> | Acme');
    expect(await page.locator('[rel=canonical]').getAttribute('href')).toBe('/acme/ask/new/');
    const help = page.locator('footer a');
    expect([await help.textContent(), await help.getAttribute('href')]).toEqual([
      'TOM & "JERRY" </TITLE><B>',
      `/help?about=${encodeURIComponent('Tom & "Jerry" </title><b>')}`,
    ]);
    const colour = (selector: string) =>
      page.locator(selector).evaluate((each) => getComputedStyle(each).color);
    expect([await colour('header'), await colour('.aw-title')]).toEqual(['rgb(0, 90, 0)', 'rgb(120, 0, 0)']);
    await expectAccessible(page);
    expect(await tab.call('submit_form', { pairs: 3 })).toMatchObject({ success: false });
    expect(await page.locator('body').getAttribute('data-tools')).toBe('own');
    expect(await tab.call('submit_form', { pairs: 4, order: ['Two', 'One'] })).toMatchObject({
      success: true,
    });
  });

  test('it works with scripts off, in a language that the build had and in one that it had not', async () => {
    const page = await newPage(browser, { scripts: false });
    await page.goto(`${url}/ar/ask/new/`);
    const root = page.locator('html');
    expect([await root.getAttribute('lang'), await root.getAttribute('dir')]).toEqual(['ar', 'rtl']);
    await page.goto(`${url}/de/ask/new`);
    await page.getByLabel('Pairs').fill('2');
    await page.getByLabel('Pairs').press('Enter');
    await page.waitForURL(/thanks/);
    expect([await page.locator('header').textContent(), await page.title()]).toEqual([
      'Willkommen',
      expect.stringContaining('Neu | Acme'),
    ]);
  });
});

test('a built form’s new name and dropped language reach its old addresses', async () => {
  await publish('built.yaml', `name: Renamed\n${SIMPLE}`);
  for (const { url } of [serve!, stock!]) {
    for (const path of ['/ask/built/', '/de/ask/built/'])
      expect(await (await fetch(url + path)).text()).toContain('<title>Renamed | Acme</title>');
  }
});

test('askwell serve sends a published page and its script compressed, and answers 304', async () => {
  const headers = { 'Accept-Encoding': 'br' };
  const page = await fetch(`${serve!.url}/ask/new/`, { headers });
  const script = await fetch(first.url + /src="([^"]+form\.[^"]+)"/.exec(await page.text())![1], { headers });
  expect([page, script].map((each) => each.headers.get('content-encoding'))).toEqual(['br', 'br']);
  expect(script.headers.get('cache-control')).toContain('immutable');
  expect((await fetch(page.url, { headers: { 'If-None-Match': page.headers.get('etag')! } })).status).toBe(
    304,
  );
});

test.each([
  ['about.yaml', '', '/ask/about'],
  ['french.yaml', 'locales: [en, fr]\n', '/fr/ask/french'],
])('%s cannot take a route of the site', async (file, locales, address) => {
  const { code, stderr } = await publishText(serve!, file, `name: Mine\n${locales}${SIMPLE}`);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`a route of its own at \`${address}\``)]);
});

test('what a definition names is never read, fetched or run', async () => {
  let requests = 0;
  const listener = createServer((_, response) => response.end(String(++requests)));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  afterFile(() => listener.close());
  const address = `http://127.0.0.1:${(listener.address() as any).port}`;
  const dir = temporaryDirectory();
  writeFiles(dir, { 'private.txt': 'not for visitors' });
  const path = join(dir, 'private.txt');
  await publish(
    'plain.yaml',
    `$schema: ${address}/schema.json
name: "'); process.exit(1); ('"
description: '![a](${path}) ![b](${address}/b.png) <script>process.exit(1)</script>'
origins: [${address}]
thanks: [{ redirect: ${address}/done }]
${SIMPLE}tests: [{ answers: {}, ending: done }]
`,
  );
  const html = await (await fetch(`${serve!.url}/ask/plain/`)).text();
  expect(html).not.toMatch(/not for visitors|<script>process/);
  expect(requests).toBe(0);
  for (const type of [path, '../../store/open']) {
    const { stderr } = await publishText(
      serve!,
      'typed.yaml',
      `name: A\nfields: [{ key: a, type: ${type}, label: A }]\n`,
    );
    expect(stderr).toContain('unknown type');
  }
});
