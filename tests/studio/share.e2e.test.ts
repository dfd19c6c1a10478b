import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { load } from 'cheerio';
import type { Browser, Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { published } from '../publishing/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { runOrThrow } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { startStudio, type Studio, type Visitor } from './support.ts';

const readQr = createRequire(import.meta.url)('jsqr') as (
  pixels: Uint8ClampedArray,
  width: number,
  height: number,
) => { data: string } | null;

const ROOT = '/acme/studio/w/default';
const ONE = 'fields: [{ key: a, type: text, label: A }]';
const AWKWARD = `@it's $(touch ran) \`touch ran\` "!" \\`;
const CHOICE = `{ key: pick, type: select, label: Pick, required: true, options: [${JSON.stringify(AWKWARD)}] }`;

const FORMS = {
  café: `name: { en: 'A "quoted" <b> name', pt: Nome }\nlocales: [en, pt]\norigins: [https://example.com]\nfields: [${CHOICE}]`,
  '-upload': `name: Upload\nfields:
  - ${CHOICE}
  - { key: grid, type: matrix, label: Grid, required: true, rows: [A b], columns: [Low, High] }
  - { key: guests, type: repeat, label: Guests, min: 1, fields: [{ key: cv, type: file, label: CV, required: true, accept: [.pdf] }] }`,
  app: `name: App\nkind: feedback\naccess: key\n${ONE}`,
  invited: `name: Invited\naccess: invite\n${ONE}`,
  over: `name: Over\ncloses: 2020-01-01\n${ONE}`,
  later: `name: Later\nopens: 2999-01-01\n${ONE}`,
  full: `name: Full\nlimit: 1\n${ONE}`,
};

let site: { dir: string };
let studio: Studio;
let owner: Visitor;
let browser: Browser;

beforeAll(async () => {
  const files = Object.entries(FORMS).map(([handle, text]) => [`content/surveys/${handle}.yaml`, text]);
  site = await buildSite({
    name: 'share',
    files: { ...Object.fromEntries(files), 'src/pages/ask/us/contact.astro': '<p>A page of the site</p>' },
    options: { prefix: 'ask/us' },
    config: { base: '/acme', trailingSlash: 'always' },
  });
  [studio, browser] = await Promise.all([startStudio({ site, base: '/acme' }), launchBrowser()]);
  owner = await studio.signIn('owner');
  await studio.submit('full', { a: 'Last' });
});

const shareUrl = (handle: string) => `${ROOT}/forms/${encodeURIComponent(handle)}/share/`;
const share = async (handle: string, who = owner) => load(await (await who.fetch(shareUrl(handle))).text());

async function copyables(handle: string, within: string, who = owner) {
  const $ = await share(handle, who);
  return $(`${within} .copyable code`)
    .toArray()
    .map((code) => $(code).text());
}

/** Runs a form's commands in order in one shell, where `npx askwell` is this checkout's command. */
async function runCommands(handle: string) {
  const [bin, cwd] = [temporaryDirectory(), temporaryDirectory()];
  writeFiles(bin, {
    npx: `#!/bin/sh\n[ "$1" = askwell ] && shift && exec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(join(bin, 'npx'), 0o755);
  writeFiles(cwd, { 'content/surveys/README.md': '' });
  const env = {
    PATH: bin + delimiter + process.env.PATH,
    ASKWELL_DATABASE_URL: studio.databaseUrl,
    no_proxy: '*',
  };
  const script = (await copyables(handle, '.commands')).join('\n');
  const { stdout } = await runOrThrow('sh', ['-ec', script], { cwd, env });
  expect(stdout).not.toContain('"ok":false');
  expect(readdirSync(cwd)).toContain(`${handle}.xlsx`);
  expect(readdirSync(cwd)).not.toContain('ran');
  return { stdout, cwd, csv: readFileSync(join(cwd, `${handle}.csv`), 'utf8') };
}

/** The browser draws the image, and a reader that shares no code with the writer scans it. */
async function scan(page: Page, source: string) {
  const size = 240;
  const shades = await page.evaluate(
    async ([src, width]) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const context = new OffscreenCanvas(width, width).getContext('2d')!;
      context.drawImage(image, 0, 0, width, width);
      return context.getImageData(0, 0, width, width).data.join();
    },
    [source, size] as const,
  );
  return readQr(Uint8ClampedArray.from(shades.split(','), Number), size, size)?.data;
}

test('each language has a link that opens the form, and a QR code of it on the page and in both files', async () => {
  const links = await copyables('café', '.links');
  expect(links).toEqual([`${studio.url}/acme/ask/us/caf%C3%A9/`, `${studio.url}/acme/pt/ask/us/caf%C3%A9/`]);
  expect(await (await fetch(links[1]!)).text()).toContain('Nome');

  const page = await owner.page(browser, { viewport: PHONE });
  await page.goto(shareUrl('café'));
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  expect(await scan(page, (await page.locator('.qr img').getAttribute('src'))!)).toBe(links[0]);
  await page.locator('.qr').getByRole('link', { name: 'Portuguese' }).click();
  await page.waitForURL(/locale=pt/);
  for (const format of ['PNG', 'SVG']) {
    const href = (await page.getByRole('link', { name: `Download ${format}` }).getAttribute('href'))!;
    const { headers } = await owner.fetch(href);
    expect(headers.get('content-disposition')).toContain(`caf%C3%A9-pt-qr.${format.toLowerCase()}`);
    expect(await scan(page, href)).toBe(links[1]);
  }
});

test('the embed code keeps the name as text, and says which sites may use it', async () => {
  await expectValidHtml(await (await owner.fetch(shareUrl('café'))).text());
  const [frame, component] = await copyables('café', '.share-pair');
  const $ = load(frame!);
  expect($('iframe').attr('title')).toBe('A "quoted" <b> name');
  for (const tag of ['iframe', 'script']) expect((await fetch($(tag).attr('src')!)).status).toBe(200);
  expect(component).toContain('<Survey id="café" />');
  expect((await share('café'))('.share-pair').text()).toContain('The frame works on https://example.com.');
  expect((await share('later'))('.share-pair').text()).toContain('No other site may show this form yet');
});

test.each(['café', '-upload'])(
  'the commands of %s run as shown, and store an awkward value as it is',
  async (handle) => {
    const { stdout, csv } = await runCommands(handle);
    expect(stdout).toMatch(/"ok":true[^]*"schema"/);
    expect(csv).toContain(AWKWARD.replaceAll('"', '""'));
  },
);

test('a form with keys or invitations has no public link, and its commands make what they need', async () => {
  expect((await runCommands('app')).csv).toContain('Sample answer');
  expect((await runCommands('invited')).stdout.match(/_key=/g)).toHaveLength(10);
  for (const handle of ['app', 'invited']) {
    expect((await share(handle))('.links, .qr, .share-pair').length).toBe(0);
    expect((await owner.fetch(`${shareUrl(handle)}qr/png/`)).status).toBe(400);
  }
});

test('a form that takes no answers says so here and on its card, and offers no command that would be refused', async () => {
  const $ = load(await (await owner.fetch(`${ROOT}/`)).text());
  const states = {
    over: /Closed.*2 Jan 2020/,
    later: /Scheduled.*Opens 1 Jan 2999/,
    full: /Full.*limit is 1 submission/,
  };
  for (const [handle, state] of Object.entries(states)) {
    expect((await share(handle))('.state-line').text()).toMatch(state);
    expect($(`.form-cards li:has([href$="/${handle}/share/"])`).text()).toMatch(state);
    expect((await copyables(handle, '.commands')).join()).not.toContain('/submit');
  }
});

test('a template’s handle avoids a page of the site', async () => {
  const { headers } = await owner.post(`${ROOT}/new/`, { template: 'contact' });
  expect(headers.get('location')).toBe(`${ROOT}/drafts/contact-2/build/`);
});

test('a published form can be pulled as shown, and once archived is listed only there', async () => {
  const text = `# Published.\nname: Fresh\n${ONE}\n`;
  await published([{ url: `${studio.url}/acme`, cli: studio.cli }], 'fresh.yaml', text);
  expect((await share('fresh'))('.share-pair').text()).toContain('The build needs the form’s file');
  const { cwd } = await runCommands('fresh');
  expect(readFileSync(join(cwd, 'content/surveys/fresh.yaml'), 'utf8')).toBe(text);

  const card = async (query = '') =>
    load(await (await owner.fetch(`${ROOT}/${query}`)).text())('.form-cards li:contains("Fresh")').text();
  await owner.post(`${ROOT}/forms/fresh/history/close/`);
  expect(await card()).toContain('Closed');
  expect((await copyables('fresh', '.commands')).join()).not.toContain('/submit');
  await owner.post(`${ROOT}/forms/fresh/history/archive/`);
  expect(await card()).toBe('');
  expect(await card('?show=archived')).toContain('Archived');
});

test('ASKWELL_PUBLIC_URL is the origin of all that is copied', async () => {
  const origin = 'http://forms.example.org';
  const behindProxy = await startStudio({
    site,
    base: '/acme',
    databaseUrl: studio.databaseUrl,
    env: { ASKWELL_PUBLIC_URL: origin },
  });
  const texts = (await copyables('café', 'main', { ...owner, ...behindProxy.client(owner.cookie) })).join(
    '\n',
  );
  expect(new Set(texts.match(/https?:\/\/[^/]+/g))).toEqual(new Set([origin]));
});
