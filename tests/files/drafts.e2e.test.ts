/** A draft's files: the builder's control, and all else that handles a draft. */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { clearUnusedFiles } from '../../src/editing/files/clear.ts';
import { revisionOf } from '../../src/editing/text.ts';
import { createToken } from '../../src/store/accounts/tokens.ts';
import { readContent } from '../../src/store/referred/contents.ts';
import { digestOf } from '../../src/syntax/referred-files.ts';
import { connectWithToken } from '../agents/official-client.ts';
import { button, newDraft, openBuilder, selectQuestion } from '../builder/support.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { bytesAt, GREEN, pathOf, pictured, png, svg, upload } from './support.ts';

const studio = await startStudio();
const { db } = studio.store;
const owner = await studio.signIn('owner');
const browser = await launchBrowser();

const DAY_MS = 24 * 60 * 60 * 1000;
const PLAIN =
  'name: Pets\nfields:\n  - key: pet\n    type: select\n    label: Pet\n    options: [Cat, Option 2]\n';

async function choose(page: Page, label: string, files: Record<string, Buffer>) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, label).click();
  await (
    await chooser
  ).setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: '' })));
}

/** A draft whose one option has this picture. */
async function draftWith(bytes: Buffer) {
  const draft = await newDraft(studio, PLAIN);
  const { name } = await (await upload(owner, draft.editorUrl, 'cat.png', bytes)).json();
  const text = pictured(name);
  expect((await owner.post(draft.editorUrl, { source: text, revision: revisionOf(PLAIN) })).status).toBe(303);
  return { ...draft, name: name as string, text };
}

test('pictures are added, previewed, replaced, brought back with Undo, and published', async () => {
  const { url, handle, saved } = await newDraft(studio, PLAIN);
  const page = await openBuilder(owner, browser, url);
  await selectQuestion(page, 'Pet');
  await choose(page, 'Add pictures', {
    'cat.png': png(1),
    'notes.png': Buffer.from('notes'),
    'red-panda.svg': svg(),
  });
  await page.getByRole('alert').getByText('notes.png is not a PNG, JPEG').waitFor();
  await expect.poll(saved).toMatch(/Cat.*image: draft-\d+\/cat.png.*Red panda.*red-panda.svg/s);
  expect(await saved()).not.toContain('Option 2');

  await button(page, 'Preview').click();
  const previewed = page.frameLocator('iframe').last().getByRole('img', { name: 'Cat' });
  const width = () => previewed.evaluate((image: HTMLImageElement) => image.naturalWidth).catch(() => 0);
  await expect.poll(width).toBe(40);
  expect(await bytesAt(studio.url + pathOf(png(1)))).toBe(404);

  await button(page, 'Picture of Cat').click();
  await expectAccessible(page);
  await choose(page, 'Replace the picture', { 'cat.png': png(2, 50, 30) });
  await expect.poll(saved).toContain(`${handle}/cat-2.png`);
  await expect.poll(width).toBe(50);
  await button(page, 'Remove the picture').click();
  await expect.poll(saved).not.toContain('cat-2.png');
  await button(page, 'Done').click();
  for (let turn = 0; turn < 2; turn++) await button(page, 'Undo').click();
  await expect.poll(width).toBe(40);

  await page.getByRole('link', { name: 'Publish' }).or(button(page, 'Publish')).click();
  await page.waitForURL(/publish$/);
  await page.getByRole('button', { name: /^Publish/ }).click();
  await expect.poll(() => bytesAt(studio.url + pathOf(png(1)))).toEqual(png(1));
  expect(await bytesAt(studio.url + pathOf(png(2, 50, 30)))).toBe(404);
});

test('a slow upload shows its progress and can be cancelled, and a failed one says why', async () => {
  const { url, saved } = await newDraft(studio, PLAIN);
  const page = await openBuilder(owner, browser, url);
  await selectQuestion(page, 'Pet');
  await page.route('**/files', () => undefined);
  await choose(page, 'Add pictures', { 'cat.png': png(3) });
  await page.getByRole('progressbar', { name: 'cat.png' }).waitFor();
  await button(page, 'Cancel').click();
  await page.getByRole('progressbar').waitFor({ state: 'detached' });

  await page.route('**/files', (route) => route.abort());
  await choose(page, 'Add pictures', { 'cat.png': png(3), 'huge.png': Buffer.alloc(10_500_000) });
  await page.getByText(/cannot be reached.*huge.png is too large, at 10.5 MB/).waitFor();
  expect(await saved()).toBe(PLAIN);
});

test('an upload gets a plain name of its own, and its true extension', async () => {
  const { editorUrl, handle } = await newDraft(studio, PLAIN);
  const send = async (name: string, bytes: Buffer) => (await upload(owner, editorUrl, name, bytes)).json();
  expect(await send('../My Café (1).PNG', GREEN.jpg)).toEqual({ name: `${handle}/my-café-1.jpg` });
  const names = await Promise.all([10, 10, 11].map(async (shade) => (await send('a.png', png(shade))).name));
  expect([names[0] === names[1], new Set(names).size]).toEqual([true, 2]);
  expect((await send('a.svg', svg('<script/>'))).error).toMatch(/^a.svg could run script/);
  expect((await send('a.png', Buffer.alloc(26_000_000))).error).toBe(
    'a.png is too large. Keep a picture to 10 MB.',
  );
});

test('a list is uploaded in the same way, and comes back only as a download', async () => {
  const { editorUrl, handle } = await newDraft(studio, PLAIN);
  const send = async (name: string) =>
    (await upload(owner, editorUrl, name, Buffer.from('code\n007\n'), 'list')).json();
  expect((await send('towns.xlsx')).error).toMatch(
    /^towns.xlsx is not a list. Use a file whose name ends in .csv/,
  );
  expect(await send('Towns.CSV')).toEqual({ name: `${handle}/towns.csv` });
  const response = await owner.fetch(`${editorUrl}/files?name=${handle}/towns.csv`);
  expect(response.headers.get('content-disposition')).toMatch(/^attachment; filename="towns.csv"/);
  expect(await response.text()).toBe('code\n007\n');
});

test('a draft’s files are for its own workspace and form, and only owners upload', async () => {
  const { editorUrl, name, text } = await draftWith(png(20));
  const address = `${editorUrl}/files?name=${name}`;
  const [viewer, stranger] = [await studio.signIn('viewer'), await studio.signIn('owner', 'acme')];
  expect((await viewer.fetch(address)).headers.get('content-security-policy')).toMatch(/^sandbox/);
  expect((await upload(viewer, editorUrl, 'a.png', png(21))).status).toBe(403);
  expect((await upload(stranger, editorUrl, 'a.png', png(21))).status).toBe(404);
  expect((await stranger.fetch(address)).status).toBe(404);
  expect((await stranger.fetch(address.replace('/default/', '/acme/'))).status).toBe(404);

  const other = await newDraft(studio, PLAIN);
  const check = async (editor: string, source: string) =>
    (await owner.post(`${editor}/check`, { source })).json();
  expect((await check(other.editorUrl, text)).diagnostics).toContain('is not there');
  expect((await check(other.editorUrl, pictured(pathOf(png(20))))).preview).not.toContain('pass=');
  const [passed] = /\/_askwell\/pictures\/[^" >]+/.exec((await check(editorUrl, text)).preview)!;
  expect(await bytesAt(studio.url + passed)).toEqual(png(20));
  await draftWith(png(22));
  expect(await bytesAt(studio.url + passed.replace(digestOf(png(20)), digestOf(png(22))))).toBe(404);
});

test('a copy, a new address, a download, a pull and an agent’s edit all keep the files', async () => {
  const { handle, name, text, editorUrl } = await draftWith(png(30));
  await owner.post('/studio/w/default/new', { from: handle, handle: 'copied' });
  await owner.post('/studio/w/default/drafts/copied/address', { handle: 'renamed' });
  await owner.post(`${editorUrl}/discard`, { revision: revisionOf(text) });
  await clearUnusedFiles(db, Date.now() + 30 * DAY_MS);

  const zip = await (await owner.fetch('/studio/w/default/drafts/renamed/download')).bytes();
  const entries = unzipSync(zip);
  expect(Object.keys(entries)).toEqual(['renamed.yaml', name]);
  expect(Buffer.from(entries[name]!)).toEqual(png(30));

  const folder = temporaryDirectory();
  expect((await studio.cli(['pull', 'renamed', '--dir', folder])).code).toBe(0);
  expect(readFileSync(join(folder, name))).toEqual(png(30));

  const agent = await connectWithToken(
    `${studio.url}/mcp`,
    await createToken(db, 'default', 'Writer', { drafts: true }),
  );
  const revision = revisionOf(Buffer.from(entries['renamed.yaml']!).toString());
  expect(await agent.call('check_form', { form: 'renamed', source: text })).toMatchObject({ valid: true });
  expect(await agent.call('check_form', { source: text })).toMatchObject({ valid: false });
  expect(await agent.call('save_draft', { form: 'renamed', source: text, revision })).toMatchObject({
    success: true,
  });
});

test('an import’s files go beside --out, or with the Studio’s draft', async () => {
  const choices = [{ value: 'cat', imageLink: `data:image/png;base64,${png(35).toString('base64')}` }];
  const survey = JSON.stringify({ title: 'Zoo', elements: [{ type: 'imagepicker', name: 'pet', choices }] });
  const folder = temporaryDirectory();
  writeFiles(folder, { 'zoo.json': survey });
  const out = join(folder, 'forms/zoo.yaml');
  const run = (...flags: string[]) => studio.cli(['import', join(folder, 'zoo.json'), ...flags]);
  expect((await run('--out', out)).output).toContain('Wrote 1 file beside');
  const name = /image: ([^\s,}]+)/.exec(readFileSync(out, 'utf8'))![1]!;
  expect(readFileSync(join(folder, 'forms', name))).toEqual(png(35));
  writeFiles(folder, { [`forms/${name}`]: png(36) });
  rmSync(out);
  expect(await run('--out', out)).toMatchObject({
    code: 1,
    output: expect.stringContaining('exists, and differs'),
  });

  const body = new FormData();
  body.set('file', new File([survey], 'zoo.json'));
  expect((await owner.fetch('/studio/w/default/new/import', { method: 'POST', body })).status).toBe(303);
  const stored = await owner.fetch(`/studio/w/default/drafts/zoo/files?name=${name}`);
  expect(Buffer.from(await stored.arrayBuffer())).toEqual(png(35));
});

test('a file that the draft no longer names lasts a week, and a discarded form’s go with it', async () => {
  const has = async (shade: number) => !!(await readContent(db, digestOf(png(shade))));
  const { editorUrl, text } = await draftWith(png(40));
  await upload(owner, editorUrl, 'unused.png', png(41));
  await clearUnusedFiles(db, Date.now() + 6 * DAY_MS);
  expect([await has(40), await has(41)]).toEqual([true, true]);
  await clearUnusedFiles(db, Date.now() + 8 * DAY_MS);
  expect([await has(40), await has(41)]).toEqual([true, false]);
  await owner.post(`${editorUrl}/discard`, { revision: revisionOf(text) });
  await clearUnusedFiles(db, Date.now() + DAY_MS / 2);
  expect(await has(40)).toBe(false);
});
