import type { APIContext, MiddlewareNext } from 'astro';
import { AstroError } from 'astro/errors';
import type { Definition } from '../../src/engine/form.ts';
import { formPageKey } from '../../src/config/urls.ts';
import { missingRegions } from '../../src/render/layout.ts';
import { current, type Served } from '../../src/http/current.ts';
import {
  allowsAgents,
  FILE_HEADERS,
  FULL_REFERRER,
  needsFullReferrer,
  pageHeaders,
} from '../../src/render/headers.ts';
import type { Site } from '../../src/config/site.ts';
import { formsInHtml } from './page-forms.ts';
import type { PageProps } from './routes/own-page.ts';
import { API_ROUTES, pageRoutes } from './routes/patterns.ts';

export async function onRequest(context: APIContext, next: MiddlewareNext): Promise<Response> {
  const response = await next();
  const { served, formRoutes } = current;
  if (!served || API_ROUTES.includes(context.routePattern)) return response;
  const { site } = served;
  const isFormPage = pageRoutes(site).includes(context.routePattern);
  // Without a layout these know their form, and apply the policy themselves.
  if (isFormPage && !(site.hasLayout && response.ok)) return response;
  if (!response.headers.get('content-type')?.startsWith('text/html'))
    return withHeaders(response, FILE_HEADERS);

  // The headers depend on the forms, so a page that may hold one is read whole. Other pages keep streaming.
  const mayHoldForms = isFormPage || (formRoutes?.has(context.routePattern) ?? true);
  if (!mayHoldForms || !response.body || response.headers.has('content-encoding')) {
    return withHeaders(response, pageHeaders(served, { forms: [] }));
  }
  const html = await response.text();
  if (isFormPage) noteLayoutPage(site, context, html);
  const forms = formsInHtml(served, html, isFormPage ? context.params.handle : undefined);
  const page = new Response(context.isPrerendered ? withMeta(served, forms, html) : html, response);
  page.headers.delete('content-length');
  return withHeaders(page, pageHeaders(served, { forms }));
}

/** Checks what the layout made. In dev, which has no built files, keeps it for the server's own pages. */
function noteLayoutPage(site: Site, { props, routePattern }: APIContext, html: string): void {
  const slots = { head: '<slot name="head" /> in its <head>', content: '<slot /> in its <body>' };
  const missing = missingRegions(html).map((name) => slots[name]);
  if (missing.length > 0) throw new AstroError(`askwell()'s layout needs ${missing.join(', and ')}.`);
  const { handle, locale } = props as PageProps;
  current.layoutPages?.set(formPageKey(site, handle, locale, routePattern.endsWith('/thanks')), html);
}

/** Adds the headers that the site has not set itself. */
function withHeaders(response: Response, headers: Record<string, string>): Response {
  const missing = Object.entries(headers).filter(([name]) => !response.headers.has(name));
  const apply = (target: Response): Response => {
    for (const [name, value] of missing) target.headers.set(name, value);
    return target;
  };
  try {
    return apply(response);
  } catch {
    // The headers of a redirect or of a fetched response are immutable.
    return apply(new Response(response.body, response));
  }
}

/** The stock server and static hosts send a prerendered page without running this middleware. */
function withMeta(served: Served, forms: Definition[], html: string): string {
  const { site } = served;
  const token = site.originTrialToken;
  let meta = '';
  if (token && forms.length > 0 && allowsAgents(served, forms) && !html.includes(token))
    meta += `<meta http-equiv="origin-trial" content="${token}">`;
  if (needsFullReferrer(site, { forms }) && !/<meta\s[^>]*name=["']?referrer/i.test(html))
    meta += `<meta name="referrer" content="${FULL_REFERRER}">`;
  // Last in the head, because the token is long and the charset must stay within the first 1,024 bytes.
  const end = html.search(/<\/head>|<body[\s>]/i);
  if (end >= 0) return html.slice(0, end) + meta + html.slice(end);
  // A page may leave out both tags; what follows its doctype then opens the head.
  return html.replace(
    /^(\s*<!doctype[^>]*>)?(\s*<html[^>]*>)?(\s*<meta charset[^>]*>)?/i,
    (start) => start + meta,
  );
}
