import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../delivery/support.ts';
import { startStudio, studioSite } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { startMailServer } from '../support/mail.ts';
import { freePort, HOST } from '../support/ports.ts';
import { runCli } from '../support/server.ts';
import { FIELDS } from './support.ts';

const TAB = '/studio/w/default/forms/bread/delivery';
const [site, smtp, port] = await Promise.all([
  studioSite(),
  startMailServer((address) => (address.startsWith('gone') ? 550 : undefined)),
  freePort(),
]);
const env = {
  ...smtp.env,
  ASKWELL_PUBLIC_URL: `http://${HOST}:${port}`,
  ASKWELL_MAIL_PER_RECIPIENT: '1/3600',
};
// The adapter's own server has Astro's check of origins, which a one-click post must get past.
const studio = await startStudio({ site, env, port, mode: 'stock' });
const browser = await launchBrowser();

const dir = temporaryDirectory();
writeFiles(dir, {
  'bread.yaml': `name: Bread workshop\neditable: true\nreceipt: { to: email, subject: Your place, text: 'See you there, {{ name }}.' }\n${FIELDS}`,
  'panel.yaml': `name: Panel\naccess: invite\n${FIELDS}`,
  'list.csv': 'email\ninvited@example.org\n',
});
async function askwell(...args: string[]) {
  const result = await runCli(args, {
    cwd: site.dir,
    env: { ...env, ASKWELL_DATABASE_URL: studio.databaseUrl },
  });
  expect(result.code, result.output).toBe(0);
}
for (const handle of ['bread', 'panel']) await askwell('publish', join(dir, `${handle}.yaml`));
await until(async () => expect((await fetch(`${studio.url}/f/panel`)).status).not.toBe(404));

test('an owner sees why a mail was withheld, sends it, and resends another', async () => {
  await studio.submit('bread', { name: 'Ada', email: 'ada@example.org', slot: 'am' });
  const { links, html } = await smtp.waitFor('ada@example.org');
  expect(await (await fetch(links[0]!)).text()).toContain('value="Ada"');
  await studio.submit('bread', { email: 'gone@example.org' });
  await studio.submit('bread', { email: 'ada+2@example.org' });

  const page = await (
    await studio.signIn('owner')
  ).page(browser, { viewport: PHONE, javaScriptEnabled: false });
  await until(async () => {
    await page.goto(TAB);
    expect(await page.innerText('main')).toMatch(/limit of 1 mail in 1 hour[^]*Given up after 1 attempt/);
  });
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Send now' }).click();
  await smtp.waitFor('ada+2@example.org');
  await page.goto(`${TAB}?recipient=ADA@example.org`);
  await page.getByRole('link', { name: 'Resend' }).click();
  await page.getByRole('button', { name: 'Resend it' }).click();
  await smtp.waitFor('ada@example.org', 2);
  expect((await (await studio.signIn('viewer')).post(`${TAB}/mail`, { state: 'failed' })).status).toBe(403);

  const reader = await newPage(browser, { viewport: PHONE, colorScheme: 'dark' });
  await reader.setContent(html);
  await expectAccessible(reader);
});

test('an invitee unsubscribes with one click, and undoes it on the page', async () => {
  await askwell('invite', 'send', 'panel', join(dir, 'list.csv'));
  const link = (await smtp.waitFor('invited@example.org')).headers['list-unsubscribe']!.slice(1, -1);
  const body = new URLSearchParams({ 'List-Unsubscribe': 'One-Click' });
  expect((await fetch(link, { method: 'POST', body })).status).toBe(200);
  const page = await newPage(browser, { viewport: PHONE, javaScriptEnabled: false });
  await page.goto(link);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Subscribe again' }).click();
  await page.getByRole('button', { name: 'Unsubscribe' }).click();
  await page.getByRole('heading', { name: 'You are unsubscribed' }).waitFor();
});

test('without SMTP settings, the start, the Studio and the doctor say that no mail goes out', async () => {
  const bare = await startStudio({ site, databaseUrl: studio.databaseUrl });
  await until(() =>
    expect(bare.output).toContain('No mail goes out for bread and panel, because ASKWELL_SMTP_URL'),
  );
  expect(studio.output).not.toContain('No mail goes out');
  const owner = await bare.signIn('owner');
  for (const path of [TAB, '/studio/w/default'])
    expect(await (await owner.fetch(path)).text()).toContain('No mail goes out');
  const { stdout } = await runCli(['doctor', `${bare.url}/f/bread`, '--with-flag']);
  expect(stdout).toContain('Mail: No mail goes out for “bread”');
});
