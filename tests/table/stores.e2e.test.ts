import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { load } from 'cheerio';
import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startJob } from '../../src/results/bulk/jobs.ts';
import { selectMatching } from '../../src/results/bulk/selection.ts';
import { countsByStatus } from '../../src/store/submissions/counts.ts';
import { horizonOf } from '../../src/store/submissions/horizon.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startPostgres } from '../support/postgres.ts';

const FORMS = '/studio/w/default/forms';

async function serve(name: string, databaseUrl?: string) {
  const studio = await startStudio({ databaseUrl });
  const notes = (length: number, word: string) =>
    Promise.all(Array.from({ length }, (_, n) => studio.submit('note', { note: `${word} ${n}` })));
  return { name, studio, notes, owner: await studio.signIn('owner') };
}

const browser = await launchBrowser();
const servers = [
  await serve('SQLite'),
  await serve('PostgreSQL', await (await startPostgres()).createDatabase()),
];

const click = (page: Page, role: 'link' | 'button', name: string) =>
  page.getByRole(role, { name, exact: true }).click();

async function inspect(page: Page) {
  await expectAccessible(page);
  await expectValidHtml(await page.content());
}

describe.each(servers)('$name', ({ studio, owner, notes }) => {
  test('all that match are marked and deleted, and none that came later', async () => {
    const ids = await notes(60, 'bulk');
    const page = await owner.page(browser);
    await page.goto(`${FORMS}/note?search=bulk&view=table&sort=note`);
    const [late] = await notes(1, 'bulk');
    await page.getByLabel('Select all 60 that match').check();
    await page.getByText('Selected all 60 that match').waitFor();
    await page.getByLabel('Mark selected as').selectOption('Spam');
    await page.getByRole('button', { name: 'Mark', exact: true }).dblclick();
    await page.getByText('Marked 60 submissions as spam.').waitFor();
    expect((await studio.store.getSubmission(late!))!.status).toBe('new');

    await page.goto(`${FORMS}/note?status=spam`);
    await page.getByLabel('Select all 60 that match').check();
    await click(page, 'button', 'Delete…');
    await page.getByRole('heading', { name: 'Delete 60 submissions?' }).waitFor();
    expect(await page.locator('.confirm li').allInnerTexts()).toEqual(['Status: spam']);
    await inspect(page);
    await setStatus(studio.store.db, 'note', [ids[0]!], 'new', owner);
    await click(page, 'button', 'Delete 60 submissions');
    await page.getByText('Nothing has been done yet').waitFor();
    expect((await countsByStatus(studio.store.db, 'note')).spam).toBe(59);
    await page.getByRole('button', { name: 'Delete 59 submissions' }).dblclick();
    await page.getByText('Deleted 59 submissions.').waitFor();
    await page.goBack();
    await page.getByText('None of those submissions is there any more.').waitFor();
    expect(await studio.store.getSubmission(ids[0]!)).toBeDefined();
  });

  test('a page follows and stops the work that another instance does', async () => {
    await notes(401, 'long');
    const { store } = studio;
    const selection = await selectMatching(
      store,
      'note',
      { search: 'long' },
      (await horizonOf(store.db, 'note'))!,
    );
    // Each turn begins by reading its ids, and waits there until the test lets it go on.
    const turns = [Promise.withResolvers(), Promise.withResolvers()];
    onTestFinished(() => turns.forEach(({ resolve }) => resolve(true)));
    let turn = 0;
    const db = store.db.withPlugin({
      transformQuery: ({ node }) => node,
      async transformResult({ result }) {
        if (Object.keys(result.rows[0] ?? {}).join() === 'id,form,seq,status,outcome')
          await turns[turn++]?.promise;
        return result;
      },
    });
    const services = { store: { ...store, db }, log: { error: vi.fn() } };
    const { id, ended } = await startJob(services, 'note', selection, 'archived', owner);

    const page = await owner.page(browser);
    await page.goto(`${FORMS}/note/matching/progress?job=${id}`);
    await page.getByRole('heading', { name: 'Marking 401 submissions as archived…' }).waitFor();
    await inspect(page);
    turns[0]!.resolve(true);
    await page.getByText('200 done').waitFor();
    await Promise.all([page.waitForEvent('load'), click(page, 'button', 'Stop')]);
    turns[1]!.resolve(true);
    await ended;
    await page.getByText('Marked 400 submissions as archived. 1 submission was not reached').waitFor();
    expect((await countsByStatus(store.db, 'note')).archived).toBe(400);
  });

  test('list_submissions sorts and has columns as the table does', async () => {
    for (let age = 0; age < 12; age++)
      await studio.submit('everything', { age, role: age % 2 ? 'staff' : 'Student' });
    const client = new Client({ name: 'test', version: '1' });
    const requestInit = { headers: { Authorization: `Bearer ${await studio.token()}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', studio.url), { requestInit }));
    onTestFinished(() => client.close());
    const list = async (args): Promise<any> =>
      (await client.callTool({ name: 'list_submissions', arguments: { form: 'everything', ...args } }))
        .structuredContent;
    const asked = { where: 'age > 1', sort: '-role', columns: 'role, comment, channel', limit: 6 };
    const first = await list(asked);
    const second = await list({ ...asked, cursor: first.next_cursor });
    expect(first.columns.map(({ label }) => label)).toEqual(['Role', 'Comment', 'Channel']);
    expect([first.submissions[0].answers, first.submissions[0].cells]).toEqual([
      { role: 'staff' },
      { role: 'Member of staff', comment: null, channel: 'API' },
    ]);
    const table = await owner.fetch(`${FORMS}/everything?view=table&sort=-role&where=age+>+1`);
    const ticks = load(await table.text())('[name=id]').toArray();
    expect([ticks.length, second.next_cursor]).toEqual([10, undefined]);
    expect([...first.submissions, ...second.submissions].map(({ id }) => id)).toEqual(
      ticks.map(({ attribs }) => attribs.value),
    );
    expect(await list({ sort: 'rol' })).toMatchObject({
      success: false,
      error: expect.stringContaining('“rol”'),
    });
  });
});
