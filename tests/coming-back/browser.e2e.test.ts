import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const FILES = {
  'src/layouts/Site.astro': `<!doctype html>
<html lang={Astro.props.lang}>
  <head><meta charset="utf-8" /><meta name="viewport" content="width=device-width" /><title>{Astro.props.title}</title><slot name="head" /></head>
  <body><main><slot /></main><script is:inline src="/analytics.js"></script></body>
</html>`,
  'public/analytics.js': `fetch('/counted.txt?' + encodeURIComponent(location.href + document.referrer));`,
  'public/counted.txt': '',
  'src/pages/terms.astro': '<title>Terms</title><p>Terms</p>',
  'src/pages/embedded.astro': `---
import { Survey } from 'askwell/components';
---
<title>Embedded</title><Survey id="workshop" />`,
  'content/surveys/workshop.yaml': `name: Bread workshop
description: Read our [terms](/terms).
editable: true
resume: true
locales: [en, de]
pages:
  - fields:
      - { key: source, type: hidden }
      - { key: name, type: text, label: Name, required: true }
      - { key: photo, type: file, label: Photo }
      - { key: guests, type: repeat, label: Guests, fields: [{ key: name, type: text, label: Guest name }] }
  - fields:
      - { key: slot, type: select, label: When, shuffle: true, options: [{ value: am, label: Morning, capacity: 90 }, { value: pm, label: Afternoon }] }
      - { key: age, type: number, label: Age }
`,
  'content/surveys/study.yaml': `name: Study
access: invite
editable: true
resume: true
screenOut: [{ when: age < 18, text: Too young. }]
pages:
  - fields:
      - { key: arm, type: assign, options: [a, b] }
      - { key: age, type: number, label: Age, required: true }
  - fields: [{ key: view, type: text, label: View }]
`,
};

const site = await buildSite({
  name: 'coming-back',
  files: FILES,
  options: { layout: './src/layouts/Site.astro' },
});
const [postgres, server, browser] = await Promise.all([
  startPostgres(),
  startServer(site),
  launchBrowser({ webmcp: 'flag' }),
]);
const PHOTO = { name: 'me.txt', mimeType: 'text/plain', buffer: Buffer.from('hello') };

const press = (tab: Page, name: string) => tab.getByRole('button', { name, exact: true }).click();
const shows = (tab: Page, text: string | RegExp) =>
  tab.getByText(text).filter({ visible: true }).first().waitFor();
const nameOf = (tab: Page) => tab.locator('[name=name]');
const linkIn = (tab: Page) => tab.getByLabel('Your link').inputValue();
const stored = (tab: Page) =>
  tab.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
const named = async (name: string) =>
  (await server.submissions('workshop')).filter(({ answers }) => String(answers.name).startsWith(name));

async function open(address: string, scripts = true, tab?: Page) {
  tab ??= await newPage(browser, { scripts });
  await tab.goto(new URL(address, server.url).href);
  return tab;
}

async function signUp(name: string) {
  const body = JSON.stringify({ name, slot: 'am' });
  const headers = { 'Content-Type': 'application/json' };
  return (await fetch(`${server.url}/api/v1/f/workshop/page`, { method: 'POST', headers, body })).json();
}

describe.each([true, false])('scripts: %s', (scripts) => {
  const expectSound = (tab: Page) => (scripts ? expectAccessible(tab) : undefined);

  test('a person signs up, changes their answers in another language, and cancels', async () => {
    const name = `Edit ${scripts}`;
    const tab = await open('/f/workshop?source=poster', scripts);
    await nameOf(tab).fill(name);
    await tab.getByLabel('Photo').setInputFiles(PHOTO);
    await press(tab, 'Next');
    await tab.getByLabel('Morning').check();
    await press(tab, 'Submit');
    await shows(tab, 'Keep this link');
    await expectSound(tab);

    const leaks: string[] = [];
    tab.on('request', (request) => {
      const told = request.url().includes('counted.txt') ? request.url() : '';
      if (/awe_|_ticket/.test(told + request.headers().referer)) leaks.push(request.url());
    });
    await tab.getByRole('link', { name: 'Change or cancel' }).click();
    await shows(tab, 'You have a place.');
    const link = tab.url();
    await expectSound(tab);
    await tab.getByRole('link', { name: 'terms' }).click();
    await open(link, scripts, tab);
    await tab.getByRole('button', { name: /^Add/ }).click();
    await tab.getByLabel('Guest name').fill('Bo');
    await press(tab, 'Deutsch');
    await press(tab, 'Änderungen speichern');
    await shows(tab, 'Ihre Änderungen wurden gespeichert');
    expect(await named(name)).toMatchObject([
      {
        locale: 'de',
        answers: { source: 'poster', photo: { name: 'me.txt' }, guests: [{ name: 'Bo' }], slot: 'am' },
      },
    ]);

    await open(link, scripts, tab);
    await tab.getByRole('link', { name: 'Antwort stornieren' }).click();
    await shows(tab, 'Antwort stornieren?');
    await expectSound(tab);
    await press(tab, 'Ja, stornieren');
    await shows(tab, 'Diese Antwort wurde storniert.');
    await expectSound(tab);
    expect([await named(name), leaks]).toMatchObject([[{ outcome: 'cancelled' }], []]);
  });

  test('an invited person finishes on another device, and edits with the invitation used', async () => {
    const { stdout } = await server.cli(['invite', 'create', 'study']);
    const tab = await open(`/f/study?${/_key=\w+/.exec(stdout)![0]}`, scripts);
    await tab.getByLabel('Age').fill('30');
    await press(tab, 'Next');
    await tab.getByLabel('View').fill(`Half ${scripts}`);
    await press(tab, 'Finish later');
    await shows(tab, 'Saved for later');
    await expectSound(tab);

    const other = await open(await linkIn(tab), scripts);
    expect(await other.getByLabel('View').inputValue()).toBe(`Half ${scripts}`);
    await expectSound(other);
    if (scripts) expect(await stored(other)).not.toMatch(/Half|awr_\w{64}/);
    await press(other, 'Submit');
    await other.getByRole('link', { name: 'Change or cancel' }).click();
    const { answers } = (await server.submissions('study')).at(-1)!;
    await other.getByLabel('Age').fill('31');
    await press(other, 'Next');
    await press(other, 'Save changes');
    await shows(other, 'Your changes have been saved');
    expect((await server.submissions('study')).at(-1)!.answers).toEqual({ ...answers, age: 31 });
    await shows(await open(await linkIn(tab), scripts), 'have already been sent');
  });
});

test('an edit neither reads nor touches the device’s draft, and two tabs lose nothing unseen', async () => {
  const context = await browser.newContext();
  const [tab, second] = [await context.newPage(), await context.newPage()];
  await open('/f/workshop', true, tab);
  await nameOf(tab).fill('Someone else');
  const { editUrl } = await signUp('Tabs');
  await open(editUrl, true, tab);
  const before = await stored(tab);
  expect([before.includes('Someone else'), await nameOf(tab).inputValue()]).toEqual([true, 'Tabs']);

  await open(editUrl, true, second);
  await nameOf(tab).fill('Tabs one');
  await press(tab, 'Save changes');
  await shows(tab, 'Your changes have been saved');
  await nameOf(second).fill('Tabs two');
  await press(second, 'Save changes');
  await shows(second, 'Tabs one');
  await press(second, 'Save changes');
  await shows(second, 'Your changes have been saved');
  expect(await named('Tabs')).toMatchObject([{ answers: { name: 'Tabs two' } }]);
  expect(await stored(second)).toBe(before);
});

test('a saved link is copied, outlasts a reload, follows the other device, and clears the draft once sent', async () => {
  const tab = await newPage(browser, { permissions: ['clipboard-read', 'clipboard-write'] });
  await open('/embedded', true, tab);
  await nameOf(tab).fill('Later');
  await tab.getByLabel('Photo').setInputFiles(PHOTO);
  await press(tab, 'Finish later');
  await press(tab, 'Copy link');
  await shows(tab, 'Copied');
  const link = await tab.evaluate(() => navigator.clipboard.readText());
  await tab.reload();
  expect(await linkIn(tab)).toBe(link);

  const other = await open(link);
  await nameOf(other).fill('Later on');
  await Promise.all([other.waitForResponse(/\/later\?/), press(other, 'Next')]);
  await other.reload();
  await press(other, 'Submit');
  await shows(other, 'Keep this link');
  expect(await named('Later')).toMatchObject([{ answers: { name: 'Later on', photo: { name: 'me.txt' } } }]);
  await tab.reload();
  await expect.poll(() => nameOf(tab).inputValue()).toBe('');
});

test('an agent saves for later, submits, changes twice and asks the person before it cancels', async () => {
  const tab = await newPage(browser);
  const tools = await agent(tab);
  await open('/f/workshop', true, tab);
  const { url } = await tools.call('finish_later', { name: 'Agent' });
  await open(url, true, tab);
  const { id, editUrl } = await tools.call('submit_form', { name: 'Agent', slot: 'am' });
  await open(editUrl, true, tab);
  for (const age of [30, 31])
    expect(await tools.call('submit_form', { age })).toMatchObject({ success: true, id });
  expect(await tools.call('get_response')).toMatchObject({ answers: { name: 'Agent', slot: 'am', age: 31 } });

  for (const [button, success] of [
    ['No, keep it', false],
    ['Yes, cancel it', true],
  ] as const) {
    const { response } = await tools.start('cancel_response');
    await press(tab, button);
    expect((await response).output.success).toBe(success);
  }
  await shows(tab, 'This response has been cancelled.');
  expect(await named('Agent')).toHaveLength(1);
});

test('a page of the site’s own passes a link on to the response’s page', async () => {
  const tab = await newPage(browser);
  await tab.goto(`${server.url}/embedded?_edit=${(await signUp('Passed')).edit}`, { waitUntil: 'commit' });
  await shows(tab, 'You have a place.');
  expect(await nameOf(tab).inputValue()).toBe('Passed');
});

test('the adapter’s own server has it all, on PostgreSQL, and neither server logs a secret', async () => {
  const stock = await startServer(site, { mode: 'stock', databaseUrl: postgres.url });
  const tab = await open(`${stock.url}/f/workshop`, false);
  await nameOf(tab).fill('Stock');
  await tab.getByLabel('Photo').setInputFiles(PHOTO);
  await press(tab, 'Finish later');
  await open(await linkIn(tab), false, tab);
  await press(tab, 'Next');
  await press(tab, 'Submit');
  const editUrl = await linkIn(tab);
  const edit = new URL(editUrl).searchParams.get('_edit');
  await open(editUrl, false, tab);
  await nameOf(tab).fill('Stock changed');
  await press(tab, 'Save changes');
  await shows(tab, 'Your changes have been saved');
  expect((await fetch(`${stock.url}/api/v1/responses/${edit}`, { method: 'DELETE' })).status).toBe(200);
  expect(await stock.submissions('workshop')).toMatchObject([
    { outcome: 'cancelled', answers: { name: 'Stock changed', photo: { name: 'me.txt' } } },
  ]);
  for (const path of [`/f/none?_edit=${edit}`, `/api/v1/responses/${edit}/more`])
    await fetch(stock.url + path);
  expect((await stock.stop()).output + server.output).not.toMatch(/aw[er]_/);
});
