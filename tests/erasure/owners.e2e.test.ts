import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { setRole } from '../../src/accounts/members.ts';
import { copyToPostgres } from '../../src/store/postgres/copy.ts';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { COMPACTS_UP_TO_MB } from '../../src/store/sqlite/wipe.ts';
import { postgresUrl } from '../store/fixtures.ts';
import { startStudio, studioSite } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { run } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { connectBeside } from '../support/stored.ts';
import { filesHolding } from './support.ts';

const site = await studioSite();
const studio = await startStudio({ site });
const browser = await launchBrowser();
const owner = await studio.signIn('owner');
const W = '/studio/w/default';
const path = sqlitePath(studio.databaseUrl)!;

const holding = (text: string) => filesHolding(dirname(path), text);
const answersOf = async (id: string) => (await studio.store.getSubmission(id))?.answers;
const textAt = async (address: string, who = owner) => (await who.fetch(address)).text();
const context = (url = studio.databaseUrl) => ({ cwd: site.dir, env: { ASKWELL_DATABASE_URL: url } });
const askwell = (...args: string[]) => run(process.execPath, [CLI, ...args], context());
const hostOf = (...names: string[]) =>
  studio.submit('everything', { name: 'Host', guests: names.map((guest) => ({ guest })) });

test.each([true, false])(
  'an owner erases a guest, and Back cannot take the next, with scripts %s',
  async (scripts) => {
    const id = await hostOf('Needle <b>', 'Stays');
    const page = await owner.page(browser, { viewport: PHONE, javaScriptEnabled: scripts });
    const check = async () => scripts && (await expectAccessible(page));
    await page.goto(`${W}/forms/everything/submissions/${id}`);
    await page.getByRole('link', { name: 'Erase a part' }).click();
    await page.getByRole('button', { name: 'Review what goes' }).click();
    await page.getByText('Choose at least one thing').first().waitFor();
    await page.locator('[name=answer][value="guests[0]"]').check();
    await check();
    await page.getByRole('button', { name: 'Review what goes' }).click();
    await page.getByText('3 becomes 2').waitFor();
    expect(await page.locator('.going').innerText()).toContain('Needle <b>');
    await check();
    const asking = page.url();
    await expectValidHtml(await textAt(asking));
    expect(holding('Needle')).not.toEqual([]);

    await page.getByRole('button', { name: 'Erase', exact: true }).dblclick();
    await page.getByText('erased the entry guests[0]').waitFor();
    expect(holding('Needle')).toEqual([]);
    await page.goto(asking);
    await page.getByText('has changed since').first().waitFor();
    expect(await answersOf(id)).toEqual({ name: 'Host', guests: [{ guest: 'Stays' }], party: 2 });
  },
);

test('a photo that was replaced on a failing line goes when its submission is erased from the hits', async () => {
  const page = await owner.page(browser);
  await page.route(/\/upload\?.*&id=/, (route) => route.abort());
  await page.goto('/f/everything');
  await page.getByLabel('Your name').fill('Photographer');
  for (const name of ['firstphoto', 'secondphoto']) {
    const uploaded = page.waitForResponse((response) => response.url().includes(name));
    await page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(name) });
    await uploaded;
  }
  const submitted = page.waitForResponse((response) => response.url().includes('/page?'));
  await page.getByRole('button', { name: 'Submit' }).click();
  expect((await submitted).status()).toBe(201);
  expect(holding('firstphoto').filter((file) => !file.startsWith('askwell.db'))).toHaveLength(1);

  await page.goto(`${W}/find?search=photographer`);
  await page.getByLabel('Select submission 1').check();
  await page.getByRole('button', { name: 'Erase selected' }).click();
  await page.getByRole('button', { name: 'Erase 1 submission' }).waitFor();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Erase 1 submission' }).click();
  await page.getByText('Erased 1 submission.').waitFor();
  expect(['firstphoto', 'secondphoto', 'Photographer'].flatMap(holding)).toEqual([]);
});

test('the inbox’s delete is an erasure, and the log keeps to a member’s forms', async () => {
  const [id, kept] = [await studio.submit('note', { note: 'Inboxed' }), await studio.submit('note', {})];
  await owner.post(`${W}/forms/note/delete`, { id, confirmed: 'yes' });
  expect(holding('Inboxed')).toEqual([]);
  const page = await owner.page(browser, { viewport: PHONE });
  await page.goto(`${W}/erasures`);
  expect(await page.locator('.erasures li').first().innerText()).toMatch(
    `${owner.name} erased a submission in Note`,
  );
  await expectAccessible(page);

  const member = await studio.signIn('viewer');
  expect((await member.fetch(`${W}/erasures`)).status).toBe(403);
  await setRole(studio.store.db, 'default', member.id, 'owner', ['everything']);
  const own = await hostOf('Guest');
  await member.post(`${W}/erase`, { id: `${own} ${kept}`, confirmed: 'yes' });
  const seen = await textAt(`${W}/erasures`, member);
  expect([seen.includes(own), seen.includes(id)]).toEqual([true, false]);
  const stranger = await studio.signIn('owner', 'other');
  await stranger.post('/studio/w/other/erase', { id: kept, confirmed: 'yes' });
  expect(await textAt('/studio/w/other/erasures', stranger)).toContain('Nothing has been erased');
  expect(await answersOf(kept)).toBeDefined();
});

test('the command erases what `find` prints, in every workspace, beside a running server', async () => {
  const ids = [
    await studio.submit('note', { note: 'Piped' }),
    await studio.submit('private', { name: 'Piped' }),
  ];
  expect((await askwell('erase', ids[0]!, '--dry-run')).stdout).toBe(
    `Would erase the submission ${ids[0]} of note.\n`,
  );
  const pipe = ['-c', '"$0" "$1" find piped | "$0" "$1" erase -', process.execPath, CLI];
  const piped = await run('sh', pipe, context());
  expect(piped).toMatchObject({ code: 0, stderr: '' });
  expect(piped.stdout.match(/^Erased the submission/gm)).toHaveLength(2);
  expect(holding('Piped')).toEqual([]);

  expect(await askwell('erase', 'mistyped', ids[0]!)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('was already erased'),
    stderr: expect.stringContaining('has the id "mistyped"'),
  });
  const { stdout } = await askwell('erasures', '--workspace', 'other');
  expect(JSON.parse(stdout)).toMatchObject({ form: 'private', kind: 'submission', id: ids[1] });
});

test('the command erases parts, and the same command again does not take the next guest', async () => {
  const id = await hostOf('Commanded', 'Next');
  const args = ['erase', id, '--answer', 'guests[0]', '--answer', 'name'];
  expect((await askwell(...args)).code).toBe(0);
  expect(holding('Commanded')).toEqual([]);
  expect(await askwell(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining('--revision 3') });
  expect(await answersOf(id)).toEqual({ guests: [{ guest: 'Next' }], party: 2 });
  expect((await askwell(...args, '--revision', '3')).code).toBe(0);
  expect(await answersOf(id)).toEqual({ party: 1 });
});

test('a compacted store moves to PostgreSQL with its log, and the command works there', async () => {
  const id = await hostOf('Moved');
  expect((await askwell('erase', await hostOf())).code).toBe(0);
  const url = await postgresUrl();
  await copyToPostgres(path, url);
  const there = (...args: string[]) => run(process.execPath, [CLI, ...args], context(url));
  expect((await there('erasures')).stdout).toBe((await askwell('erasures')).stdout);
  expect(await there('erase', id, '--compact')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Erased the submission.*\n.*PostgreSQL keeps deleted rows/),
  });
});

test('a large store says that copies may remain, until its owner compacts it', async () => {
  {
    using beside = connectBeside(studio.databaseUrl);
    beside.exec(`create table ballast as select zeroblob(${COMPACTS_UP_TO_MB * 1e6}) as bytes`);
  }
  const advice = 'askwell erase --compact';
  expect(await askwell('erase', await hostOf())).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(advice),
  });
  expect(await textAt(`${W}/erasures`)).toContain(advice);
  expect(await askwell('erase', '--compact')).toMatchObject({
    code: 0,
    output: 'The database is compacted.\n',
  });
  expect(await textAt(`${W}/erasures`)).not.toContain(advice);
  await hostOf('Afterwards');
});
