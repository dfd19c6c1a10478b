import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, FrameLocator, Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { openForTest } from '../store/fixtures.ts';
import { funnelOf } from '../studies/support.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { startHosts, watch } from './hosts.ts';

let hosts: Awaited<ReturnType<typeof startHosts>>;
let browser: Browser;

beforeAll(async () => {
  [hosts, browser] = await Promise.all([startHosts(), launchBrowser({ webmcp: 'flag' })]);
});

const TICKET = { name: 'ticket.txt', mimeType: 'text/plain', buffer: Buffer.from('Seat 12') };
const press = (tab: Page) => tab.locator('.aw-actions button').first().click();
const stored = async (handle: string, note: string) =>
  (await hosts.server.submissions(handle)).filter(({ answers }) => answers.note === note);

async function open(address: string, scripts = true) {
  const tab = await newPage(browser, { scripts, viewport: PHONE });
  const seen = watch(tab);
  await tab.goto(address);
  return { tab, seen };
}

describe('the build', () => {
  const read = (path: string) => readFileSync(join(hosts.site.dir, 'dist', path), 'utf8');

  test('has only static files, and names the form that does not list the site', () => {
    expect(readdirSync(join(hosts.site.dir, 'dist'))).not.toContain('server');
    expect(hosts.site.output).toContain(`list ${hosts.origin} under \`origins\`: unlisted.`);
  });

  test('llms.txt has pages here and the API there', () => {
    expect(read('llms.txt')).toContain(`(${hosts.home}/f/note/)`);
    expect(read('llms.txt')).toContain(`(${hosts.endpoint}/api/v1/openapi.json)`);
  });

  test('forms with different styles share one rule, and each page has its own hash', () => {
    expect(read('_headers')).toContain(`connect-src 'self' ${hosts.server.url}`);
    expect(read('_headers')).not.toMatch(/sha256|\/f\/(note|trip)/);
    expect(read('f/trip/index.html')).toMatch(/<meta http-equiv="content-security-policy"[^>]*sha256-/);
  });

  test('a site’s own page gives its query away only where a form needs it', () => {
    expect(read('embedded/index.html')).toContain('no-referrer-when-downgrade');
    expect(read('plain/index.html')).not.toContain('no-referrer-when-downgrade');
  });
});

describe('with scripts on', () => {
  test.each([
    ['home', '/f/trip/'],
    ['home', '/embedded/'],
    ['endpoint', '/f/trip'],
    ['endpoint', '/embedded'],
  ] as const)('%s%s uploads and submits under a strict policy, asking no third party', async (host, path) => {
    const address = `${hosts[host]}${path}?source=mail`;
    const { tab, seen } = await open(address);
    expect(await tab.evaluate('fetch("data:,").then(() => "allowed", () => "blocked")')).toBe('blocked');
    await expect.poll(() => seen.violations.length).toBeGreaterThan(0);
    await tab.getByLabel('City').fill('Faro');
    await tab.getByLabel('Why').fill('Sun');
    await tab.locator('[type=file]').setInputFiles(TICKET);
    await tab.getByRole('checkbox', { name: TICKET.name }).waitFor();
    await press(tab);
    await tab.getByLabel('Your note').fill(address);
    await press(tab);
    await tab.locator('.aw-thanks').waitFor();
    expect(tab.url()).toBe(address);
    expect(await stored('trip', address)).toMatchObject([
      { answers: { source: 'mail', ticket: { name: TICKET.name } } },
    ]);
    expect(seen.violations.filter((text) => !text.includes('data:,'))).toEqual([]);
    expect(seen.origins).toEqual(new Set([new URL(address).origin, hosts.server.url]));
    await tab.close();
  });

  test('an agent submits, and a closed form says so', async () => {
    const { tab, seen } = await open(`${hosts.home}/f/note/`);
    await (await agent(tab)).call('submit_form', { note: 'By tool' });
    expect(await stored('note', 'By tool')).toMatchObject([{ channel: 'agent' }]);
    const status = tab.waitForResponse(/\/late\/status/);
    await tab.goto(`${hosts.home}/f/late/`);
    await tab.getByText((await (await status).json()).closed).waitFor();
    expect(seen.violations).toEqual([]);
    await tab.close();
  });
});

test.each([true, false])('another language keeps the answers and the link (scripts: %s)', async (scripts) => {
  const { tab } = await open(`${hosts.home}/f/trip/?source=poster`, scripts);
  await tab.getByLabel('City').fill('Porto');
  await tab.getByRole('button', { name: 'Português' }).click();
  await tab.waitForSelector('html[lang=pt]');
  await tab.waitForLoadState();
  expect(await tab.getByLabel('City').inputValue()).toBe('Porto');
  await press(tab);
  await tab.getByLabel('Your note').fill(`Olá ${scripts}`);
  await press(tab);
  await tab.locator('.aw-thanks').waitFor();
  if (!scripts) expect(tab.url()).toBe(`${hosts.home}/pt/f/trip/thanks/`);
  expect(await stored('trip', `Olá ${scripts}`)).toMatchObject([
    { locale: 'pt', answers: { city: 'Porto', source: 'poster' } },
  ]);
  if (scripts) {
    await tab.goto(`${hosts.home}/f/trip/?source=poster`);
    expect(await tab.getByLabel('City').inputValue()).toBe('');
  }
  await tab.close();
});

describe('with scripts off', () => {
  test('errors and later pages come from the server, and the thanks from the site', async () => {
    const { tab, seen } = await open(`${hosts.home}/f/trip/?source=flyer`, false);
    await tab.locator('[type=file]').setInputFiles(TICKET);
    await press(tab);
    await tab.locator('.aw-summary').waitFor();
    expect(tab.url()).toContain(hosts.endpoint);
    expect(await tab.getByRole('link', { name: 'terms' }).getAttribute('href')).toBe(`${hosts.home}/done/`);
    await tab.getByLabel('City').fill('Braga');
    await press(tab);
    await tab.getByLabel('Your note').fill('Plain');
    await press(tab);
    await tab.waitForURL(`${hosts.home}/f/trip/thanks/`);
    expect(await stored('trip', 'Plain')).toMatchObject([
      { answers: { source: 'flyer', city: 'Braga', ticket: { name: TICKET.name } } },
    ]);
    expect(seen).toEqual({ origins: new Set([hosts.origin, hosts.server.url]), violations: [] });
    await tab.close();
  });

  test('a link’s key opens the form, and an ending’s path means the static site', async () => {
    const { stdout } = await hosts.server.cli(['key', 'create', 'members']);
    const { tab } = await open(`${hosts.home}/f/members/?_key=${stdout.trim()}`, false);
    await tab.getByLabel('Your note').fill('Keyed');
    await press(tab);
    await tab.waitForURL(`${hosts.home}/f/members/thanks/`);
    expect(await stored('members', 'Keyed')).toHaveLength(1);
    await tab.goto(`${hosts.home}/f/away/`);
    await tab.getByLabel('Your note').fill('Away');
    await press(tab);
    await tab.waitForURL(`${hosts.home}/done/`);
    await tab.close();
  });

  test('a double click stores one, even where the view’s cookie is refused', async () => {
    const { tab } = await open(`${hosts.home}/f/note/`, false);
    await tab.context().clearCookies();
    let acknowledged = 0;
    tab.on('response', (response) => (acknowledged += Number(response.status() === 303)));
    await tab.getByLabel('Your note').fill('Twice');
    const { x, y } = (await tab.locator('.aw-actions button').boundingBox())!;
    // The form stays on screen while its thanks page is on the way.
    hosts.delay.ms = 3000;
    await tab.mouse.click(x + 9, y + 9);
    await expect.poll(() => acknowledged).toBe(1);
    hosts.delay.ms = 0;
    await tab.mouse.click(x + 9, y + 9);
    await expect.poll(() => tab.url()).toContain('/thanks');
    expect(acknowledged).toBe(2);
    expect(await stored('note', 'Twice')).toHaveLength(1);
    await tab.close();
  });

  test('in a cross-site frame a post has an attempt, and a fresh view a new one', async () => {
    const { tab } = await open(`${hosts.home}/framed.html`, false);
    const frame = tab.frameLocator('iframe');
    const attempts = [];
    for (let view = 0; view < 2; view++) {
      await tab.goto(`${hosts.home}/framed.html?${view}`);
      const cookie = (await tab.context().cookies()).find(({ name }) => name === 'askwell-frame-attempt');
      const posted = tab.waitForRequest((request) => request.method() === 'POST');
      await frame.locator('.aw-actions button').click();
      expect(await (await posted).headerValue('cookie')).toContain(cookie!.value);
      await frame.locator('[name=_attempt]').waitFor({ state: 'attached' });
      attempts.push(cookie!.value);
    }
    expect(attempts[0]).not.toBe(attempts[1]);
    await tab.close();
  });
});

test('a study screens out and counts across origins, with scripts on and off', async () => {
  for (const scripts of [true, false]) {
    const { tab, seen } = await open(`${hosts.home}/f/study/?pid=${scripts}`, scripts);
    await tab.reload();
    await tab.getByLabel('Age').fill('12');
    await press(tab);
    await tab.waitForURL(`${hosts.home}/done/?pid=${scripts}`);
    expect(seen.violations).toEqual([]);
  }
  const store = await openForTest(hosts.server.databaseUrl);
  await expect
    .poll(() => funnelOf(store, 'study'))
    .toEqual({ views: 2, starts: 2, you: { reached: 2, screened: 2 } });
});

describe('a form that assigns', () => {
  async function expectArmStored(scope: Page | FrameLocator, note: string, reload: () => Promise<unknown>) {
    const label = scope.getByText(/Your note on [ab]/).first();
    const seen = await label.textContent();
    // New draws would come to the other condition, as the counts are kept level.
    for (let times = 0; times < 3; times++) {
      await reload();
      expect(await label.textContent()).toBe(seen);
    }
    await scope.getByRole('textbox').fill(note);
    await scope.getByRole('button', { name: 'Submit' }).click();
    await scope.getByRole('heading', { name: 'Thank you' }).waitFor();
    expect(await stored('arms', note)).toMatchObject([
      { answers: { arm: seen!.at(-1) }, duration: expect.any(Number) },
    ]);
  }

  test('keeps its condition with scripts on', async () => {
    const { tab, seen } = await open(`${hosts.home}/f/arms/`);
    await expectArmStored(tab, 'on', () => tab.reload());
    expect(seen.violations).toEqual([]);
  });

  test('opens with Start with scripts off', async () => {
    const { tab } = await open(`${hosts.home}/f/arms/`, false);
    await tab.getByRole('button', { name: 'Start' }).click();
    await expectArmStored(tab, 'off', () => tab.reload());
  });

  test('keeps its condition in another site’s frame', async () => {
    const { tab } = await open(`${hosts.home}/framed.html`);
    const frame = () =>
      tab.setContent(`<iframe width="300" height="600" src="${hosts.endpoint}/f/arms"></iframe>`);
    await frame();
    await expectArmStored(tab.frameLocator('iframe'), 'framed', frame);
  });
});
