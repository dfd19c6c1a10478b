import { describe, expect, test } from 'vitest';
import { launchBrowser, newPage } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const NAME = '{ key: who, type: text, label: Name, required: true }';
const built = (thanks: string) => `name: Poll\nthanks: ${thanks}\nfields: [${NAME}]\n`;
/** No built form has a number or a condition, so this needs a script that the build did not make. */
const replacement = `name: Second poll
thanks: Noted again.
fields:
  - { key: age, type: number, label: Age, required: true }
  - { key: why, type: text, label: Why, when: age > 60 }
`;

const site = await buildSite({
  name: 'catalogue',
  config: { base: '/acme', trailingSlash: 'always' },
  files: { 'content/surveys/poll.yaml': built('Noted.'), 'content/surveys/other.yaml': built('Kept.') },
});
const folder = temporaryDirectory();
writeFiles(folder, { 'poll.yaml': replacement, 'fresh.yaml': replacement });
const browser = await launchBrowser();

describe.each(['serve', 'stock'] as const)('a form replaced under the running %s server', async (mode) => {
  const env = { NODE_OPTIONS: `--import=${import.meta.resolve('./replacer.mjs')}`, REPLACEMENTS: folder };
  const server = await startServer(site, { mode, env });
  const root = `${server.url}/acme`;
  const textAt = async (path: string) => (await fetch(root + path)).text();
  const post = (query: string, answers: object) =>
    fetch(`${root}/api/v1/f/poll/page/${query}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(answers),
    });

  const before = { page: await textAt('/f/poll/'), other: await textAt('/f/other/') };
  const described = await textAt('/api/v1/openapi.json');
  process.kill(server.pid, 'SIGUSR2');
  const replaced = () => expect.poll(() => server.output, { timeout: 60_000 }).toContain('Replaced');

  test.each(['poll', 'fresh'])('%s has its page, its script and its thanks', async (handle) => {
    await replaced();
    const page = await newPage(browser);
    await page.goto(`${root}/f/${handle}/`);
    await page.getByLabel('Age').fill('70');
    await page.getByLabel('Why').fill('Because');
    await page.getByRole('button', { name: 'Submit' }).click();
    await page.getByText('Noted again.').waitFor();
    // A plain post would have left the address.
    expect(page.url()).toBe(`${root}/f/${handle}/`);
    expect(await server.submissions(handle)).toMatchObject([{ answers: { age: 70, why: 'Because' } }]);
    expect(await textAt(`/f/${handle}/thanks/`)).toContain('Noted again.');
  });

  test('the API follows, and someone on the earlier version can finish', async () => {
    await replaced();
    expect(described).not.toContain('Answers.fresh');
    expect(await textAt('/api/v1/openapi.json')).toContain('Answers.fresh');
    expect((await post('', { who: 'Guest 1' })).status).toBe(400);
    const [version] = /version=\w+/.exec(before.page)!;
    expect((await post(`?${version}`, { who: 'Guest 1' })).status).toBe(201);
  });

  test('another form keeps its built page', async () => {
    await replaced();
    expect(await textAt('/f/other/')).toBe(before.other);
  });
});
