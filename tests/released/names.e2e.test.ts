// What programs are written against. A name may be added, here and in names.json, but none may go.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { load } from 'cheerio';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { svg } from '../files/support.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { runOrThrow } from '../support/process.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { connectMcp, signedInBy, studioClient, submit } from './clients.ts';
import PINNED from './names.json' with { type: 'json' };
import {
  commands,
  declaredExports,
  definitionKeys,
  manifest,
  publishedSchema,
  runtimeExports,
  toolNames,
} from './observe.ts';

type Group = keyof typeof PINNED;

const ALL = `name: { en: All, pt: Tudo }
description: One of each part.
locales: [en, pt]
agents: full
review: true
pages:
  - title: First
    fields:
      - { key: name, type: text, label: Name, hint: Any name, required: true }
      - { type: note, text: A note. }
      - { key: role, type: select, label: Role, options: [Student, Staff] }
      - { key: score, type: nps, label: Score }
      - { key: ratings, type: matrix, label: Ratings, rows: [Food], columns: [Poor, Good] }
  - title: Second
    fields:
      - { type: group, label: Topics, fields: [{ key: order, type: ranking, label: Order, options: [A, B] }] }
      - { key: cv, type: file, label: CV }
      - { key: guests, type: repeat, label: Guests, min: 1, fields: [{ key: guest, type: text, label: Guest }] }
`;
const questions = (count: number) =>
  `fields:\n${Array.from({ length: count }, (_, n) => `  - { key: q${n}, type: text, label: Question ${n} }\n`).join('')}`;

const site = await buildSite({
  name: 'released-names',
  files: {
    'src/content.config.ts': `import { surveyCollection } from 'askwell/loader';

export const collections = { surveys: surveyCollection({ base: 'forms' }) };
`,
    'forms/all.yaml': ALL,
    'forms/long.yaml': `name: Long\n${questions(101)}`,
    'forms/leave.yaml': `name: Leave\nthanks: [{ redirect: /both }]\n${questions(1)}`,
    'forms/life.yaml': `name: Life\neditable: true\nresume: true\nfunnel: true\n${questions(1)}`,
    'forms/short.yaml': `name: Short\n${questions(1)}`,
    'forms/rich.yaml': `name: Rich
logo: dot.svg
cover: dot.svg
fields:
  - { key: town, type: select, label: Town, optionsFrom: { file: towns.csv, value: name } }
  - { key: shape, type: select, label: Shape, options: [{ value: dot, image: dot.svg }] }
`,
    'forms/towns.csv': 'name\nAarau\n',
    'forms/dot.svg': String(svg()),
    'src/pages/both.astro': `---
import { Survey } from 'askwell/components';
---
<html lang="en"><head><meta charset="utf-8" /></head><body>
<Survey id="all" locale="pt" headingLevel={4} /><Survey id="short" />
</body></html>
`,
    'public/frame.html': '<iframe src="/f/leave"></iframe><script src="/_askwell/embed.js"></script>',
  },
});
const server = await startServer(site);
const browser = await launchBrowser({ webmcp: 'flag' });
const { url } = server;

/** In names.json a group is a list of names, or lists under the words that their names start with. */
function gone(group: Group, observed: string[]) {
  const lists: Record<string, string[]> | string[] = PINNED[group];
  const pinned = Array.isArray(lists)
    ? lists
    : Object.entries(lists).flatMap(([start, names]) =>
        names.length ? names.map((name) => `${start} ${name}`) : [start],
      );
  return pinned.filter((name) => !observed.includes(name));
}

function expectKept(group: Group, observed: string[]) {
  expect(gone(group, observed), `Gone from ${group}`).toEqual([]);
}

/** A page registers its tools one by one. */
async function expectToolsKept(group: Group, page: Page) {
  const { tools } = await agent(page);
  await expect.poll(async () => gone(group, toolNames(await tools()))).toEqual([]);
}

async function open(path: string) {
  const page = await newPage(browser, { baseURL: url });
  await page.goto(path);
  return page;
}

test('the package’s entries, and the values that they export', async () => {
  expectKept('entries', Object.keys(manifest.exports));
  expectKept('values', await runtimeExports());
});

test('the declared names, and the members of the types', { timeout: 400_000 }, () =>
  expectKept('declarations', declaredExports()),
);

test('the integration’s options', async () => {
  // It refuses a name that it does not know, whatever the value.
  const script = `import askwell from 'askwell';
    for (const name of process.argv.slice(1)) try { askwell({ [name]: undefined }); console.log(name); } catch {}`;
  const args = ['--input-type=module', '--eval', script, ...PINNED.options, 'noSuchOption'];
  const taken = (await runOrThrow(process.execPath, args)).stdout.split('\n');
  expectKept('options', taken);
  expect(taken).not.toContain('noSuchOption');
});

test('the loader’s `base`, and `id`, `locale` and `headingLevel` of <Survey>', async () => {
  const $ = load(await (await fetch(`${url}/both`)).text());
  expect($('[data-askwell=all] h4.aw-title').text()).toBe('Tudo');
});

// It starts a process for each command.
test('the commands and their flags', { timeout: 400_000 }, async () => {
  expectKept('commands', await commands('askwell'));
});

test('the environment variables that a server reads', async () => {
  const dir = temporaryDirectory();
  writeFiles(dir, {
    'watch.mjs': `import { appendFileSync } from 'node:fs';
      const note = (name) => appendFileSync(new URL('read', import.meta.url), String(name) + '\\n');
      process.env = new Proxy(process.env, {
        get: (env, name) => (note(name), env[name]),
        set: (env, name, value) => Reflect.set(env, name, value),
      });`,
  });
  // With only the fallbacks set, it must ask for both names of a pair. Nothing is sent to the bucket.
  const env = {
    NODE_OPTIONS: `--import=${pathToFileURL(join(dir, 'watch.mjs'))}`,
    ASKWELL_UPLOADS: 's3://uploads',
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
    AWS_SESSION_TOKEN: undefined,
    AWS_REGION: undefined,
    AWS_DEFAULT_REGION: 'local',
    AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: undefined,
    AWS_ENDPOINT_URL_S3: undefined,
    AWS_ENDPOINT_URL: url,
  };
  await (await startServer(site, { env })).stop();
  expectKept('variables', readFileSync(join(dir, 'read'), 'utf8').split('\n'));
});

test('the routes, with their methods', async () => {
  const { id } = await submit(url, 'short', {});
  const { edit: secret } = await submit(url, 'life', {});
  const forms = { key: 'short', form: 'short', handle: 'all', life: 'life' };
  const values: Record<string, string> = { ...forms, locale: 'pt', id, secret };
  // Nobody is signed in, so a route of the Studio's leads to the sign-in and changes nothing.
  async function exists(route: string) {
    const [method, pattern] = route.split(' ') as [string, string];
    const path = pattern.replace(/:(\w+)/g, (_, name) => values[name] ?? 'default');
    const headers = { origin: url, accept: 'text/html', 'X-Forma-Key': 'short' };
    const { status } = await fetch(url + path, { method, headers, redirect: 'manual' });
    return status !== 404 && status !== 405 && status < 500;
  }
  const absent = ['PUT /api/v1/submit', 'GET /api/v1/f/:key/none', 'POST /studio/w/:workspace/none'];
  const found: string[] = [];
  for (const route of [...PINNED.routes, ...absent]) if (await exists(route)) found.push(route);
  expectKept('routes', found);
  expect(absent.filter((route) => found.includes(route))).toEqual([]);
});

test('a page’s tools and their parameters, with one form and with several', async () => {
  await expectToolsKept('pageTools', await open('/f/all'));
  await expectToolsKept('pageToolsWithList', await open('/f/rich'));
  await expectToolsKept('pageToolsWithSeveralForms', await open('/both'));
});

test('the tools for coming back, and the edit link’s `_edit`', async () => {
  await expectToolsKept('pageToolsWithResume', await open('/f/life'));
  const { edit } = await submit(url, 'life', {});
  await expectToolsKept('pageToolsOfAnEdit', await open(`/f/life?_edit=${edit}`));
});

test('the owners’ tools and their parameters, over MCP', async () => {
  const mcp = await connectMcp(url, (await server.cli(['token', 'create'])).stdout.trim());
  expectKept('mcpTools', toolNames((await mcp.listTools()).tools));
});

test('the owners’ tools and their parameters, in the Studio', async () => {
  const link = new URL((await server.cli(['user', 'add', 'owner@example.org'])).stdout.trim());
  const fields = { token: link.searchParams.get('token')!, password: 'a long test password' };
  const { cookie } = signedInBy(await studioClient(url).post(link.pathname.replace('/studio', ''), fields));
  const page = await newPage(browser);
  const [name, value] = cookie.split('=') as [string, string];
  await page.context().addCookies([{ name, value, url }]);
  await page.goto(`${url}/studio/w/default`);
  await expectToolsKept('studioTools', page);
});

test('the keys, types and messages of a definition', async () => {
  expectKept('definition', definitionKeys(publishedSchema()));
  // The file is only a copy; the command prints what the reader takes.
  expectKept('definition', definitionKeys(JSON.parse((await server.cli(['schema'])).stdout)));
});

test('the custom properties that the theme reads', async () => {
  let css = '';
  for (const path of ['/f/all', '/f/rich']) {
    const page = await open(path);
    css += await page.evaluate(() =>
      [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join(''),
    );
  }
  expectKept('properties', css.match(/(?<=var\(\s*)--[\w-]+/g) ?? []);
});

test('the classes of a form’s parts', async () => {
  const classes: string[] = [];
  const page = await open('/f/long');
  async function collect(selector: string) {
    await page.locator(selector).first().waitFor();
    classes.push(...(await page.$$eval('[class]', (all) => all.flatMap((each) => [...each.classList]))));
  }
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  await collect('[data-field=q0]');
  await page.goto('/f/rich');
  await collect('[data-field=shape]');
  await page.goto('/f/all');
  await press('Next');
  await collect('[aria-invalid=true]');
  await page.fill('[name=name]', 'Guest 1');
  await press('Next');
  await page.setInputFiles('[type=file]', {
    name: 'cv.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('A CV'),
  });
  await collect('text=cv.txt');
  await press('Next');
  await collect('role=button[name="Submit"]');
  await press('Submit');
  await collect('text=Thank');
  expectKept('classes', classes);
});

test('the events askwell:sent and askwell:leave', async () => {
  const page = await open('/f/short');
  const listen = (type: string) =>
    page.evaluateHandle((name) => {
      const heard: unknown[] = [];
      document.addEventListener(name, (event) => {
        event.preventDefault();
        heard.push([(event.target as HTMLElement).dataset.askwell, (event as CustomEvent).detail]);
      });
      return heard;
    }, type);

  const sent = await listen('askwell:sent');
  await page.getByRole('button', { name: 'Submit' }).click();
  await expect.poll(() => sent.jsonValue()).toMatchObject([['short', { id: expect.any(String) }]]);

  await page.goto('/frame.html');
  const left = await listen('askwell:leave');
  await page.frameLocator('iframe').getByRole('button', { name: 'Submit' }).click();
  await expect.poll(() => left.jsonValue()).toEqual([[undefined, `${url}/both`]]);
});
