import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startReceiver, until } from '../delivery/support.ts';
import { publishText } from '../publishing/support.ts';
import { startStudio, studioSite } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startPostgres } from '../support/postgres.ts';
import { run } from '../support/process.ts';
import { CLI } from '../support/server.ts';

const env = { ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true' };
const site = await studioSite();
const browser = await launchBrowser();
const postgres = await startPostgres();
const W = '/studio/w/default';

const stores = [
  { name: 'SQLite', databaseUrl: undefined, javaScriptEnabled: true },
  { name: 'PostgreSQL', databaseUrl: await postgres.createDatabase(), javaScriptEnabled: false },
];

describe.each(stores)(
  '$name, with scripts $javaScriptEnabled',
  async ({ databaseUrl, javaScriptEnabled }) => {
    const studio = await startStudio({ site, env, databaseUrl });
    const owner = await studio.signIn('owner');
    const newPage = () => owner.page(browser, { viewport: PHONE, javaScriptEnabled });
    const askwell = (...args: string[]) =>
      run(process.execPath, [CLI, ...args], {
        cwd: site.dir,
        env: { ...env, ASKWELL_DATABASE_URL: studio.databaseUrl },
      });

    const own = await studio.submit('everything', {
      name: 'Sámple Pérson',
      role: 'staff',
      comment: 'It didn’t <b>work</b>.',
    });
    const host = await studio.submit('everything', {
      name: 'Host',
      guests: [{ guest: 'Other' }, { guest: 'Sample Person' }],
    });
    const spam = await studio.submit('note', { note: 'From SAMPLE PERSON' });
    const foreign = await studio.submit('private', { name: 'Sample Person' });
    await owner.post(`${W}/forms/note/submissions/${spam}/status`, { status: 'spam' });
    await owner.post(`${W}/forms/everything/submissions/${host}/notes`, { note: 'Rang about the 茶会' });

    test('the inbox finds labels, phrases and notes, and marks them as they were written', async () => {
      const page = await newPage();
      for (const [search, label, marks] of [
        ['sample person sTAFF', 'Role', ['Sámple', 'Pérson', 'staff']],
        ['member of staff', 'Role', ['Member', 'of', 'staff']],
        ["“didn't <b>work”", 'Comment', ['didn’t <b>work']],
        ['茶', 'Note', ['茶']],
      ] as const) {
        await page.goto(`${W}/forms/everything?${new URLSearchParams({ search }).toString()}`);
        expect(await page.locator('.submissions > li').count()).toBe(1);
        expect(await page.locator('.found dt').last().innerText()).toBe(label);
        expect(await page.locator('.found mark').allInnerTexts()).toEqual(marks);
      }
      if (javaScriptEnabled) await expectAccessible(page);
    });

    test('the command searches every workspace, or one', async () => {
      const lines = async (...args: string[]) =>
        (await askwell('find', ...args)).stdout
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line));
      expect(await lines('sample', 'person')).toMatchObject([
        { form: 'everything', id: host, fields: ['guests.guest'] },
        { form: 'everything', id: own, fields: ['name'] },
        { form: 'note', id: spam, fields: ['note'], status: 'spam' },
        { form: 'private', id: foreign, workspace: 'other' },
      ]);
      expect(await lines('"sample person"', '--workspace', 'other')).toMatchObject([{ id: foreign }]);
      expect(await askwell('find', 'nobody')).toMatchObject({ stdout: '', stderr: 'Nothing matches.\n' });
      expect(await askwell('find', 'a', '--workspace', 'othre')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('default, other'),
      });
    });

    test('the tools say why, and keep to their workspace', async () => {
      const client = new Client({ name: 'test', version: '1' });
      const requestInit = { headers: { Authorization: `Bearer ${await studio.token()}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', studio.url), { requestInit }));
      onTestFinished(() => client.close());
      const call = async (name: string, args: Record<string, unknown>): Promise<any> =>
        (await client.callTool({ name, arguments: args })).structuredContent;

      expect(
        (await call('list_submissions', { form: 'everything', search: 'member' })).submissions,
      ).toMatchObject([
        { id: own, matched: [{ in: 'answer', field: 'role', label: 'Role', excerpt: 'Member of staff' }] },
      ]);
      const first = await call('find_submissions', { search: 'sample person', limit: 2 });
      const rest = await call('find_submissions', { search: 'sample person', cursor: first.next_cursor });
      expect([...first.hits, ...rest.hits].map(({ id }) => id)).toEqual([host, own, spam]);
      expect(rest.next_cursor).toBeUndefined();
      expect(await call('find_submissions', { search: ' ' })).toMatchObject({ success: false });
    });

    test('an owner finds a person from the forms page, and erases them; a viewer only looks', async () => {
      const seen = await (
        await (await studio.signIn('viewer')).fetch(`${W}/find?search=sample+person`)
      ).text();
      expect(seen).toContain('3 matches in 2 forms');
      expect(seen).not.toMatch(/Erase|Private matters/);

      const page = await newPage();
      await page.goto(W);
      await page.getByLabel('Find a person in all forms').fill('sample person');
      await page.keyboard.press('Enter');
      await page.getByText('3 matches in 2 forms').waitFor();
      expect(await page.locator('.findings h2').allInnerTexts()).toEqual(['Everything', 'Note']);
      expect(await page.getByRole('link', { name: /^Submission 1/ }).getAttribute('href')).toContain(host);
      if (javaScriptEnabled) await expectAccessible(page);
      await expectValidHtml(await (await owner.fetch(page.url())).text());

      await page.getByLabel('Select submission 2').check();
      await page.getByLabel('Select submission 3').check();
      await page.getByRole('button', { name: 'Erase selected' }).click();
      await page.getByRole('button', { name: 'Erase 2 submissions' }).click();
      await page.getByText('1 match in 1 form').waitFor();
      await page.getByRole('link', { name: 'Erase a part' }).click();
      await page.getByRole('button', { name: 'Review what goes' }).click();
      await page.getByRole('button', { name: 'Erase', exact: true }).click();
      await page.getByText('Nothing matches').waitFor();
      expect((await studio.store.getSubmission(host))!.answers).toMatchObject({
        name: 'Host',
        guests: [{ guest: 'Other' }],
      });
    });

    test('many hits come a page at a time', async () => {
      await Promise.all(Array.from({ length: 51 }, () => studio.submit('note', { note: 'Frequent' })));
      const page = await newPage();
      await page.goto(`${W}/find?search=frequent`);
      await page.getByText('50 matches in 1 form on this page, and more on the next').waitFor();
      await page.getByLabel('Select submission 1', { exact: true }).check();
      const button = await page.getByRole('button', { name: 'Erase selected' }).boundingBox();
      expect(button!.y + button!.height).toBeLessThanOrEqual(PHONE.height);
      await page.getByRole('link', { name: 'Next' }).click();
      await page.getByText('1 match in 1 form on this page.').waitFor();
    });

    test('the command gives a destination a condition, and publishing warns when it no longer fits', async () => {
      const receiver = await startReceiver();
      const source = (key: string) => `name: Pulse\nfields: [{ key: ${key}, type: nps, label: Score }]`;
      await publishText(studio, 'pulse.yaml', source('score'));
      expect(await askwell('webhook', 'add', 'pulse', receiver.url, '--where', 'scor < 3')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('`score`'),
      });
      await askwell('webhook', 'add', 'pulse', receiver.url, '--where', 'score < 3');
      const list = () => askwell('webhook', 'list', 'pulse');
      const [id, ...rest] = (await list()).stdout.trim().split('\t');
      expect(rest).toEqual(['webhook', 'active', receiver.url, 'score < 3']);

      expect((await publishText(studio, 'pulse.yaml', source('rating'))).stderr).toContain(
        'does not fit this version',
      );
      expect((await list()).stderr).toContain('gets every submission');
      await until(async () =>
        expect(await (await owner.fetch(`${W}/forms/pulse/delivery`)).text()).toContain('until you mend'),
      );
      await askwell('webhook', 'set', 'pulse', id!, '--where', 'rating < 3');
      expect(await list()).toMatchObject({ stdout: expect.stringContaining('\trating < 3\n'), stderr: '' });
    });

    test('an owner makes a condition from menus', async () => {
      const receiver = await startReceiver();
      const page = await newPage();
      const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
      await page.goto(`${W}/forms/everything/delivery`);
      await page.getByLabel('Address').fill(receiver.url);
      await page.getByLabel('Only when').fill('scor <= 6');
      await press('Add the destination');
      await page.getByText('The condition has a mistake').first().waitFor();
      expect(await page.getByLabel('Address').inputValue()).toBe(receiver.url);
      await page.getByLabel('Only when').fill('answered(comment)');
      await press('Add the destination');

      await page.getByRole('link', { name: `Condition of ${receiver.url}` }).click();
      expect(await page.locator('.condition .muted').innerText()).not.toContain('search');
      await page.getByLabel('Question').selectOption('score');
      if (!javaScriptEnabled) await press('Add');
      await page.getByLabel('Comparison').selectOption({ label: 'is a detractor (0–6)' });
      if (javaScriptEnabled) await expectAccessible(page);
      await press('Save');
      await page
        .getByText('Only when “Comment” is answered and “Would you recommend us?” is a detractor (0–6)')
        .last()
        .waitFor();

      await studio.submit('everything', { score: 9, comment: 'Fine' });
      const low = await studio.submit('everything', { score: 3, comment: 'Poor' });
      await until(() => expect(receiver.requests).toHaveLength(1));
      expect(JSON.parse(receiver.requests[0]!.body).data.id).toBe(low);
    });
  },
);
