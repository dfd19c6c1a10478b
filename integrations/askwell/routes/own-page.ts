import type { GetStaticPathsResult } from 'astro';
import type { Definition } from '../../../src/engine/form.ts';
import { htmlDocument, layoutRegions, type PageParts } from '../../../src/render/document.ts';
import type { Regions } from '../../../src/render/layout.ts';
import { current } from '../../../src/server/current.ts';
import { pageHeaders } from '../../../src/server/headers.ts';
import type { Site } from '../../../src/server/site.ts';
import type { LayoutProps } from '../customising.ts';
import { requireDefinition, requireSite } from '../site.ts';

type Render = (site: Site, definition: Definition, locale: string) => PageParts;

interface Written {
  body: Buffer<ArrayBuffer>;
  headers: Record<string, string>;
}

export type LaidOutPage = LayoutProps & Regions;

export interface PageProps {
  handle: string;
  locale: string;
}

function surveys(): Definition[] {
  return requireSite().definitions.filter((form) => form.kind === 'survey');
}

export function surveyPaths(): GetStaticPathsResult {
  return surveys().map(({ handle, locales }) => ({
    params: { handle },
    props: { handle, locale: locales[0] },
  }));
}

/** The default locale too, so that a link with a prefix outlasts a change of the default. */
export function localePaths(): GetStaticPathsResult {
  return surveys().flatMap(({ handle, locales }) =>
    locales.map((locale) => ({ params: { handle, locale }, props: { handle, locale } })),
  );
}

/** Without a layout it is a whole response, so that nothing is added to the document that its strict policy would block. */
export function ownPage(render: Render, { handle, locale }: PageProps, dev: boolean): Response | LaidOutPage {
  const site = requireSite();
  const form = requireDefinition(site, handle);
  if (site.hasLayout) {
    const page = render(site, form, locale);
    const { title, edition } = page;
    return { title, lang: locale, dir: edition.dir, handle, locale, ...layoutRegions(site, page, true) };
  }
  const write = (): Written => writePage(site, render(site, form, locale), form, dev);
  const { body, headers } = dev || locale !== form.locales[0] ? write() : onceForTwins(form, render, write);
  return new Response(body, { headers });
}

function writePage(site: Site, page: PageParts, form: Definition, dev: boolean): Written {
  const html = htmlDocument(site, page);
  // Vite's client reloads the page after an edit and shows errors. It needs inline styles and a socket.
  const scripts = `<script type="module" src="/@vite/client"></script>${current.toolbarScripts ?? ''}`;
  const body = dev ? html.replace('</head>', () => `${scripts}</head>`) : html;
  const policy = pageHeaders(site, { forms: [form], ownHtml: dev ? undefined : html });
  return { body: Buffer.from(body), headers: { 'Content-Type': 'text/html; charset=utf-8', ...policy } };
}

const awaitingTwin = new WeakMap<Definition, Map<Render, Written>>();

/** A page in the default locale is built with a prefix and without. The second takes what the first wrote. */
function onceForTwins(form: Definition, render: Render, write: () => Written): Written {
  const pages = awaitingTwin.get(form) ?? new Map<Render, Written>();
  const written = pages.get(render) ?? write();
  if (!pages.delete(render)) awaitingTwin.set(form, pages.set(render, written));
  return written;
}
