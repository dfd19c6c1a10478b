import { load } from 'cheerio';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { siteAddress } from '../../src/render/links.ts';
import { press } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { agent } from '../support/agent.ts';
import { hostSite, withIcon } from './site.ts';

const stage = useStage({ webmcp: 'flag' }, hostSite);

const ADDRESSES = [
  '/acme/contact?from=form#top',
  '/acme/contact',
  '/shop',
  '/acme',
  'https://example.com/contact',
  '/acme/logo.svg',
];
const MARKDOWN =
  '[Contact](/acme/contact?from=form#top), [written in full](/acme/contact), [the shop](/shop), [home](/acme), ' +
  '[elsewhere](https://example.com/contact), `[code](/contact)` and ![the logo][logo]\n\n[logo]: /acme/logo.svg';

const addressesIn = (box: Locator) =>
  box
    .locator('a, img')
    .evaluateAll((all) => all.map((each) => each.getAttribute('href') ?? each.getAttribute('src')));

const visit = (path: string, scripts = true) => stage.visit(`/acme${path}`, { scripts }, withIcon);

async function answer(page: Page, word: string) {
  await page.getByLabel('A word').fill(word);
  await press(page);
}

const post = (query: string, word: string, headers = {}) =>
  fetch(`${stage.server.url}/acme/api/v1/f/links/page${query}`, {
    method: 'POST',
    body: new URLSearchParams({ word }),
    headers: { Accept: 'text/html', ...headers },
    redirect: 'manual',
  });

describe.each([true, false])('with scripts %s', (scripts) => {
  test.each(['/f/links', '/'])('every link on %s takes the base once, to the ending', async (path) => {
    const page = await visit(path, scripts);
    expect(await addressesIn(page.locator('.aw-intro'))).toEqual(ADDRESSES);
    await page.locator('.aw-add').click();
    await page.getByLabel('Name').waitFor();
    expect(await addressesIn(page.locator('.aw-hint'))).toEqual([...ADDRESSES, ...ADDRESSES]);
    await answer(page, 'stay');
    const ending = page.locator('.aw-thanks > div');
    await ending.getByRole('link', { name: 'Contact' }).waitFor();
    expect(await addressesIn(ending)).toEqual(ADDRESSES);
  });

  test('a redirect reaches the site’s page', async () => {
    const page = await visit('/f/links', scripts);
    await answer(page, 'go');
    await page.getByRole('heading', { name: 'Contact us' }).waitFor();
    expect(page.url()).toMatch(/\/acme\/contact\/?\?word=go$/);
  });
});

test.each([
  ['full', '/acme/contact'],
  ['shop', '/shop'],
])('a redirect that needs no base is left alone (%s)', async (word, address) => {
  expect((await post('', word)).headers.get('location')).toBe(address);
});

test('a static site’s visitor goes to that site, under its own base', async () => {
  const query = `?home=${encodeURIComponent('https://static.example/docs/f')}`;
  const headers = { Origin: 'https://static.example' };
  expect((await post(query, 'go', headers)).headers.get('location')).toBe(
    'https://static.example/docs/contact?word=go',
  );
  const $ = load(await (await post(query, '', headers)).text());
  expect($('.aw-intro img').attr('src')).toBe('https://static.example/docs/logo.svg');
});

test('the tools describe the same addresses, and a submission by them is redirected', async () => {
  const page = await visit('/f/links');
  const assistant = await agent(page);
  expect(await assistant.call('describe_form')).toMatchObject({
    description: MARKDOWN,
    fields: [{ hint: MARKDOWN }, { text: MARKDOWN }, { fields: [{ hint: MARKDOWN }] }],
  });
  await assistant.call('submit_form', { word: 'go' });
  await page.getByRole('heading', { name: 'Contact us' }).waitFor();
});

test('the declarative tool’s result names the redirect', async () => {
  const assistant = await agent(await visit('/f/links', false), { declarative: true });
  expect(JSON.stringify(await assistant.call('submit_form', { word: 'go', _agent: 'true' }))).toContain(
    '"/acme/contact?word=go"',
  );
});

test('the API and its documents give the same addresses', async () => {
  const get = (path: string) =>
    fetch(`${stage.server.url}/acme${path}`, { headers: { 'X-Forma-Key': 'links' } });
  expect(await (await get('/api/v1/form')).json()).toMatchObject({ description: MARKDOWN });
  expect(await (await get('/api/v1/openapi.json')).text()).toContain(JSON.stringify(MARKDOWN));
  expect(await (await get('/llms.txt')).text()).toContain('[Contact](/acme/contact?from=form#top)');
});

test.each([
  ['/', '/acme/'],
  ['/?a=/b', '/acme/?a=/b'],
  ['/acme', '/acme'],
  ['/acme-news', '/acme/acme-news'],
  ['/caf%C3%A9/', '/acme/caf%C3%A9/'],
  ['/café.html', '/acme/café.html'],
  ['/100%', '/100%'],
  ['//example.com/café', '//example.com/café'],
  ['café', 'café'],
])('where addresses end in a slash, %s leads to %s', (address, expected) => {
  const ownPaths = '^/$|^/café/$|^/acme-news/$';
  expect(siteAddress({ base: '/acme', trailingSlash: 'always', ownPaths }, address)).toBe(expected);
});
