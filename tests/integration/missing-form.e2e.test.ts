import { load } from 'cheerio';
import { beforeAll, describe, expect, test } from 'vitest';
import { de } from '../../src/i18n/de.ts';
import { en } from '../../src/i18n/en.ts';
import { pt } from '../../src/i18n/pt.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite, draftSite, type SiteSpec } from '../support/site.ts';
import { page, survey } from './sites.ts';

const SITE: SiteSpec = {
  name: 'missing-form',
  config: { base: '/acme', redirects: { '/f/renamed': '/acme/f/open' } },
  files: {
    'content/surveys/open.yaml': survey('Open', 'locales: [en, de]'),
    'content/surveys/inapp.yaml': survey('In app', 'kind: feedback'),
    'src/pages/404.astro': page('Lost at Acme'),
    'src/pages/f/custom.astro': page('A page of Acme'),
    'src/pages/f/live.astro': page('A live page of Acme', 'export const prerender = false;'),
  },
};

describe.each(['serve', 'stock', 'dev'] as const)('%s', (mode) => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer(await (mode === 'dev' ? draftSite : buildSite)(SITE), { mode });
  });

  async function get(path: string, headers = {}) {
    const response = await fetch(`${server.url}/acme${path}`, { headers });
    return [response.status, load(await response.text())('body').text()];
  }
  const saying = (status: number, text?: string) => [status, expect.stringContaining(text!)];

  test('an address that names no form says so', async () => {
    for (const path of ['/f/opne', '/f/opne/?a=1', '/f/opne/thanks', '/f/inapp', '/f/constructor'])
      expect(await get(path), path).toEqual(saying(404, en.noForm));
    const head = await fetch(`${server.url}/acme/f/opne`, { method: 'HEAD' });
    expect([head.status, head.headers.get('content-type')]).toEqual([404, 'text/html; charset=utf-8']);
  });

  test("in the address's language, or else the browser's", async () => {
    const headers = { 'accept-language': 'pt-BR,pt;q=0.9' };
    expect(await get('/de/f/opne', headers)).toEqual(saying(404, de.noForm));
    expect(await get('/f/opne', headers)).toEqual(saying(404, pt.noForm));
  });

  test("the site's pages and redirects come first", async () => {
    expect(await get('/f/custom')).toEqual(saying(200, 'A page of Acme'));
    expect(await get('/f/live')).toEqual(saying(200, 'A live page of Acme'));
    expect(await get('/f/renamed')).toEqual(saying(200, 'Your note'));
  });

  test("elsewhere the 404 is the site's own", async () => {
    for (const path of ['/nowhere', '/f', '/blog/f/opne', '/f/open/more'])
      expect(await get(path), path).toEqual(saying(404, 'Lost at Acme'));
  });
});
