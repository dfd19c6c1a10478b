import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keysSite } from '../keys/site.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';
import { startMailServer } from '../support/mail.ts';
import { freePort, HOST } from '../support/ports.ts';
import type { Env } from '../support/process.ts';
import { runCli } from '../support/server.ts';

const refused = new Map([['gone@example.org', 550]]);
const smtp = await startMailServer((address) => refused.get(address));
const site = await keysSite();
const port = await freePort();
const env = { ...smtp.env, ASKWELL_PUBLIC_URL: `http://${HOST}:${port}` };
// The adapter's own server sends the static page, which must ask for the list's values.
const studio = await startStudio({ site, port, env, mode: 'stock' });
const browser = await launchBrowser({ webmcp: 'flag' });
const folder = temporaryDirectory();

function saved(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test('the commands mail with no server, and say what they did not do', async () => {
  const ASKWELL_DATABASE_URL = `file:${join(folder, 'alone.db')}`;
  const invite = (args: string[], other: Env = {}) =>
    runCli(['invite', ...args], { cwd: site.dir, env: { ...env, ASKWELL_DATABASE_URL, ...other } });
  const rows =
    'E-Mail;Team;Desk\r\none@example.org;Sales;1\r\nlate@example.org;Lab;2\r\ngone@example.org;Lab;3\r\n';
  const file = saved('list.csv', `\uFEFF${rows}nobody;Lab;4\r\n`);

  const unset = await invite(['send', 'staff', file], { ASKWELL_SMTP_URL: '', ASKWELL_PUBLIC_URL: '' });
  expect(unset).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/ASKWELL_SMTP_URL.*ASKWELL_PUBLIC_URL/),
  });
  const bad = await invite(['send', 'staff', file]);
  expect(bad).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/“Desk”[^]*Row 5: “nobody”[^]*--skip-bad/),
  });
  const preview = await invite(['send', 'staff', file, '--dry-run', '--skip-bad']);
  expect(preview.stdout).toMatch(
    /^one@example.org\n[^]*Subject: Invitation: Staff survey[^]*Would mail 3 people/,
  );
  expect(smtp.mails).toEqual([]);

  refused.set('late@example.org', 451);
  const first = await invite(['send', 'staff', file, '--skip-bad']);
  expect(first).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Mailed 1 person.\n1 mail waits in the outbox/),
  });
  expect(first.stderr).toContain('Not sent to gone@example.org');
  refused.delete('late@example.org');
  expect((await invite(['send', 'staff', file, '--skip-bad'])).stdout).toBe('Mailed 1 person.\n');
  await Promise.all([invite(['remind', 'staff']), invite(['remind', 'staff'])]);
  for (const address of ['one@example.org', 'late@example.org'])
    expect(smtp.to(address).map(({ subject }) => subject)).toEqual([
      'Invitation: Staff survey',
      'Reminder: Staff survey',
    ]);
  expect((await invite(['list', 'staff'])).stdout).toMatch(/\tunused\tgone@example.org\tfailed\n/);
});

test('an owner on a phone with no script previews, sends, follows and reminds', async () => {
  const page = await (await studio.signIn('owner')).page(browser, { scripts: false, viewport: PHONE });
  async function expectUsable() {
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  }
  const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
  const follow = (name: string | RegExp) => page.getByRole('link', { name }).click();
  const rows = ['Zoë Roy,zoe', 'Ann Lee,ann', 'Bo Kim,bo', 'Cy Wu,cy', 'Twin,ANN', 'Gone,gone'];
  const csv = `name,email,team\n${rows.map((row) => `${row}@example.org,Sales\n`).join('')}Nobody,,Lab\n`;
  const file = saved('legacy.csv', Buffer.from(csv, 'latin1'));

  await page.goto('/studio/w/default/forms/staff/access');
  await follow('Mail invitations…');
  await page.getByLabel('Upload a list').setInputFiles(file);
  await press('Preview the file');
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await expectUsable();
  await page.getByLabel('Upload a list').setInputFiles(file);
  await press('Preview the file');
  await page.getByRole('heading', { name: 'Invite 5 people?' }).waitFor();
  expect(await page.locator('.left-out li').allTextContents()).toEqual([
    'Row 8: it has no email address.',
    'Row 6: ANN@example.org is in row 3 too.',
  ]);
  await page.getByLabel('Your own message').fill('Dear {{ name }}');
  await press('Send 5 invitations');
  await page.getByRole('alert').getByText('which the list does not fill').waitFor();
  await page.getByLabel('Your own message').fill('Dear {{ label }}');
  await press('Update the preview');
  await page.getByText('Dear Zoë Roy').waitFor();
  await expectUsable();
  await page.getByRole('button', { name: 'Send 5 invitations' }).dblclick();
  await page.getByText('Mailing 5 people.').waitFor();
  const { text, links } = await smtp.waitFor('zoe@example.org');
  expect(text).toContain('Dear Zoë Roy');

  const id = await studio.submit(new URL(links[0]!).searchParams.get('_key')!, { deals: '1' });
  const totals = async () => (await page.reload(), page.getByText('of 5 used').textContent());
  await expect.poll(totals, { timeout: 20_000 }).toBe('1 of 5 used. Mailed: 4. Mail failed: 1.');
  await expectUsable();
  await follow('Answers of Zoë Roy');
  await page.getByText('Zoë Roy <zoe@example.org>').waitFor();
  expect(page.url()).toContain(id);
  await page.goBack();
  await follow('Remove Zoë Roy');
  await press('Remove them');
  await follow('Mail failed: 1');
  expect(await page.locator('.entries > li').allTextContents()).toEqual([
    expect.stringMatching(/gone@.*SMTP 550/),
  ]);

  await follow('Remind…');
  await page.getByRole('heading', { name: 'Remind 3 people?' }).waitFor();
  await expectUsable();
  await page.getByRole('button', { name: 'Send 3 reminders' }).dblclick();
  await page.getByText('Reminding 3 people.').waitFor();
  await smtp.waitFor('ann@example.org', 2);
  await follow('Mail invitations…');
  await page.getByLabel('Or paste one').fill('zoe@example.org, bo@example.org');
  await press('Preview what is pasted');
  await page.getByRole('heading', { name: 'This list has nobody to mail' }).waitFor();
  expect(smtp.to('zoe@example.org')).toHaveLength(1);
});

test('a viewer sees no list', async () => {
  const viewer = await studio.signIn('viewer');
  for (const path of ['', '/mail', '/mail/send', '/remind'])
    expect((await viewer.fetch(`/studio/w/default/forms/staff/access${path}`)).status).toBe(403);
});

test.each(['scripts', 'no scripts', 'an agent'])(
  'the page’s logic and pipes use the list’s value, with %s',
  async (way) => {
    const address = `${way.replace(' ', '.')}@example.org`;
    await studio.cli(['invite', 'send', 'staff', saved('one.csv', `email,team\n${address},Sales`)]);
    const page = await newPage(browser, { scripts: way !== 'no scripts' });
    await page.goto(`${(await smtp.waitFor(address)).links[0]}&team=Lab`);
    const next = () => page.getByRole('button', { name: 'Next' }).click();
    if (way === 'an agent') {
      const { call } = await agent(page);
      expect(JSON.stringify(await call('submit_form', { team: 'Lab' }))).toMatch(/deals|team/);
      expect(await call('submit_form', { deals: way })).toMatchObject({ success: true });
    } else {
      // A static page with no script learns the value at its first post.
      if (way === 'no scripts') await next();
      await page.getByLabel('How is Sales doing?').waitFor();
      await page.getByLabel('Deals closed').fill(way);
      await next();
      await page.getByLabel('A wish for Sales').waitFor();
      await page.getByRole('button', { name: 'Submit' }).click();
    }
    await page.getByRole('heading', { name: 'Thank you' }).waitFor();
    expect((await studio.submissions('staff')).map(({ answers }) => answers)).toContainEqual({
      team: 'Sales',
      deals: way,
    });
  },
);
