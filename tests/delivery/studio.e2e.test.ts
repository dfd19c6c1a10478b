import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { startStudio, studioSite } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { run } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { startReceiver, until } from './support.ts';

const env = { ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true' };
const site = await studioSite();
const studio = await startStudio({ site, env });
const TAB = '/studio/w/default/forms/note/delivery';

test('the CLI adds, tests and removes a webhook of a running server', async () => {
  const receiver = await startReceiver();
  const webhook = (...args: string[]) =>
    run(process.execPath, [CLI, 'webhook', ...args], {
      cwd: site.dir,
      env: { ...env, ASKWELL_DATABASE_URL: studio.databaseUrl },
    });
  const { stdout: secret } = await webhook('add', 'everything', `${receiver.url}?token=hidden`);
  expect(secret).toMatch(/^whsec_\S+\n$/);
  const id = await studio.submit('everything', { name: 'Ada' });
  await until(() => expect(receiver.requests).toHaveLength(1));
  const [destination, ...rest] = (await webhook('list', 'everything')).stdout.trim().split('\t');
  expect(rest).toEqual(['webhook', 'active', receiver.url]);
  expect((await webhook('test', 'everything', destination!)).stdout).toBe('Delivered. HTTP 200.\n');
  expect(
    receiver.requests.map(({ body, headers }) => new Webhook(secret.trim()).verify(body, headers)),
  ).toMatchObject([{ data: { id, answers: { name: 'Ada' } } }, { type: 'webhook.test' }]);
  // An id is good only under its own form.
  expect((await (await studio.signIn('owner')).post(`${TAB}/remove`, { id: destination! })).status).toBe(404);
  await webhook('remove', 'everything', destination!);
  expect(await studio.store.db.selectFrom('deliveries').select('id').execute()).toEqual([]);
});

test('the CLI warns of a private address, and still prints only the secret', async () => {
  const receiver = await startReceiver();
  const webhook = (...args: string[]) =>
    run(process.execPath, [CLI, 'webhook', ...args], {
      cwd: site.dir,
      env: { ASKWELL_DATABASE_URL: studio.databaseUrl },
    });
  const { stdout, stderr } = await webhook('add', 'everything', receiver.url);
  expect(stdout).toMatch(/^whsec_\S+\n$/);
  expect(stderr).toContain('ASKWELL_ALLOW_PRIVATE_WEBHOOKS=true');
  await webhook('remove', 'everything', (await webhook('list', 'everything')).stdout.split('\t')[0]!);
});

test('an owner adds, tests, replays, pages and removes in the Studio; a viewer cannot look', async () => {
  expect((await (await studio.signIn('viewer')).fetch(TAB)).status).toBe(403);
  const receiver = await startReceiver((response, nth) => response.writeHead(nth === 1 ? 410 : 200).end());
  const owner = await studio.signIn('owner');
  const page = await owner.page(await launchBrowser(), { viewport: PHONE });
  const press = (name: string) => page.getByRole('button', { name }).first().click();
  await page.goto(TAB);
  await page.getByLabel('Address').fill('example');
  await press('Add the destination');
  await page.getByText('Give a full address').waitFor();
  expect(await page.getByLabel('Address').inputValue()).toBe('example');
  await page.getByLabel('Address').fill(receiver.url);
  await press('Add the destination');
  const secret = await page.locator('.shown-once').innerText();
  await press('Send a test');
  await page.getByText('The test failed. The receiver says that this address is gone').waitFor();
  await page.reload();
  expect(receiver.requests).toHaveLength(1);
  for (const path of ['/studio/w/default/forms/note', '/studio/w/default'])
    expect(await (await owner.fetch(path)).text()).toMatch(/>failing<|not reaching a destination/);
  await press('Enable');
  await press('Try again');
  await until(() => expect(receiver.requests).toHaveLength(2));
  const { body, headers } = receiver.requests[1]!;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ data: { form: 'note' } });

  await Promise.all(Array.from({ length: 51 }, () => studio.submit('note', { note: 'Hello' })));
  await until(() => expect(receiver.requests).toHaveLength(53));
  await page.goto(TAB);
  await page.getByRole('link', { name: 'Older deliveries' }).click();
  await page.waitForURL(/before=/);
  expect(await page.getByRole('link', { name: 'Resend' }).count()).toBe(2);
  await expectAccessible(page);
  await expectValidHtml(await (await owner.fetch(page.url())).text());
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);

  await page.getByRole('link', { name: 'Resend' }).first().click();
  await page.getByRole('heading', { name: 'Send it a second time?' }).waitFor();
  await expectAccessible(page);
  expect(receiver.requests).toHaveLength(53);
  await press('Resend it');
  await page.getByText('It is being resent.').waitFor();
  await until(() => expect(receiver.requests).toHaveLength(54));

  await page.getByRole('link', { name: 'Remove' }).click();
  await press('Remove it');
  await page.getByText('Removed.').waitFor();
  expect(await page.locator('.entries').count()).toBe(0);
  await page.goBack();
  await page.getByText('That destination has been removed.').waitFor();
});
