import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { draftSite } from '../support/site.ts';
import { startStudio, STUDIO_SURVEYS, studioSite, type Studio, type Visitor } from './support.ts';
import { listDrafts } from '../../src/store/drafts.ts';

const ROOT = '/studio/w/default';
const NOTE = `${ROOT}/forms/note/edit`;
const DEPLOYED = STUDIO_SURVEYS['content/surveys/note.yaml'];
const named = (name: string) => DEPLOYED.replace('name: Note', `name: ${name}`);

const parse = async (response: Response | Promise<Response>) => load(await (await response).text());

async function save(visitor: Visitor, path: string, source: string, more = {}) {
  const revision = (await parse(visitor.fetch(path)))('#editor [name=revision]').val() as string;
  return visitor.post(path, { source: source.replaceAll('\n', '\r\n'), revision, intent: 'save', ...more });
}

describe('on a deployed server', () => {
  let studio: Studio;
  let owner: Visitor;
  const drafted = async (server = studio) =>
    (await listDrafts(server.store.db, 'default')).map(({ handle }) => handle);

  beforeAll(async () => {
    studio = await startStudio();
    owner = await studio.signIn('owner');
  });

  test('a save is a draft, which is not live and can be downloaded and discarded', async () => {
    expect((await save(owner, NOTE, named('Drafted'))).status).toBe(303);
    const $ = await parse(owner.fetch(NOTE));
    await expectValidHtml(await (await owner.fetch(NOTE)).text());
    expect($('.draft').text()).toContain('not live yet. Saved by Owner of default');
    expect(await (await fetch(`${studio.url}/f/note`)).text()).not.toContain('Drafted');
    expect(await (await owner.fetch(`${NOTE}/download`)).text()).toBe(named('Drafted'));
    expect((await owner.post(`${NOTE}/discard`, { revision: 'earlier' })).status).toBe(409);
    await owner.post(`${NOTE}/discard`, { revision: $('.draft [name=revision]').val() as string });
    expect(await drafted()).toEqual([]);
  });

  test.each([
    ['faulty', '\nname: </textarea><b>\nfields: [', {}, 400],
    ['moved', `${DEPLOYED}workspace: other\n`, {}, 400],
    ['stale', named('Late'), { revision: 'earlier' }, 409],
  ])('%s text is refused, and stays on the screen', async (_, source, more, status) => {
    const response = await save(owner, NOTE, source, more);
    expect(response.status).toBe(status);
    expect((await parse(response))('textarea').text()).toBe(source);
    expect(await drafted()).toEqual([]);
  });

  test('of two saves at once, one is refused and can then replace the other', async () => {
    const revision = (await parse(owner.fetch(NOTE)))('[name=revision]').val() as string;
    const both = await Promise.all(
      ['A', 'B'].map((name) => owner.post(NOTE, { source: named(name), revision })),
    );
    expect(both.map(({ status }) => status).sort()).toEqual([303, 409]);
    const $ = await parse(owner.post(NOTE, { source: named('C'), revision }));
    const shown = $('[name=shown]').val() as string;
    await owner.post(NOTE, { source: named('C'), revision, shown, intent: 'replace' });
    expect(await (await owner.fetch(`${NOTE}/download`)).text()).toBe(named('C'));
    await save(owner, NOTE, DEPLOYED);
    expect(await drafted()).toEqual([]);
  });

  test.each(['private', 'PRIVATE', 'Note', '../up', 'a/b', '_hidden', '.x'])(
    '%s cannot be a new handle',
    async (handle) => {
      expect((await owner.post(`${ROOT}/new`, { name: 'New', handle })).status).toBe(400);
      const path = `${ROOT}/drafts/${encodeURIComponent(handle)}`;
      const response = await owner.post(path, { source: DEPLOYED });
      expect(response.status).toBe(400);
      expect(await response.text()).not.toContain('Private matters');
      expect((await owner.fetch(`${path}/download`)).status).toBe(404);
      expect(await drafted()).toEqual([]);
    },
  );

  test('Publish saves the text, and leads to the page that publishes it', async () => {
    const $ = await parse(owner.fetch(NOTE));
    expect($('#editor button[value=publish]').text()).toBe('Publish');
    expect($(`#editor a[href="${ROOT}/forms/note/build"]`).length).toBe(1);
    expect((await save(owner, NOTE, 'name: [', { intent: 'publish' })).status).toBe(400);
    const response = await save(owner, NOTE, named('Soon'), { intent: 'publish' });
    expect([response.headers.get('location'), await drafted()]).toEqual([`${NOTE}/publish`, ['note']]);
    await save(owner, NOTE, DEPLOYED);
  });

  test('a viewer reads but cannot save, and visitors get no source', async () => {
    const viewer = await studio.signIn('viewer');
    expect((await parse(viewer.fetch(NOTE)))('textarea[readonly]').text()).toBe(DEPLOYED);
    expect((await viewer.post(NOTE, { source: named('Mine') })).status).toBe(403);
    const files = readdirSync(join((await studioSite()).dir, 'dist'), {
      recursive: true,
      withFileTypes: true,
    })
      .filter((entry) => entry.isFile())
      .filter(({ parentPath, name }) =>
        readFileSync(join(parentPath, name), 'utf8').includes('# One field of each'),
      );
    expect(files.map(({ name }) => name)).toEqual(['askwell-sources.json']);
  });

  test('pull writes drafts, but not over local changes', async () => {
    const dir = temporaryDirectory();
    const pull = (...args: string[]) => studio.cli(['pull', '--dir', dir, ...args]);
    const note = () => readFileSync(join(dir, 'note.yaml'), 'utf8');
    writeFiles(dir, { 'note.yaml': DEPLOYED.replaceAll('\n', '\r\n') });
    for (const name of ['One', 'Two']) {
      await save(owner, NOTE, named(name));
      expect((await pull('note')).code).toBe(0);
      expect(note()).toBe(named(name).replaceAll('\n', '\r\n'));
    }
    await owner.post(`${ROOT}/new`, { name: 'Café visit', extension: '.md' });
    writeFiles(dir, { 'note.yaml': named('Local') });
    expect(await pull()).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
    expect(note()).toBe(named('Local'));
    expect(readFileSync(join(dir, 'café-visit.md'), 'utf8')).toContain('name: Café visit');
    expect((await pull('--force')).code).toBe(0);
    expect(note()).toBe(named('Two'));
  });

  test('a deploy ends the draft that it equals, and another draft says that the file changed', async () => {
    const everything = `${ROOT}/forms/everything/edit`;
    await save(owner, NOTE, named('Shipped'));
    await save(owner, everything, named('Mine'));
    const built = (await studioSite()).dir;
    const dir = temporaryDirectory(join(built, '..'));
    cpSync(join(built, 'dist'), join(dir, 'dist'), { recursive: true });
    const sources = [
      { file: 'note.yaml', text: named('Shipped').replaceAll('\n', '\r\n') },
      { file: 'everything.yaml', text: named('Theirs') },
    ];
    writeFileSync(join(dir, 'dist/server/askwell-sources.json'), JSON.stringify(sources));
    const next = await startStudio({ site: { dir }, databaseUrl: studio.databaseUrl });
    expect(await drafted(next)).not.toContain('note');
    const again = await next.signIn('owner');
    expect((await parse(again.fetch(everything)))('.problem').text()).toMatch(
      /live form has changed[^]*Theirs/,
    );
    await save(again, everything, named('Ours'), { merged: 'on' });
    expect((await parse(again.fetch(everything)))('.problem').length).toBe(0);
  });

  const PAGED = `name: { en: Trip, ar: رحلة }
locales: [en, ar]
pages:
  - fields: [{ key: going, type: boolean, label: { en: Going?, ar: ذاهب؟ } }]
  - when: going
    fields: [{ key: why, type: text, label: { en: Why?, ar: لماذا؟ } }]
`;

  test('in a browser, the checks and the preview follow the text', async () => {
    const browser = await launchBrowser();
    for (const scripts of [true, false]) {
      const page = await owner.page(browser, {
        scripts,
        viewport: scripts ? { width: 1200, height: 900 } : PHONE,
      });
      const refresh = async () => scripts || page.getByRole('button', { name: 'Preview' }).click();
      const frame = page.frameLocator('iframe');
      const source = page.locator('#source');
      await owner.post(`${ROOT}/new`, { name: `Trip ${scripts}` });
      await page.goto(`${ROOT}/drafts/trip-${scripts}`);
      await frame.getByText('How did we do?').waitFor();

      await source.fill(PAGED.replace('type: text', 'type: txet'));
      await refresh();
      await page.getByRole('link', { name: /^Line 6/ }).click();
      if (scripts) {
        const rest = await source.evaluate((area: HTMLTextAreaElement) =>
          area.value.slice(area.selectionStart),
        );
        expect(rest).toMatch(/^txet/);
      }
      await expectAccessible(page);

      await source.fill(PAGED);
      await refresh();
      await frame.getByText('Going?').waitFor();
      await page.locator('#page').selectOption('1');
      await page.getByLabel('Language').selectOption('ar');
      await refresh();
      await frame.locator('html[dir=rtl]').getByText('لماذا؟').waitFor();
      await frame.locator('.aw-actions button').first().click();
      expect(page.frames()[1]!.url()).toBe('about:srcdoc');

      if (scripts) {
        const cookies = await page.context().cookies();
        await page.context().clearCookies();
        await page.locator('#save').click();
        await page.waitForURL(/sign-in/);
        await page.context().addCookies(cookies);
        await page.goto(`${ROOT}/drafts/trip-true`);
        await page.getByText('did not go through').waitFor();
      }
      await page.locator('#save').click();
      await page.getByText('Draft saved.').waitFor();
      expect(await source.inputValue()).toBe(PAGED);
      await page.close();
    }
  });
});

test('under astro dev, a save writes the content file', async () => {
  const written = `\uFEFF# Keep me\n${DEPLOYED}`.replaceAll('\n', '\r\n');
  const site = await draftSite({
    name: 'editor',
    files: { 'content/surveys/note.yaml': written, 'outside.yaml': DEPLOYED },
  });
  const folder = join(site.dir, 'content/surveys');
  const file = join(folder, 'note.yaml');
  symlinkSync(join(site.dir, 'outside.yaml'), join(folder, 'linked.yaml'));
  const studio = await startStudio({ site, mode: 'dev' });
  const owner = await studio.signIn('owner');

  expect((await save(owner, NOTE, `# Keep me\n${named('Edited')}`)).status).toBe(303);
  expect(readFileSync(file, 'utf8')).toBe(written.replace('name: Note', 'name: Edited'));
  await expect
    .poll(async () => (await parse(owner.fetch(NOTE)))('h1').text(), { timeout: 20_000 })
    .toBe('Edited');
  const $ = await parse(owner.fetch(NOTE));

  const asBuilder = async (path: string, fields: object) => {
    const revision = $('[name=revision]').val();
    const body = JSON.stringify({ person: owner.id, file: 'note.yaml', revision, ...fields });
    const headers = { 'Content-Type': 'application/json' };
    return (await owner.fetch(NOTE + path, { method: 'POST', headers, body })).json();
  };
  const { preview } = await asBuilder('/preview/check', { text: named('Seen'), preview: { known: [] } });
  expect([preview.html, preview.bundle.script]).toEqual([
    expect.stringContaining('Seen'),
    expect.stringContaining(preview.tag),
  ]);
  expect((await owner.fetch(`${NOTE}/preview`)).headers.get('content-security-policy')).toMatch(/^sandbox /);
  const { revision } = await asBuilder('/sync', { text: named('Typed') });
  expect(readFileSync(file, 'utf8')).toContain('Edited');
  await asBuilder('/sync', { revision, discard: true });

  writeFileSync(file, named('By hand'));
  const stale = await owner.post(NOTE, {
    source: named('Late'),
    revision: $('[name=revision]').val() as string,
  });
  expect(stale.status).toBe(409);
  expect(readFileSync(file, 'utf8')).toBe(named('By hand'));

  expect((await save(owner, `${ROOT}/forms/linked/edit`, named('Out'))).status).toBe(403);
  expect(readFileSync(join(site.dir, 'outside.yaml'), 'utf8')).toBe(DEPLOYED);

  expect((await owner.post(`${ROOT}/new`, { name: 'Fresh', extension: '.json' })).status).toBe(303);
  expect(readdirSync(folder).sort()).toEqual(['fresh.json', 'linked.yaml', 'note.yaml']);
  expect(await listDrafts(studio.store.db)).toEqual([]);
});
