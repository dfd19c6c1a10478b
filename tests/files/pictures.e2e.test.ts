/** Picture choices on a built site with a base, and how their files are served. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { revisionOf } from '../../src/editing/text.ts';
import { digestOf } from '../../src/syntax/referred-files.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { buildSite, draftSite } from '../support/site.ts';
import { bytesAt, pathOf, pictured, png, svg, upload } from './support.ts';

const FORM = `name: Pets
locales: [en, ar]
fields:
  - key: pet
    type: select
    label: Pet
    required: true
    other: true
    options:
      - { value: cat, label: { en: Cat, ar: قطة }, image: pets/cat.png }
      - { value: dog, label: Dog, image: pets/dog.svg }
      - { value: fish, label: Fish, image: /fish.png }
      - { value: ghost, label: Ghost, image: /missing.png }
  - key: toys
    type: multiselect
    label: Toys
    shuffle: true
    options:
      - { value: ball, label: 'Ball for {{ pet }}', image: pets/cat.png }
      - { value: bone, label: Bone, image: pets/cat.png, when: pet == 'dog' }
      - { value: none, label: None, exclusive: true, pinned: true }
  - key: order
    type: ranking
    label: Order
    shuffle: true
    options: [${[...'abcdefgh'].map((value) => `{ value: ${value}, image: pets/dog.svg }`).join()}]
`;

/** It starts as an SVG does. */
const LIST = '<svg>,name\n1,Zennor\n';

const files = {
  'content/surveys/pets.yaml': FORM,
  'content/surveys/pets/cat.png': png(1),
  'content/surveys/pets/dog.svg': svg(),
  'content/surveys/pets/unused.png': png(5),
  'content/surveys/towns.yaml':
    'name: Towns\nfields: [{ key: town, type: select, label: Town, optionsFrom: { file: towns.csv, value: name } }]',
  'content/surveys/towns.csv': LIST,
  'public/fish.png': png(2, 30, 60),
};
const site = await buildSite({ name: 'pictures', files, config: { base: '/x', trailingSlash: 'always' } });
const server = await startStudio({ site, base: '/x' });
const url = `${server.url}/x`;
const browser = await launchBrowser({ webmcp: 'flag' });

const radio = (page: Page, name: string) => page.getByRole('radio', { name, exact: true });
const lastAnswers = async () => (await server.submissions('pets')).at(-1)?.answers;
const cardsOf = (page: Page) => page.locator('[data-field=pet] .aw-card');

test.each([true, false])('cards are real controls, with scripts %s', async (scripts) => {
  const page = await newPage(browser, { scripts, viewport: PHONE });
  await page.goto(`${url}/f/pets/`);
  await expectAccessible(page);
  await radio(page, 'Cat').focus();
  await page.keyboard.press('ArrowDown');
  expect(await radio(page, 'Dog').isChecked()).toBe(true);
  await page.getByRole('img', { name: 'Bone' }).click();
  if (scripts) await page.getByRole('checkbox', { name: 'Ball for Dog', exact: true }).waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await page.getByRole('button', { name: 'Submit' }).click();
  await page.locator('.aw-thanks').waitFor();
  expect(await lastAnswers()).toEqual({ pet: 'dog', toys: ['bone'] });
});

test('pictures load lazily into room that is kept, and a missing one leaves a choice', async () => {
  const page = await newPage(browser, { forcedColors: 'active' });
  const held = Promise.withResolvers<undefined>();
  await page.route(/\.(png|svg)$/, (route) => held.promise.then(() => route.continue()));
  await page.goto(`${url}/ar/f/pets/`, { waitUntil: 'domcontentloaded' });
  await page.locator('.aw:defined').waitFor();
  const boxes = () =>
    page.locator('.aw-card').evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const before = await boxes();
  held.resolve(undefined);
  const images = cardsOf(page).locator('img');
  const states = () =>
    images.evaluateAll((all: HTMLImageElement[]) =>
      all.map((each) => each.complete && [each.loading, each.naturalWidth > 0]),
    );
  await expect.poll(states).toEqual([true, true, true, false].map((isLoaded) => ['lazy', isLoaded]));
  expect(await boxes()).toEqual(before);
  expect(before[0].x).toBeGreaterThan(before[1].x);
  await cardsOf(page).last().click();
  expect(await radio(page, 'Ghost').isChecked()).toBe(true);
  await radio(page, 'قطة').waitFor();
  await expectAccessible(page);
});

test('a ranking’s pictures are in the order of its lists', async () => {
  const page = await newPage(browser);
  await page.goto(`${url}/f/pets/`);
  await page.locator('.aw:defined').waitFor();
  const listed = await page.locator('.aw-place').first().locator('option').allTextContents();
  expect(await page.locator('data.aw-card').allTextContents()).toEqual(listed.slice(1));
});

test('an agent and the API are told each picture’s address, and choose by value', async () => {
  const page = await newPage(browser);
  await page.goto(`${url}/f/pets/`);
  const tools = await agent(page);
  const described = await fetch(`${url}/api/v1/form/`, { headers: { Authorization: 'Bearer pets' } });
  for (const form of [await tools.call('describe_form'), await described.json()]) {
    expect(form.fields[0].options.slice(0, 3).map(({ image }: { image: string }) => image)).toEqual([
      `/x${pathOf(png(1))}`,
      `/x${pathOf(svg(), 'svg')}`,
      '/x/fish.png',
    ]);
    expect(JSON.stringify(form)).not.toContain('pets/cat.png');
  }
  await tools.call('submit_form', { pet: 'fish' });
  expect(await lastAnswers()).toEqual({ pet: 'fish' });
});

test('the summary shows each option’s picture', async () => {
  const page = await (await server.signIn('viewer')).page(browser);
  await fetch(`${url}/api/v1/submit/`, {
    method: 'POST',
    headers: { Authorization: 'Bearer pets' },
    body: new URLSearchParams({ pet: 'cat' }),
  });
  await page.goto('/x/studio/w/default/forms/pets/summary/');
  const image = page.locator('[data-key=pet] img').first();
  await image.scrollIntoViewIfNeeded();
  await expect.poll(() => image.evaluate((each: HTMLImageElement) => each.naturalWidth)).toBe(40);
});

test('a picture is cached for good, and an SVG is sent in a sandbox', async () => {
  const response = await fetch(url + pathOf(svg(), 'svg'));
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'image/svg+xml',
    'cache-control': 'public, max-age=31536000, immutable',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringMatching(/^sandbox; default-src 'none'/),
  });
  const again = await fetch(response.url, { headers: { 'If-None-Match': response.headers.get('etag')! } });
  expect(again.status).toBe(304);
  for (const path of [pathOf(png(5)), pathOf(png(1), 'svg'), pathOf(svg(), 'html')])
    expect(await bytesAt(url + path)).toBe(404);
});

test('a list is neither served nor among the static files', async () => {
  for (const format of ['csv', 'svg'])
    expect(await bytesAt(url + pathOf(Buffer.from(LIST), format))).toBe(404);
  const client = join(site.dir, 'dist/client');
  const texts = readdirSync(client, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  expect(texts.filter((text) => text.includes('1,Zennor'))).toEqual([]);
});

test('the build has the pictures and their headers for a static host', () => {
  expect(site.output).not.toContain('subfolders');
  expect(readdirSync(join(site.dir, 'dist/client/_askwell/pictures')).sort()).toEqual(
    [`${digestOf(png(1))}.png`, `${digestOf(svg())}.svg`].sort(),
  );
  expect(readFileSync(join(site.dir, 'dist/client/_headers'), 'utf8')).toContain(
    '/x/_askwell/pictures/*\n  Content-Security-Policy: sandbox;',
  );
});

test('the adapter’s own server sends published and built pictures, under a base', async () => {
  const stock = await startServer(site, { mode: 'stock' });
  const folder = temporaryDirectory();
  writeFiles(folder, { 'zoo.yaml': pictured('a.png'), 'a.png': png(7) });
  await fetch(`${stock.url}/x/healthz/`);
  expect((await stock.cli(['publish', join(folder, 'zoo.yaml')])).code).toBe(0);
  expect(await bytesAt(`${stock.url}/x${pathOf(png(7))}`)).toEqual(png(7));
  const { headers } = await fetch(`${stock.url}/x${pathOf(svg(), 'svg')}`);
  expect(headers.get('content-security-policy')).toMatch(/^sandbox/);
  expect(headers.get('cache-control')).toContain('immutable');
});

test('astro dev follows a picture that changes, and a save writes an upload beside the definition', async () => {
  const { dir } = await draftSite({
    name: 'pictures-dev',
    files: { 'content/surveys/pets.yaml': pictured('../../art/cat.png'), 'art/cat.png': png(1) },
  });
  const dev = await startStudio({ site: { dir }, mode: 'dev' });
  const pageText = async () => (await fetch(`${dev.url}/f/pets`)).text();
  const untilShown = async (bytes: Buffer) => {
    await expect.poll(pageText, { timeout: 30_000 }).toContain(pathOf(bytes));
    expect(await bytesAt(dev.url + pathOf(bytes))).toEqual(bytes);
  };
  await untilShown(png(1));
  writeFiles(dir, { 'art/cat.png': png(2) });
  await untilShown(png(2));

  const owner = await dev.signIn('owner');
  const editor = '/studio/w/default/forms/pets/edit';
  const { name } = await (await upload(owner, editor, 'Dog.png', png(3))).json();
  const edit = { source: pictured(name), revision: revisionOf(pictured('../../art/cat.png')) };
  expect((await owner.post(editor, edit)).status).toBe(303);
  expect(readFileSync(join(dir, 'content/surveys/pets/dog.png'))).toEqual(png(3));
  await untilShown(png(3));
});
