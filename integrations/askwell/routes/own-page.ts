import type { GetStaticPathsResult } from 'astro';
import type { Definition } from '../../../src/engine/form.ts';
import { matchLocale } from '../../../src/i18n/match.ts';
import { htmlDocument, layoutRegions, type PageParts } from '../../../src/render/document.ts';
import type { Regions } from '../../../src/render/layout.ts';
import { current } from '../../../src/http/current.ts';
import { pageHeaders } from '../../../src/render/headers.ts';
import type { SiteContext } from '../../../src/config/site.ts';
import type { LayoutProps } from '../customising.ts';
import { requireDefinition, requireServed } from '../site.ts';

type Render = (context: SiteContext, definition: Definition, locale: string) => PageParts;

export type LaidOutPage = LayoutProps & Regions;

export interface PageProps {
  handle: string;
  locale: string;
}

function surveys(): Definition[] {
  return requireServed()
    .catalogue.all()
    .filter((form) => form.kind === 'survey');
}

export function surveyPaths(): GetStaticPathsResult {
  return surveys().map(({ handle, locales }) => ({
    params: { handle },
    props: { handle, locale: locales[0] },
  }));
}

/** A build gets the default locale's pages from `copyToDefaultLocale`. */
export function localePaths(routePattern: string, dev: boolean): GetStaticPathsResult {
  const fallbacks = new Map(Object.entries(requireServed().site.localeFallbacks ?? {}));
  const languages = fallbacks.get(routePattern.split('/')[1]!);
  return surveys().flatMap(({ handle, locales }): GetStaticPathsResult => {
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
export function ownPage(render: Render, { handle, locale }: PageProps, dev: boolean): Response | LaidOutPage {
  const served = requireServed();
  const form = requireDefinition(served, handle);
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
