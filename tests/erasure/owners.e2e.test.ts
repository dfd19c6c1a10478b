import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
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
    await page.getByText('erased entry 1 of “Guests”').waitFor();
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

/** The person has a submission, is another's second guest, and is in the second note on a third. */
async function namedThrice(name: string) {
  const own = await studio.submit('everything', { name, email: 'own@example.org' });
  const host = await hostOf('Stays', name);
  const noted = await studio.submit('everything', { name: 'Neighbour' });
  for (const note of ['Paid', `Sits with ${name}`])
    await owner.post(`${W}/forms/everything/submissions/${noted}/notes`, { note });
  return { own, host, noted };
}

test.each([true, false])(
  'erasing all the hits spares those who only mention the person, with scripts %s',
  async (scripts) => {
    const { own, host, noted } = await namedThrice('Sought Person');
    const page = await owner.page(browser, { viewport: PHONE, javaScriptEnabled: scripts });
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const texts = (selector: string) => page.locator(selector).allInnerTexts();
    await page.goto(`${W}/find?search=sought+person`);
    expect(await texts('.whose')).toEqual(['Neighbour', 'Host', 'Sought Person · own@example.org']);
    expect(await texts('.caution')).toEqual([
      'This may be someone else’s: the match is in note 2.',
      'This may be someone else’s: the match is in entry 2 of “Guests”.',
    ]);
    if (scripts) await expectAccessible(page);
    for (const box of await page.locator('[name=id]').all()) await box.check();
    await press('Erase selected…');
    await page.getByText('Left out: 2 submissions').waitFor();
    expect(await texts('.left-out .whose')).toEqual(['Neighbour', 'Host']);
    if (scripts) await expectAccessible(page);
    await expectValidHtml(await textAt(page.url()));
    await page.getByRole('link', { name: 'Erase these whole too' }).click();
    await page.getByRole('button', { name: 'Erase 3 submissions' }).waitFor();
    expect(await texts('.caution')).toHaveLength(2);
    await page.goBack();
    await press('Erase 1 submission');
    await page.getByText('2 matches in 1 form').waitFor();

    for (const [part, left] of [
      ['2', '1 match in 1 form'],
      ['guests[1]', 'Nothing matches'],
    ] as const) {
      await page.getByRole('link', { name: 'Erase a part' }).first().click();
      expect(await page.locator('.erasable :checked').getAttribute('value')).toBe(part);
      await press('Review what goes');
      await press('Erase');
      await page.getByText(left).waitFor();
    }
    expect(await answersOf(own)).toBeUndefined();
    expect(await answersOf(host)).toMatchObject({ name: 'Host', guests: [{ guest: 'Stays' }] });
    expect(await textAt(`${W}/forms/everything/submissions/${noted}`)).toContain('Paid');
    expect(await textAt(`${W}/erasures`)).toContain('erased entry 2 of “Guests”');
  },
);

test('the pipe keeps those who only mention the person, and its advice erases the mentions', async () => {
  const { own, host, noted } = await namedThrice('Mentioned');
  const shell = (script: string) => run('sh', ['-c', script, process.execPath, CLI], context());
  const pipe = '"$0" "$1" find mentioned | "$0" "$1" erase -';
  const dry = await shell(`${pipe} --dry-run`);
  expect(dry.stdout).toContain(`Would keep the submission ${host} of everything ("Host", 20`);
  expect(dry.stdout).toContain(`Would erase the submission ${own} of everything ("Mentioned · own@`);
  const cut = await shell('"$0" "$1" find mentioned | cut -c1-80 | "$0" "$1" erase -');
  expect(cut).toMatchObject({ code: 1, stdout: '' });

  const { code, stdout } = await shell(pipe);
  expect([code, await answersOf(own)]).toEqual([1, undefined]);
  expect(stdout).not.toContain('Mentioned');
  for (const [, args] of stdout.matchAll(/only that: npx askwell (.*)/g))
    expect((await shell(`"$0" "$1" ${args}`)).code).toBe(0);
  expect(holding('Mentioned')).toEqual([]);
  expect(await answersOf(host)).toMatchObject({ guests: [{ guest: 'Stays' }] });
  expect(await answersOf(noted)).toMatchObject({ name: 'Neighbour' });
});

test('during a long compaction a submission waits, and /healthz gives 503 meanwhile', async () => {
  const health = async () => (await fetch(`${studio.url}/healthz`)).status;
  using compactor = connectBeside(studio.databaseUrl);
  compactor.exec(`insert into compactions values ('long', '2999-01-01'); begin immediate`);
  expect(await health()).toBe(200);
  const sent = hostOf('Patient');
  await expect.poll(health, { timeout: 20_000 }).toBe(503);
  // Past the five seconds for which a write otherwise waits.
  await sleep(3000);
  compactor.exec('delete from compactions; commit');
  expect(await answersOf(await sent)).toMatchObject({ guests: [{ guest: 'Patient' }] });
  expect(await health()).toBe(200);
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
  expect((await askwell('erase', ids[0]!, '--dry-run')).stdout).toMatch(
    `Would erase the submission ${ids[0]} of note (no name given, 20`,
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
