import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { headersFile } from '../../integrations/askwell/build/headers-file.ts';
import { resolveOptions } from '../../integrations/askwell/options.ts';
import { pageHeaders } from '../../src/render/headers.ts';
import { siteOf } from '../parity/app.ts';
import { signOriginTrialToken } from '../support/origin-trial.ts';
import { startServer } from '../support/server.ts';
import { buildSite, failedBuild } from '../support/site.ts';
import { MAIN_SITE, page, post, survey, TOKEN } from './sites.ts';

const files = { 'content/surveys/open.yaml': survey('Open') };

test('_headers holds the policy, and yields to the site’s own file', async () => {
  const { dir, output } = await buildSite(MAIN_SITE);
  const text = readFileSync(join(dir, 'dist/client/_headers'), 'utf8');
  expect(text).toContain(
    `/*\n  Origin-Trial: ${TOKEN}\n  Permissions-Policy: tools=(self)\n  Origin-Agent-Cluster: ?1`,
  );
  expect(text).toContain("/f/*\n  Content-Security-Policy: default-src 'none'");
  expect(text).toContain(
    '/f/quiet/\n  ! Origin-Trial\n  ! Permissions-Policy\n  Permissions-Policy: tools=()',
  );
  expect(text).toContain(
    "/f/custom\n  ! Content-Security-Policy\n  Content-Security-Policy: frame-ancestors 'self'",
  );
  expect(text).toContain("/ar/f/*\n  Content-Security-Policy: default-src 'none'");
  expect(text).toContain('/en/f/quiet/thanks\n  ! Origin-Trial');
  expect(text.match(/Referrer-Policy.*/g)).toEqual(['Referrer-Policy: same-origin']);
  expect(output).not.toMatch(/WARN|origin-trial/);
});

test('only on-demand routes that import <Survey> give up streaming', async () => {
  const { dir } = await buildSite(MAIN_SITE);
  expect(JSON.parse(readFileSync(join(dir, 'dist/server/askwell.json'), 'utf8')).formRoutes).toEqual([
    '/live',
  ]);
});

test('a thousand forms alike need four rules, and one more for each locale', () => {
  const site = siteOf([]);
  const forms: any[] = [{ origins: [] }];
  const headers = pageHeaders(site, { forms, ownHtml: '<style>a{}</style>' });
  const pages = ['', '/en', '/ar'].flatMap((prefix) =>
    Array.from({ length: 1000 }, (_, n) => ({ key: `${prefix}/f/${n}`, own: true, forms, headers })),
  );
  expect(headersFile(site, pages, '').text.match(/^\/.*/gm)).toEqual([
    '/*',
    '/_askwell/*',
    '/_askwell/embed.js',
    '/f/*',
    '/en/f/*',
    '/ar/f/*',
  ]);
});

describe("base: '/x' with trailingSlash: 'always'", () => {
  const config = { base: '/x', trailingSlash: 'always' };

  test.each(['serve', 'stock'] as const)('works under %s', async (mode) => {
    const { url } = await startServer(await buildSite({ name: 'base', files, config }), { mode });
    const moved = await fetch(`${url}/x/f/open?a=1`, { redirect: 'manual' });
    expect([moved.status, moved.headers.get('location')]).toEqual([301, '/x/f/open/?a=1']);

    const $ = load(await (await fetch(`${url}/x/f/open/`)).text());
    expect((await fetch(url + $('script[src]').attr('src'))).status).toBe(200);
    const body = new URLSearchParams({ note: 'Hi' });
    const thanks = await fetch(url + $('form').attr('action'), {
      method: 'POST',
      body,
      headers: { accept: 'text/html' },
    });
    expect([thanks.status, new URL(thanks.url).pathname]).toEqual([200, '/x/f/open/thanks/']);
    expect((await fetch(`${url}/x/healthz/`)).status).toBe(200);
    if (mode === 'serve') expect((await post(`${url}/f/open/`)).status).toBe(404);
  });
});

test('files as pages, with agents off, and warnings about the token', async () => {
  const site = await buildSite({
    name: 'flat',
    files,
    options: { agents: 'off' },
    config: { site: 'https://forms.example', trailingSlash: 'never', build: { format: 'file' } },
    env: {
      ASKWELL_ORIGIN_TRIAL_TOKEN: signOriginTrialToken({ origin: 'https://other.example', expiry: 1e9 }),
    },
  });
  expect(site.output).toContain('expired on 2001-09-09');
  expect(site.output).toContain('another origin, https://other.example');

  const { url } = await startServer(site);
  const response = await fetch(`${url}/f/open/`);
  expect([response.status, response.url]).toEqual([200, `${url}/f/open`]);
  expect(response.headers.get('permissions-policy')).toBe('tools=()');
  expect(response.headers.get('content-security-policy')).toContain('sha256-');
  expect(await response.text()).not.toContain('origin-trial');
});

test.each([
  [
    'npx astro add node',
    { 'astro.config.mjs': "import askwell from 'askwell';\nexport default { integrations: [askwell()] };" },
  ],
  ['no `surveys` collection', { 'src/content.config.ts': 'export const collections = {};' }],
  ['id "opne". Known ids: open', { 'src/pages/index.astro': page('<Survey id="opne" />') }],
])('a faulty set-up fails the build with: %s', async (advice, more) => {
  expect((await failedBuild({ name: 'faulty', files: { ...files, ...more } })).output).toContain(advice);
});

test('every bad option is named at once', () => {
  expect(() => resolveOptions({ agents: true, token: 'a', originTrialToken: 1 } as never)).toThrow(
    /token: unknown option[^]*agents: expected one of 'basic'.* received true[^]*originTrialToken: expected a string/,
  );
});
