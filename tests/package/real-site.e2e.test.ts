import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { choice, press } from '../browser/person.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { writeFiles } from '../support/files.ts';
import { runOrThrow } from '../support/process.ts';
import { startServer } from '../support/server.ts';
import { manifestOf, newProject, pinned, publish } from './project.ts';

const HAD_BEFORE = ['astro', '@astrojs/node', 'eslint', 'tailwindcss', '@tailwindcss/vite', '@mcp-b/global'];

const SITE = {
  'astro.config.mjs': `import node from '@astrojs/node';
import tailwind from '@tailwindcss/vite';
import askwell from 'askwell';

export default {
  base: '/acme',
  adapter: node({ mode: 'standalone' }),
  integrations: [askwell({ layout: './src/layouts/Site.astro' })],
  vite: { plugins: [tailwind()] },
};
`,
  'src/styles/site.css': "@import 'tailwindcss';",
  'src/layouts/Site.astro': `---
import '../styles/site.css';
const { title, lang = 'en' } = Astro.props;
---
<!doctype html>
<html lang={lang}>
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width" />
    <title>{title}</title>
    <slot name="head" />
    <script>import '@mcp-b/global';</script>
  </head>
  <body>
    <header class="bg-[#123456] p-4 text-white">Acme</header>
    <main class="mx-auto max-w-2xl p-4"><slot /></main>
  </body>
</html>
`,
  'src/pages/contact.astro': `---
import Site from '../layouts/Site.astro';
---
<Site title="Contact"><h1>Contact us</h1></Site>
`,
};

const FORM = `name: How are we doing?
description: Or [write to us](/contact).
fields:
  - { key: score, type: nps, label: Would you recommend us?, required: true }
  - { key: who, type: text, label: Your name, required: true }
thanks: [{ redirect: /contact }]
`;

const SUBMIT_BY_TOOL = `(async () => {
  const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'submit_form');
  return document.modelContext.executeTool(tool, JSON.stringify({ score: 7, who: 'Agent' }));
})()`;

const styleOf = (locator: Locator, property: string) =>
  locator.evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);

test(
  'a site with ESLint, Tailwind, a base and a polyfill takes answers from a person, an agent and curl',
  { timeout: 1_800_000 },
  async () => {
    const project = newProject(SITE);
    await project.install('npm', HAD_BEFORE.map(pinned));
    await project.install('npm', [(await publish()).tarball]);
    expect(manifestOf(join(project.dir, 'node_modules/ajv')).version).toMatch(/^6\./);
    await project.run('askwell', 'new', 'feedback');
    writeFiles(project.dir, { 'content/surveys/feedback.yaml': FORM });
    await project.run('astro', 'build');
    const server = await startServer(project, { cli: project.cli });
    const home = `${server.url}/acme`;

    // This browser has no WebMCP of its own, so the tools can only be the polyfill's.
    const browser = await launchBrowser();
    const errors: Error[] = [];
    async function openForm() {
      const page = await newPage(browser);
      page.on('pageerror', (error) => errors.push(error));
      await page.goto(`${home}/f/feedback`);
      return page;
    }

    const person = await openForm();
    const nine = choice(person, 'Would you recommend us?', '9');
    const name = person.getByLabel('Your name');
    expect(await styleOf(person.getByRole('banner'), 'background-color')).toBe('rgb(18, 52, 86)');
    // Tailwind's reset takes away each of these.
    expect(await styleOf(name, 'border-top-width')).not.toBe('0px');
    expect(await styleOf(person.getByRole('heading', { level: 1 }), 'font-size')).not.toBe('16px');
    expect(await styleOf(person.getByRole('button', { name: 'Submit' }), 'background-color')).not.toBe(
      'rgba(0, 0, 0, 0)',
    );
    expect(await styleOf(nine, 'opacity'), 'the control that would cover the number').toBe('0');
    const link = await person.getByRole('link', { name: 'write to us' }).getAttribute('href');
    expect(link).toBe('/acme/contact');
    await nine.check();
    await name.fill('Person');
    await press(person);
    await person.getByRole('heading', { name: 'Contact us' }).waitFor();

    const assisted = await openForm();
    expect(JSON.parse(await assisted.evaluate<string>(SUBMIT_BY_TOOL))).toMatchObject({ success: true });
    await assisted.getByRole('heading', { name: 'Contact us' }).waitFor();
    expect(errors).toEqual([]);

    const { stdout } = await runOrThrow('curl', [
      ...['--silent', '--fail-with-body', '--noproxy', '*', `${home}/api/v1/submit`],
      ...['-H', 'Authorization: Bearer feedback', '-H', 'Content-Type: application/json'],
      ...['--data', '{"score": 3, "who": "Script"}'],
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ ok: true });

    const csv = (await server.cli(['export', 'feedback', '--format', 'csv'])).stdout;
    const [header, ...rows] = csv
      .trim()
      .split(/\r?\n/)
      .map((line) => line.replaceAll('"', '').split(','));
    const columns = ['who', 'score', 'channel'].map((key) => header!.indexOf(key));
    expect(rows.map((row) => columns.map((column) => row[column]))).toEqual([
      ['Person', '9', 'page'],
      ['Agent', '7', 'agent'],
      ['Script', '3', 'api'],
    ]);
  },
);
