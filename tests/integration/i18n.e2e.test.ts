import { load } from 'cheerio';
import { beforeAll, describe, expect, test } from 'vitest';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite, draftSite, failedBuild, type SiteSpec } from '../support/site.ts';
import { page, survey } from './sites.ts';

const FILES = {
  'content/surveys/open.yaml': survey('Open', 'locales: [ar, en, pt-BR, de]'),
  'content/surveys/plain.yaml': survey('Plain', 'locales: [fr, en]'),
  'src/pages/index.astro': page(''),
  'src/pages/pt/index.astro': page('<Survey id="open" /><Survey id="open" locale="EN" />'),
  'src/pages/nl/index.astro': page('<Survey id="open" />'),
  'src/pages/about.astro': page('About'),
  'src/Layout.astro': `<html lang={Astro.props.lang}><head><slot name="head" /></head><body><nav>Menu</nav><slot /></body></html>`,
};

const MANUAL = `import { middleware } from 'astro:i18n';
export const onRequest = middleware({ prefixDefaultLocale: true, redirectToDefaultLocale: false });`;

const site = (i18n: object, { files, options }: Partial<SiteSpec> = {}): SiteSpec => ({
  name: 'i18n',
  options,
  config: { i18n: { locales: ['en', 'pt', 'de', 'nl'], defaultLocale: 'en', ...i18n } },
  files: { ...FILES, ...files },
});

const layout = { layout: './src/Layout.astro' };
const fallback = { de: 'en', pt: 'en' };
const SETUPS = [
  { name: 'a fallback', spec: site({ fallback }), fallsBack: true, prefixed: false },
  {
    name: 'prefixDefaultLocale, a fallback that rewrites and a layout',
    spec: site(
      { fallback, routing: { prefixDefaultLocale: true, fallbackType: 'rewrite' } },
      { options: layout },
    ),
    fallsBack: true,
    prefixed: true,
  },
  {
    name: 'manual routing and a layout',
    spec: site({ routing: 'manual' }, { options: layout, files: { 'src/middleware.js': MANUAL } }),
    fallsBack: false,
    prefixed: true,
  },
];

describe.each(SETUPS)("Astro's i18n with $name", ({ spec, fallsBack, prefixed }) => {
  describe.each(['dev', 'serve'] as const)('under %s', (mode) => {
    let server: TestServer;
    beforeAll(async () => {
      server = await startServer(await (mode === 'dev' ? draftSite : buildSite)(spec), { mode });
    });

    async function localesAt(path: string) {
      const response = await fetch(server.url + path, { redirect: 'manual' });
      expect(response.status, path).toBe(200);
      return load(await response.text())('form')
        .toArray()
        .map((form) => new URL(form.attribs.action!, server.url).searchParams.get('locale'));
    }

    test("a form's pages follow its own locales, whichever the site has", async () => {
      expect(await localesAt('/f/open')).toEqual(['ar']);
      for (const locale of ['ar', 'en', 'pt-BR', 'de']) {
        expect(await localesAt(`/${locale}/f/open`)).toEqual([locale]);
        expect(await localesAt(`/${locale}/f/open/thanks`)).toEqual([]);
      }
    });

    test("<Survey> follows the page's locale", async () => {
      expect(await localesAt('/pt/')).toEqual(['pt-BR', 'en']);
      expect(await localesAt('/nl/')).toEqual(['ar']);
    });

    test('a locale that the form lacks has a page only by a fallback', async () => {
      expect((await fetch(`${server.url}/nl/f/open`)).status).toBe(404);
      if (!fallsBack) return expect((await fetch(`${server.url}/de/f/plain`)).status).toBe(404);
      expect(await localesAt('/pt/f/open')).toEqual(['pt-BR']);
      expect(await localesAt('/de/f/plain')).toEqual(['en']);
    });

    test('a plain post is shown again in its locale, then thanked in it', async () => {
      await localesAt('/de/f/open');
      const send = (note: string) =>
        fetch(`${server.url}/api/v1/f/open/page?locale=de`, {
          method: 'POST',
          body: new URLSearchParams({ note }),
          headers: { accept: 'text/html' },
        });
      const $ = load(await (await send('')).text());
      expect([$('html').attr('lang'), $('body > nav').text()]).toEqual(['de', spec.options ? 'Menu' : '']);
      const thanks = await send('Hallo');
      expect([thanks.status, new URL(thanks.url).pathname]).toEqual([200, '/de/f/open/thanks']);
    });

    // A build writes the page all the same, so only dev shows the router's verdict.
    if (mode === 'dev') {
      test("the site's own pages are still Astro's to judge", async () => {
        expect((await fetch(`${server.url}/about`)).status).toBe(prefixed ? 404 : 200);
      });
    }
  });
});

test('i18n.domains, which allows no prerendered page, stops the build with the way on', async () => {
  const spec = site({ domains: { de: 'https://acme.example' } });
  const config = { ...spec.config, output: 'server', site: 'https://forms.example' };
  expect((await failedBuild({ ...spec, config })).output).toMatch(/`i18n\.domains`[^]*second Astro site/);
});
