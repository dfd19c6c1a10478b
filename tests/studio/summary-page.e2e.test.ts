import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { run } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { startStudio } from './support.ts';

const FORM = '/studio/w/default/forms/everything';
const MARKUP = '<img src=x onerror=alert(1)>';

const studio = await startStudio();
const owner = await studio.signIn('owner');
const browser = await launchBrowser();

test('an owner seeds a form, reads its summary, follows a bar and removes the samples', async () => {
  expect(await (await owner.fetch(`${FORM}/summary`)).text()).toContain('no submissions yet');
  expect(await studio.cli(['seed', 'everything', '--count', '40'])).toMatchObject({ code: 0, stderr: '' });
  const real = await studio.submit('everything', { name: MARKUP, source: MARKUP, role: 'staff' });
  await expectValidHtml(await (await owner.fetch(`${FORM}/summary`)).text());

  const page = await owner.page(browser, { viewport: PHONE, colorScheme: 'dark' });
  await page.goto(`${FORM}/summary`);
  expect(await page.locator('.notice').innerText()).toContain('40 sample submissions');
  expect(await page.locator('[data-key=name] li p').first().innerText()).toBe(MARKUP);
  expect(await page.locator('main img').count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await expectAccessible(page);

  const staff = (await studio.submissions('everything')).filter(({ answers }) => answers.role === 'staff');
  const bar = page.locator('[data-key=role] li', { hasText: 'Member of staff' });
  expect(await bar.innerText()).toContain(`(${staff.length})`);
  await bar.getByRole('link').click();
  await page.getByRole('link', { name: `See the ${staff.length} responses` }).click();
  const links = await page
    .locator('a[href*="/submissions/"]')
    .evaluateAll((all) => all.map((a) => (a as HTMLAnchorElement).pathname));
  expect(new Set(links)).toEqual(new Set(staff.map(({ id }) => `${FORM}/submissions/${id}`)));

  const uploads = join(dirname(studio.databaseUrl.slice('file:'.length)), 'uploads');
  const files = () =>
    readdirSync(uploads, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  expect(files()).toHaveLength(1);
  expect((await studio.cli(['seed', 'everything', '--remove'])).stdout).toContain('Removed 40');
  expect((await studio.submissions('everything')).map(({ id }) => id)).toEqual([real]);
  expect([await studio.store.countSubmissions('everything'), files()]).toEqual([1, []]);
});

test('seed needs only the content file, and takes no limited places unasked', async () => {
  const cwd = temporaryDirectory();
  mkdirSync(join(cwd, 'content/surveys'), { recursive: true });
  writeFileSync(
    join(cwd, 'content/surveys/few.yaml'),
    'name: Few\nlimit: 10\nfields: [{ key: a, type: nps, label: A }]\n',
  );
  const askwell = (...args: string[]) => run(process.execPath, [CLI, ...args], { cwd });

  expect((await askwell('seed', 'few', '--count', '1.5')).stderr).toContain('--count must be a whole number');
  expect(await askwell('seed', 'few', '--count', '3')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect((await askwell('seed', 'few', '--count', '3', '--force')).stderr).toContain(
    'leave 7 for real answers',
  );
  expect((await askwell('export', 'few')).stdout.match(/^"sample-/gm)).toHaveLength(3);
});
