import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser, Page } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { afterFile } from '../support/files.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { BASIC, survey } from './fixture.ts';

let browser: Browser;
let server: TestServer;
let listed: string;
let unlisted: string;

const snippet = (origin: string, handle: string, attributes = 'allow="tools"') => `<!doctype html>
<meta name="viewport" content="width=device-width"><title>Parent</title><div style="height:300px">Above</div>
<iframe src="${origin}/f/${handle}" title="Survey" ${attributes} style="width:100%;height:600px;border:0"></iframe>
<script src="${origin}/_askwell/embed.js" async></script><div style="height:3000px">Below</div>`;

async function startParent() {
  const parent = createServer((request, response) => {
    const query = new URLSearchParams(request.url!.split('?')[1]);
    const handle = query.get('form');
    response.setHeader('Content-Type', 'text/html');
    response.end(handle ? snippet(server.url, handle, query.get('with') ?? undefined) : '<h1>Elsewhere</h1>');
  }).listen(0, '127.0.0.1');
  afterFile(() => parent.close().closeAllConnections());
  await once(parent, 'listening');
  return `http://127.0.0.1:${(parent.address() as AddressInfo).port}`;
}

beforeAll(async () => {
  [listed, unlisted] = await Promise.all([startParent(), startParent()]);
  const origins = `origins: [https://other.example, "${listed}"]`;
  const many = Array.from({ length: 12 }, (_, at) => `{ key: q${at}, type: text, label: Question ${at} }`);
  const files = {
    'content/surveys/tea.yaml': survey('Tea', `${origins}\ndescription: See the [terms](${unlisted}/terms).`),
    'content/surveys/away.yaml': survey('Away', `${origins}\nthanks: [{ redirect: "${unlisted}/done" }]`),
    'content/surveys/asks.yaml': `name: Asks\n${origins}\nconfirm: true\nfields: [${many.join()}]`,
    'content/surveys/home.yaml': survey('Home'),
    'content/surveys/long.yaml': `name: Long\n${origins}\npages:
  - { key: first, title: First, fields: [{ key: who, type: text, label: Your name, required: true }, ${many.join()}] }
  - { key: last, title: Last, fields: [{ key: word, type: text, label: Last word }] }`,
    'src/pages/exposed.astro': `---\nimport { Survey } from 'askwell/components';\n---\n<Survey id="tea" />
      <script>import { registerFormTools } from 'askwell/webmcp'; registerFormTools('tea', { exposedTo: ['${listed}'] });</script>`,
    'public/parent.html': snippet('', 'home'),
  };
  [server, browser] = await Promise.all([
    buildSite({ name: 'frames', files }).then(startServer),
    launchBrowser({ webmcp: 'flag' }),
  ]);
});

async function visit(url: string, options?: Parameters<typeof newPage>[1]) {
  const page = await newPage(browser, options);
  onTestFinished(() => page.close());
  await page.goto(url);
  const frame = page.frames()[1]!;
  return { page, frame, press: (name: string) => frame.getByRole('button', { name }).click() };
}

const heightOf = (page: Page) => page.evaluate<number>('document.querySelector("iframe").clientHeight');

/** Waits until the frame is as high as the form in it, and gives that height. */
async function fitted(page: Page) {
  const content = () =>
    page
      .frames()[1]!
      .evaluate<number>('Math.ceil(document.querySelector(".aw").getBoundingClientRect().height)');
  await expect.poll(async () => (await heightOf(page)) - (await content())).toBe(0);
  return heightOf(page);
}

async function expectInView(page: Page, selector: string) {
  const isInView = async () => {
    const { y } = (await page.frames()[1]!.locator(selector).boundingBox())!;
    return y >= 0 && y < page.viewportSize()!.height - 40;
  };
  await expect.poll(isInView).toBe(true);
}

test.each([PHONE, { width: 1100, height: 700 }])(
  'height and view follow the form at $width px',
  async (viewport) => {
    const { page, frame, press } = await visit(`${listed}/?form=long`, { viewport });
    const first = await fitted(page);
    expect(await page.evaluate('scrollY')).toBe(0);
    await press('Next');
    expect(await fitted(page)).toBeGreaterThan(first);
    await expectInView(page, '.aw-summary');
    await frame.getByLabel('Your name').fill('Zoë');
    await press('Next');
    await frame.getByLabel('Last word').waitFor();
    const second = await fitted(page);
    expect(second).toBeLessThan(600);
    await expectInView(page, '.aw-title');
    await press('Submit');
    await frame.getByRole('heading', { name: 'Thank you' }).waitFor();
    expect(await fitted(page)).toBeLessThan(second);
    await expectInView(page, '.aw-thanks');
  },
);

/** A frame in a process of its own has a DevTools session of its own. */
async function frameAgent(page: Page) {
  return agent(page.frames()[1]!).catch(() => agent(page));
}

/** Waits until the island has taken over from the declarative tool. */
async function readyAgent(page: Page) {
  const assistant = await frameAgent(page);
  await assistant.tool('describe_form');
  return assistant;
}

test('with allow="tools" an agent submits the framed form', async () => {
  const { page, frame } = await visit(`${listed}/?form=tea`);
  const assistant = await frameAgent(page);
  await expect.poll(assistant.names).toEqual(BASIC);
  const { id } = await assistant.call('submit_form', { word: 'framed' });
  await frame.getByRole('heading', { name: 'Thank you' }).waitFor();
  expect(await server.submissions('tea')).toContainEqual(expect.objectContaining({ id, channel: 'agent' }));
});

test('without it there are no tools, and a person still submits', async () => {
  const { page, frame, press } = await visit(`${listed}/?form=tea&with=`);
  const assistant = await frameAgent(page);
  // The tools' script has run by now.
  await frame.locator('.aw-said').waitFor({ state: 'attached' });
  await frame.getByLabel('Tea word').fill('by hand');
  await press('Submit');
  await frame.getByRole('heading', { name: 'Thank you' }).waitFor();
  expect(await assistant.names()).toEqual([]);
});

test('the confirmation in a tall frame comes into view', async () => {
  const { page, frame } = await visit(`${listed}/?form=asks`, { viewport: PHONE });
  await fitted(page);
  await (await readyAgent(page)).start('submit_form', { q0: 'one' });
  await frame.getByRole('dialog').waitFor();
  await expectInView(page, 'dialog h2');
});

test('an unlisted origin cannot frame the form', async () => {
  const { frame } = await visit(`${unlisted}/?form=tea`);
  expect(await frame.evaluate('location.protocol')).toBe('chrome-error:');
});

test('where a host drops that header, an unlisted parent still hears no height', async () => {
  const { page, frame } = await visit(`${unlisted}/?form=tea`, { bypassCSP: true });
  await frame.evaluate(`window.greeted = new Promise((done) => addEventListener('message', done)); 0`);
  await page.evaluate(`heard = []; addEventListener('message', ({ data }) => heard.push(data.askwell ?? data));
    frames[0].postMessage({ askwell: 'hello' }, '*')`);
  await frame.evaluate(`greeted.then(() => parent.postMessage('end', '*'))`);
  await expect.poll(() => page.evaluate('heard')).toContain('end');
  expect(await page.evaluate('heard')).not.toContain('size');
});

test('the parent heeds only its frames, and goes only to web addresses', async () => {
  const { page, frame } = await visit(`${listed}/?form=tea`);
  await fitted(page);
  await page.evaluate(`postMessage({ askwell: 'leave', address: '${unlisted}/done' });
    addEventListener('askwell:leave', () => (window.left = true))`);
  await frame.evaluate(`parent.postMessage({ askwell: 'leave', address: 'about:blank' }, '*');
    parent.postMessage({ askwell: 'size', height: 900 }, '*')`);
  await expect.poll(() => heightOf(page)).toBe(900);
  expect(await page.evaluate('[location.origin, window.left]')).toEqual([listed, undefined]);
});

test('a redirect ending takes the whole page, after the tool’s result', async () => {
  const { page } = await visit(`${listed}/?form=away`);
  await fitted(page);
  expect(await (await readyAgent(page)).call('submit_form', { word: 'bye' })).toMatchObject({
    success: true,
  });
  await page.waitForURL(`${unlisted}/done`);
});

test('a link to another site opens a tab, and leaves the form', async () => {
  const { page, frame } = await visit(`${listed}/?form=tea`);
  const [tab] = await Promise.all([
    page.waitForEvent('popup'),
    frame.getByRole('link', { name: 'terms' }).click(),
  ]);
  await tab.waitForURL(`${unlisted}/terms`);
  expect(frame.url()).toBe(`${server.url}/f/tea`);
});

test('with scripts off in the frame, it keeps its height and takes the answers', async () => {
  const { page, frame, press } = await visit(
    `${listed}/?form=tea&with=sandbox="allow-forms allow-same-origin"`,
  );
  await press('Submit');
  await frame.getByRole('alert').waitFor();
  await frame.getByLabel('Tea word').fill('plain');
  await press('Submit');
  await frame.waitForURL(/thanks/);
  await frame.getByRole('heading', { name: 'Thank you' }).waitFor();
  expect(await heightOf(page)).toBe(600);
  expect((await server.submissions('tea')).map(({ answers }) => answers.word)).toContain('plain');
});

test('a page of the same origin frames a form that has no `origins`, and no frame script', async () => {
  expect(await (await fetch(`${server.url}/f/home`)).text()).not.toContain('/frame.');
  const { page, frame } = await visit(`${server.url}/parent.html`);
  expect(await fitted(page)).toBeLessThan(600);
  await frame.goto(`${server.url}/f/long/thanks`);
  await fitted(page);
});

test('embed.js is checked again on each use', async () => {
  expect((await fetch(`${server.url}/_askwell/embed.js`)).headers.get('cache-control')).toBe('no-cache');
});

test('the parent’s own scripts see the tools only with `exposedTo`', async () => {
  const seen = (page: Page) => () =>
    page.evaluate(`document.modelContext.getTools({ fromOrigins: ['${server.url}'] })
      .then((tools) => tools.map(({ name }) => name).sort())`);
  const { page, frame } = await visit(`${listed}/?form=tea`);
  await readyAgent(page);
  expect(await seen(page)()).toEqual([]);
  await frame.goto(`${server.url}/exposed`);
  await expect.poll(seen(page)).toEqual(BASIC);
});
