import { beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { keysSite } from './site.ts';

const site = await keysSite();
const browser = await launchBrowser();
let server: TestServer;
beforeAll(async () => void (server = await startServer(site)));

const cli = async (...args: string[]) => (await server.cli(args)).stdout.trim();
const submit = (key: string, name = 'A', path = 'submit') =>
  fetch(`${server.url}/api/v1/${path}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ name }),
  });
const describeForm = (key: string) => fetch(`${server.url}/api/v1/form`, { headers: { 'X-Forma-Key': key } });

test('a keyed form takes its own issued keys, until they are revoked', async () => {
  expect([(await submit('keyed')).status, (await describeForm('keyed')).status]).toEqual([401, 401]);
  const key = await cli('key', 'create', 'keyed', '--label', 'App');
  expect((await submit(key)).status).toBe(201);
  expect((await submit('', 'A', `f/${key}/page`)).status).toBe(201);
  expect(await (await describeForm(key)).json()).toMatchObject({ id: 'keyed' });
  expect((await submit('', 'A', `f/rival/page?_key=${key}`)).status).toBe(401);

  const [id] = (await cli('key', 'list', 'keyed')).split('\t');
  const next = await cli('key', 'rotate', 'keyed', id!);
  expect([(await submit(key)).status, (await submit(next)).status]).toEqual([201, 201]);
  await cli('key', 'revoke', 'keyed', id!);
  expect([(await submit(key)).status, (await submit(next)).status]).toEqual([401, 201]);
});

test('forms that are not public are not advertised', async () => {
  expect(await (await fetch(`${server.url}/api/v1/openapi.json`)).text()).not.toMatch(/keyed|panel/);
});

test('of racing posts with one invitation, one is stored, and its retry gets its id', async () => {
  const secret = new URL(await cli('invite', 'create', 'panel')).searchParams.get('_key')!;
  const names = Array.from({ length: 20 }, (_, index) => `Racer ${index}`);
  const responses = await Promise.all(names.map((name) => submit(secret, name)));
  expect(responses.map(({ status }) => status).sort()).toEqual([201, ...Array(19).fill(403)]);
  const winner = responses.findIndex(({ ok }) => ok);
  expect(await (await submit(secret, names[winner])).json()).toEqual(await responses[winner]!.json());
  expect(await cli('invite', 'list', 'panel')).toMatch(/\tused/);
});

describe.each(['serve', 'stock'] as const)('under %s', (mode) => {
  let own: TestServer;
  beforeAll(async () => void (own = await startServer(site, { mode })));

  test.each([true, false])('a link works once (scripts: %s)', async (scripts) => {
    const link = (await own.cli(['invite', 'create', 'panel'])).stdout.trim();
    const page = await newPage(browser, { scripts });
    async function fill(name: string) {
      await page.getByLabel('Your name').fill(name);
      await page.getByRole('button', { name: 'Next' }).click();
      await page.getByRole('button', { name: 'Submit' }).click();
    }
    await page.goto(link);
    await fill(`First ${scripts}`);
    await page.getByRole('heading', { name: 'Thank you' }).waitFor();
    expect(await page.getByText('Start a new response').isVisible()).toBe(false);
    // As on another device.
    await page.context().clearCookies();
    await page.goto(link);
    // A static page with no script cannot know until it posts.
    if (mode === 'stock' && !scripts) await fill('Second');
    await page.getByText('This link has already been used').waitFor();
    await expectAccessible(page);
    const stored = (await own.submissions('panel')).map(({ answers }) => answers.name);
    expect(stored).toContain(`First ${scripts}`);
    expect(stored).not.toContain('Second');
  });
});

test('the page of an invitation form asks for the link', async () => {
  const html = await (await fetch(`${server.url}/f/panel`)).text();
  expect(html).toContain('needs the personal link');
  expect(html).not.toContain('Your name');
});
