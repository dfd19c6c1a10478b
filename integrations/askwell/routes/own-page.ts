import type { GetStaticPathsResult } from 'astro';
import type { Definition } from '../../../src/engine/form.ts';
import { pageHeaders } from '../../../src/server/headers.ts';
import type { Site } from '../../../src/server/site.ts';
import { requireDefinition, requireSite } from '../site.ts';

type Render = (site: Site, definition: Definition, locale: string) => string;

export function surveyPaths(): GetStaticPathsResult {
  return requireSite()
    .definitions.filter((form) => form.kind === 'survey')
    .map((form) => ({ params: { handle: form.handle }, props: { handle: form.handle } }));
}

/** A whole response, so that nothing is added to the document that its strict policy would block. */
export function ownPage(render: Render, handle: string, dev: boolean): Response {
  const site = requireSite();
  const form = requireDefinition(site, handle);
  const html = render(site, form, form.locales[0] ?? '');
  // Vite's client reloads the page after an edit and shows errors. It needs inline styles and a socket.
  const body = dev
    ? html.replace('</head>', '<script type="module" src="/@vite/client"></script></head>')
    : html;
  const policy = pageHeaders(site, { forms: [form], ownHtml: dev ? undefined : html });
  return new Response(body, { headers: { 'Content-Type': 'text/html; charset=utf-8', ...policy } });
}
