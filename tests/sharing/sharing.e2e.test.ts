import { describe, expect, test } from 'vitest';
import { beginConnecting, startCallback } from '../agents/official-client.ts';
import { PASSWORD, startStudio, type Studio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startPostgres } from '../support/postgres.ts';

const browser = await launchBrowser();
const PHONE = { viewport: { width: 360, height: 740 } };
const WORKSPACE = '/studio/w/default';

async function answered(studio: Studio) {
  for (let place = 0; place < 12; place++)
    await studio.submit('everything', {
      name: `Private name ${place}`,
      email: `private${place}@example.org`,
      comment: `A remark, number ${place}`,
      score: place % 11,
      attending: place < 6,
      age: 30 + place,
    });
  return studio;
}

describe('in a browser', async () => {
  const studio = await answered(await startStudio());
  const owner = await studio.signIn('owner');

  test('an owner previews, shares and revokes a summary, which a guest reads on a phone', async () => {
    const page = await owner.page(browser, { scripts: false });
    await page.goto(`${WORKSPACE}/forms/everything/summary?where=age+>%3D+18&by=attending`);
    await page.getByRole('link', { name: 'Share this summary' }).click();
    await page.getByLabel('Name', { exact: true }).fill('For the <b>committee</b>');
    await page.getByText('Show written answers').click();
    await page.getByRole('checkbox', { name: 'Comment' }).check();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Preview' }).click();
    await page.getByRole('link', { name: 'Change' }).click();
    expect(await page.getByRole('checkbox', { name: 'Comment' }).isChecked()).toBe(true);
    await page.getByRole('button', { name: 'Preview' }).click();
    const previewed = await page.locator('.link-preview .summary').textContent();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Create the link' }).click();
    const address = await page.locator('.shown-once').innerText();
    await expectAccessible(page);

    const guest = await newPage(browser, PHONE);
    const referrers: string[] = [];
    guest.on('request', (request) => referrers.push(request.headers().referer ?? ''));
    await guest.goto(address);
    expect(new Set(referrers)).toEqual(new Set(['', `${studio.url}/`]));
    expect(await guest.locator('h1').innerText()).toBe('For the <b>committee</b>');
    expect(await guest.locator('.summary').textContent()).toBe(previewed);
    expect(previewed).toContain('A remark, number 11');
    expect(await guest.content()).not.toMatch(/private/i);
    expect(await guest.locator('main a, form').count()).toBe(0);
    expect(await guest.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expectAccessible(guest);
    expect(await guest.getByRole('button', { name: 'Print' }).isVisible()).toBe(true);
    await guest.emulateMedia({ media: 'print' });
    expect(await guest.getByRole('button', { name: 'Print' }).isVisible()).toBe(false);

    await page.getByRole('link', { name: /^Revoke/ }).click();
    await page.getByRole('button', { name: 'Revoke it' }).click();
    await page.getByText('The link no longer works.').waitFor();
    expect((await guest.reload())!.status()).toBe(410);
    expect(await guest.locator('main').innerText()).toContain('has been revoked');
    expect(studio.output).not.toContain(address.slice(-64));
  });

  test('an owner invites someone to one form, and later changes which', async () => {
    const page = await owner.page(browser, PHONE);
    await page.goto(`${WORKSPACE}/settings`);
    await page.getByLabel('Who is joining?').fill('Caterer');
    expect(await page.getByRole('checkbox', { name: /^Note/ }).isVisible()).toBe(false);
    await page.getByLabel('Only some forms').check();
    await page.getByRole('checkbox', { name: /^Note/ }).check();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Create a link to join' }).click();

    const guest = await newPage(browser);
    await guest.goto(await page.locator('.shown-once').innerText());
    await guest.getByLabel('Your name').fill('Sample Person');
    await guest.fill('[name=email]', 'caterer@example.org');
    await guest.fill('[name=password]', PASSWORD);
    await guest.getByRole('button', { name: 'Create account' }).click();
    await guest.locator('.form-cards').waitFor();
    expect(await guest.locator('.form-cards h2').allInnerTexts()).toEqual(['Note']);

    await page.reload();
    await page.getByRole('link', { name: /Choose forms.*caterer/ }).click();
    await page.getByRole('checkbox', { name: /^Note/ }).uncheck();
    await page.getByRole('checkbox', { name: /^Everything/ }).check();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('now sees only everything').waitFor();
    await guest.reload();
    expect(await guest.locator('.form-cards h2').allInnerTexts()).toEqual(['Everything']);
  });
});

describe('from the command line, on PostgreSQL', async () => {
  const studio = await answered(
    await startStudio({ databaseUrl: await (await startPostgres()).createDatabase() }),
  );
  const owner = await studio.signIn('owner');
  const run = (line: string) => studio.cli(line.split(' '));

  test('a link is previewed, made, listed, copied and revoked', async () => {
    const preview = JSON.parse(
      (await run('share create everything --by attending --omit age --preview')).stdout,
    );
    expect(preview.questions.map(({ key }: { key: string }) => key)).toEqual(['score', 'attending', 'party']);
    expect((await run('share create everything --show email')).stderr).toContain('can identify a person');
    await owner.post(`${WORKSPACE}/forms/everything/filters?where=age>%3D35`, { name: 'Older' });
    const older = await run('share create everything --saved older --where score<10 --preview');
    expect(JSON.parse(older.stdout).total).toBe(6);
    const first = (await run('share create everything --name Board --where score>2 --expires 2090-01-01'))
      .stdout;
    const [id, , state, name] = (await run('share list everything')).stdout.trim().split('\t');
    expect([state, name]).toEqual(['until 2090-01-01T23:59:59.999Z', 'Board']);
    const second = (await run(`share copy everything ${id}`)).stdout;
    const statuses = () => Promise.all([first, second].map(async (url) => (await fetch(url.trim())).status));
    expect(await statuses()).toEqual([200, 200]);
    await run(`share revoke everything ${id}`);
    expect(await statuses()).toEqual([410, 410]);
  });

  test('a limit reaches an app that is connected already', async () => {
    const viewer = await studio.signIn('viewer');
    const app = await beginConnecting(`${studio.url}/mcp`, (await startCallback()).url);
    const allowed = await viewer.post(app.consentUrl.href, {
      decision: 'allow',
      person: viewer.id,
      workspace: 'default',
    });
    const { call } = await app.finish(new URL(allowed.headers.get('location')!).searchParams);
    const handles = async () => (await call('list_forms')).forms.map(({ form }: { form: string }) => form);
    expect(await handles()).toEqual(['everything', 'note']);

    expect((await run(`user limit ${viewer.email} --forms private`)).stderr).toContain(
      'has no form "private"',
    );
    await run(`user limit ${viewer.email} --forms Note`);
    expect(await handles()).toEqual(['note']);
    expect((await run(`user add ${viewer.email} --role owner`)).stderr).toContain('sees only note');
    expect((await run('user list')).stdout).toContain('default (owner; only note)');
    expect((await run(`user limit ${owner.email} --forms note`)).stderr).toContain('needs an owner');
    await run(`user limit ${viewer.email} --all-forms`);
    expect(await handles()).toEqual(['everything', 'note']);
  });
});
