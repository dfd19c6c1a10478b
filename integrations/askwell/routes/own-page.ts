import type { GetStaticPathsResult } from 'astro';
import { h } from 'hastscript';
import { directionOf } from '../../../src/i18n/localise.ts';
import { matchLocale } from '../../../src/i18n/match.ts';
import { formPage, htmlDocument, layoutRegions, thanksPage } from '../../../src/render/document.ts';
import { markedRegions, type Regions } from '../../../src/render/layout.ts';
import { STAND_IN } from '../../../src/render/stand-in.ts';
import { current } from '../../../src/http/current.ts';
import { pageHeaders } from '../../../src/render/headers.ts';
import type { LayoutProps } from '../customising.ts';
import { requireDefinition, requireServed } from '../site.ts';
import { plainPageRoutes } from './patterns.ts';

export type LaidOutPage = LayoutProps & Regions;

export interface PageProps {
  handle: string;
  locale: string;
}

/** A build gets the default locale's pages from `copyToDefaultLocale`. */
export function pagePaths(pattern: string, dev: boolean): GetStaticPathsResult {
  const { site, catalogue } = requireServed();
  const fallbacks = new Map(Object.entries(site.localeFallbacks ?? {}));
  const languages = plainPageRoutes(site).includes(pattern) ? [] : fallbacks.get(pattern.split('/')[1]!);
  const surveys = catalogue.all().filter((form) => form.kind === 'survey');
  const standIn = current.standInLocales
    ? [{ handle: STAND_IN.handle, locales: current.standInLocales }]
    : [];
  return [...surveys, ...standIn].flatMap(({ handle, locales }): GetStaticPathsResult => {
    if (languages) {
      const locale = languages.map((wanted) => matchLocale(locales, wanted)).find(Boolean) ?? locales[0];
      return [{ params: { handle }, props: { handle, locale } }];
    }
    return locales
      .slice(dev ? 0 : 1)
      .filter((locale) => !fallbacks.has(locale))
      .map((locale) => ({ params: { handle, locale }, props: { handle, locale } }));
  });
}

/** Without a layout it is a whole response, so that nothing is added to the document that its strict policy would block. */
export function ownPage(
  pattern: string,
  { handle, locale }: PageProps,
  dev: boolean,
): Response | LaidOutPage {
  const served = requireServed();
  if (handle === STAND_IN.handle) {
    return { ...STAND_IN, lang: locale, dir: directionOf(locale), locale, ...markedRegions([], h('div')) };
  }
  const form = requireDefinition(served, handle);
  const render = pattern.endsWith('/thanks') ? thanksPage : formPage;
  const page = render(served, form, locale);
  if (served.site.hasLayout) {
    const { title, localised } = page;
    return { title, lang: locale, dir: localised.dir, handle, locale, ...layoutRegions(served, page, true) };
  }
  const html = htmlDocument(served, page);
  // Vite's client reloads the page after an edit and shows errors. It needs inline styles and a socket.
  const scripts = `<script type="module" src="/@vite/client"></script>${current.toolbarScripts ?? ''}`;
  const body = dev ? html.replace('</head>', () => `${scripts}</head>`) : html;
  const policy = pageHeaders(served, { forms: [form], ownHtml: dev ? undefined : html });
  return new Response(body, { headers: { 'Content-Type': 'text/html; charset=utf-8', ...policy } });
}
