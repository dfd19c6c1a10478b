import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadFieldTypes } from '../../src/bundle/field-types.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT } from '../support/process.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const section = readFileSync(join(ROOT, 'docs/customising.md'), 'utf8').split('## Field types')[1]!;
const blocks = section.matchAll(/^```\w+\n((?:\/\/|#) (\S+)\n[^]*?)^```/gm);
const files = Object.fromEntries(Array.from(blocks, ([, text, path]) => [path!, text!]));
const [site, browser] = await Promise.all([
  buildSite({ name: 'field-types', files }),
  launchBrowser({ webmcp: 'flag' }),
]);
const [RIGHT, WRONG, STORED] = ['978-0-00-000000-2', '978-0-00-000000-3', '9780000000002'];

test.each(['serve', 'stock'] as const)(
  'the documented type works in the page, the tools, the API and the export (%s)',
  async (mode) => {
    const server = await startServer(site, { mode });
    for (const scripts of [true, false]) {
      const page = await newPage(browser, { scripts });
      const posts: string[] = [];
      page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
      await page.goto(`${server.url}/f/books`);
      const box = page.getByRole('textbox', { name: 'Its ISBN' });
      await box.fill(WRONG);
      await box.press('Enter');
      await page.getByRole('link', { name: 'That ISBN has a wrong digit' }).waitFor();
      expect(posts).toHaveLength(scripts ? 0 : 1);
      expect(await box.getAttribute('placeholder')).toBe('978-…');
      await expectAccessible(page);
      await box.fill(RIGHT);
      await box.press('Enter');
      await page.getByRole('heading', { name: 'Thank you' }).waitFor();
    }

    const page = await newPage(browser);
    const assistant = await agent(page);
    await page.goto(`${server.url}/f/books`);
    expect((await assistant.call('describe_form')).fields).toMatchObject([
      { type: 'text', custom: 'isbn', about: 'A 13-digit ISBN.' },
    ]);
    expect(await assistant.call('submit_form', { book: WRONG })).toMatchObject({
      errors: [{ code: 'invalid' }],
    });
    expect(await assistant.call('submit_form', { book: RIGHT })).toMatchObject({ success: true });

    const post = (book: string) =>
      fetch(`${server.url}/api/v1/f/books/page`, { method: 'POST', body: new URLSearchParams({ book }) });
    expect([(await post(WRONG)).status, (await post('12')).status, (await post(RIGHT)).status]).toEqual([
      400, 400, 201,
    ]);
    expect((await server.cli(['export', 'books'])).stdout.split(STORED)).toHaveLength(5);
    expect(await server.cli(['check'])).toMatchObject({ code: 0 });
    expect((await server.cli(['schema'])).stdout).toContain('An example to show in the empty box.');
  },
);

test.each([
  ['text.js', '{ extends: "text", description: "A" }', 'has the name of a built-in type'],
  ['grid.js', '{ extends: "matrix", description: "A" }', '"extends" is one of'],
  ['bare.js', '{ extends: "text" }', 'needs a "description"'],
])('%s is refused', async (name, type, message) => {
  const dir = temporaryDirectory();
  writeFiles(dir, { [`src/field-types/${name}`]: `export default ${type};` });
  await expect(loadFieldTypes(dir)).rejects.toThrow(message);
});
