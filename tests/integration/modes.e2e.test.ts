import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite, draftSite } from '../support/site.ts';
import { MAIN_SITE, PARTNER, post, survey, TOKEN } from './sites.ts';

describe.each(['serve', 'stock', 'dev'] as const)('%s', (mode) => {
  let server: TestServer;
  let dir: string;

  beforeAll(async () => {
    ({ dir } = await (mode === 'dev' ? draftSite : buildSite)(MAIN_SITE));
    server = await startServer({ dir }, { mode, env: { ASKWELL_RATE_LIMIT: '5/600' } });
  });

  async function get(path: string) {
    const response = await fetch(server.url + path, { redirect: 'manual' });
    const $ = load(await response.text());
    const tokens = $('head meta[http-equiv=origin-trial]')
      .toArray()
      .map((meta) => meta.attribs.content);
    return { status: response.status, headers: Object.fromEntries(response.headers), $, tokens };
  }

  test('prerendered pages carry the token as a meta tag, unless agents are off or there is no form', async () => {
    for (const path of ['/f/open', '/f/café', '/several'])
      expect((await get(path)).tokens, path).toEqual([TOKEN]);
    for (const path of ['/f/quiet', '/hushed', '/'])
      expect(await get(path)).toMatchObject({ status: 200, tokens: [] });
  });

  test.each([
    ['', 'en', 'ltr', 'World', 'Submit'],
    ['/en', 'en', 'ltr', 'World', 'Submit'],
    ['/pt-BR', 'pt-BR', 'ltr', 'Mundo', 'Mandar'],
    ['/ar', 'ar', 'rtl', 'العالم', 'إرسال'],
  ])('%s/f/world and its thanks are in %s', async (prefix, lang, dir, title, submit) => {
    const [form, thanks] = [await get(`${prefix}/f/world`), await get(`${prefix}/f/world/thanks`)];
    for (const { $, status, headers } of [form, thanks]) {
      expect([status, $('html').attr('lang'), $('html').attr('dir')]).toEqual([200, lang, dir]);
      expect($('h1').text()).toBe(title);
      if (mode !== 'stock') expect(headers['permissions-policy']).toBe('tools=(self)');
      if (mode === 'serve') expect(headers['content-security-policy']).toContain('sha256-');
    }
    expect(form.$('button').text()).toContain(submit);
    expect(form.$('link[hreflang=ar]').attr('href')).toBe('https://forms.example/ar/f/world');
  });

  test('a form has no page in a locale that it lacks', async () => {
    expect((await get('/ar/f/open')).status).toBe(404);
  });

  test('a feedback form has no page', async () => {
    expect((await get('/f/inapp')).status).toBe(404);
  });

  test('several forms on a page have their own ids, and their files are served', async () => {
    const { $ } = await get('/several');
    const ids = $('[id]')
      .toArray()
      .map((element) => element.attribs.id);
    expect($('[data-askwell]')).toHaveLength(3);
    expect(ids).toEqual([...new Set(ids)]);
    const script = await get($('script[src*=_askwell]').attr('src')!);
    expect(script.headers['content-type']).toBe('text/javascript; charset=utf-8');
    expect((await get($('link[href*=_askwell]').attr('href')!)).headers['content-type']).toMatch('text/css');
  });

  test("on-demand pages follow their forms, and keep the site's own headers", async () => {
    const live = await get('/live');
    expect(live.$('[data-askwell=quiet]')).toHaveLength(1);
    expect(live.headers['permissions-policy']).toBe('tools=()');
    expect(live.headers).not.toHaveProperty('origin-trial');
    expect((await get('/mine')).headers).toMatchObject({
      'referrer-policy': 'no-referrer',
      'origin-trial': TOKEN,
    });
    expect(await get('/away')).toMatchObject({
      status: 302,
      headers: { 'x-content-type-options': 'nosniff' },
    });
  });

  test('the API stores a submission', async () => {
    expect((await get('/healthz')).status).toBe(200);
    expect((await post(`${server.url}/api/v1/submit`, { authorization: 'Bearer inapp' })).status).toBe(201);
    expect(await server.submissions('inapp')).toMatchObject([{ answers: { note: 'Hello' } }]);
  });

  test("a plain form post is judged by the form's origins", async () => {
    const send = async (handle: string, origin: string) => {
      const init = { method: 'POST', body: new URLSearchParams({ note: 'Hi' }), redirect: 'manual' } as const;
      const headers = { origin, accept: 'text/html' };
      return (await fetch(`${server.url}/api/v1/f/${handle}/page`, { ...init, headers })).status;
    };
    expect(await send('café', server.url)).toBe(303);
    expect(await send('shared', PARTNER)).toBe(303);
    expect(await send('café', PARTNER)).toBe(403);
  });

  test('the page shown again after an error follows its form', async () => {
    const init = {
      method: 'POST',
      body: new URLSearchParams({ note: '' }),
      headers: { accept: 'text/html' },
    };
    const open = await fetch(`${server.url}/api/v1/f/open/page`, init);
    expect([open.status, open.headers.get('origin-trial')]).toEqual([400, TOKEN]);
    const { headers } = await fetch(`${server.url}/api/v1/f/quiet/page`, init);
    expect([headers.get('permissions-policy'), headers.get('origin-trial')]).toEqual(['tools=()', null]);
  });

  test("the site's own routes keep Astro's origin check", async () => {
    const init = { method: 'POST', body: new URLSearchParams({ a: '1' }), headers: { origin: PARTNER } };
    expect((await fetch(`${server.url}/mine`, init)).status).toBe(403);
  });

  test('X-Forwarded-For does not lift the rate limit', async () => {
    const statuses = [];
    for (let n = 1; n <= 6; n++) {
      statuses.push(
        (await post(`${server.url}/api/v1/f/busy/page`, { 'x-forwarded-for': `203.0.113.${n}` })).status,
      );
    }
    expect(statuses).toEqual([201, 201, 201, 201, 201, 429]);
  });

  // The stock server sends prerendered pages as plain files.
  if (mode !== 'stock') {
    test('prerendered pages get the policy', async () => {
      expect((await get('/f/open')).headers).toMatchObject({
        'origin-trial': TOKEN,
        'permissions-policy': 'tools=(self)',
        'origin-agent-cluster': '?1',
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'strict-origin-when-cross-origin',
        'content-security-policy': expect.stringMatching(/frame-ancestors 'self'$/),
      });
      for (const path of ['/f/quiet/', '/f/quiet/thanks', '/en/f/quiet', '/en/f/quiet/thanks', '/hushed']) {
        const { headers } = await get(path);
        expect([headers['permissions-policy'], headers['origin-trial']], path).toEqual([
          'tools=()',
          undefined,
        ]);
      }
      for (const path of ['/f/shared', '/f/shared/thanks']) {
        const { headers } = await get(path);
        expect(headers['permissions-policy']).toBe(`tools=(self "${PARTNER}")`);
        expect(headers['content-security-policy']).toContain(`frame-ancestors 'self' ${PARTNER}`);
      }
      for (const path of ['/several', '/f/custom']) {
        expect((await get(path)).headers['content-security-policy'], path).toBe("frame-ancestors 'self'");
      }
      expect((await get('/')).headers).not.toHaveProperty('content-security-policy');
    });
  }

  if (mode === 'dev') {
    test('an edit, a new file and a removal reach pages and the API', async () => {
      expect((await get('/f/open')).$('script[src="/@vite/client"]')).toHaveLength(1);
      writeFiles(dir, {
        'content/surveys/open.yaml': survey('Edited').replace('key: note', 'key: remark'),
        'content/surveys/fresh.yaml': survey('Fresh'),
      });
      await expect.poll(async () => (await get('/f/open')).$('h1').text()).toBe('Edited');
      await expect.poll(async () => (await get('/f/fresh')).$('h1').text()).toBe('Fresh');
      expect((await post(`${server.url}/api/v1/f/open/page`, {}, { remark: 'New' })).status).toBe(201);
      expect((await server.cli(['export', 'open', '--format', 'csv'])).stdout).toMatch(
        /remark.*note|note.*remark/,
      );

      rmSync(join(dir, 'content/surveys/fresh.yaml'));
      await expect.poll(async () => (await get('/f/fresh')).status).toBe(404);
    });
  } else {
    test('a bad setting stops the start and names itself', async () => {
      const env = { ASKWELL_RATE_LIMIT: 'fast' };
      await expect(startServer({ dir }, { mode, env })).rejects.toThrow('ASKWELL_RATE_LIMIT is "fast"');
    });
  }
});
