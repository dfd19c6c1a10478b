import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { formsFolder } from '../../config/urls.ts';
import { findDefinition } from '../current.ts';
import type { Site } from '../../config/site.ts';

/** Reads an address that has the shape of a form's page, where no form has one. */
function missingFormAt(site: Site, url: string): { locale?: string } | undefined {
  const shape = `^${RegExp.escape(site.base)}(?:/([^/?]+))??${formsFolder(site)}/([^/?]+)(?:/thanks)?/?(?:\\?|$)`;
  const [, locale, handle] = new RegExp(shape).exec(url) ?? [];
  if (!handle) return undefined;
  const form = findDefinition(site, unescape(handle));
  if (form?.kind === 'survey' && (!locale || form.locales.includes(locale))) return undefined;
  // `/blog/f/old` is the site's own affair.
  const isOurs =
    !locale ||
    Object.hasOwn(site.localeFallbacks ?? {}, locale) ||
    site.definitions.some(({ locales }) => locales.includes(locale));
  return isOurs ? { locale } : undefined;
}

async function pageFor(site: Site, { headers }: IncomingMessage, locale?: string): Promise<Response> {
  const { missingFormPage } = await import('../pages/failure.ts');
  const url = new URL('http://localhost');
  if (locale) url.searchParams.set('locale', locale);
  const language = { 'accept-language': headers['accept-language'] ?? '' };
  return missingFormPage(site, new Request(url, { headers: language }));
}

/**
 * Says that no form has this address, but only in place of Astro's 404: the site's pages, redirects and middleware
 * come first. It works on Node's response, because a prerendered 404 page passes through no middleware.
 */
export function explainMissingForm(site: Site, request: IncomingMessage, response: ServerResponse): void {
  const { method, url = '' } = request;
  const missing = (method === 'GET' || method === 'HEAD') && missingFormAt(site, url);
  if (!missing) return;
  const { locale } = missing;
  const writeHead = response.writeHead.bind(response);
  const end = response.end.bind(response);

  async function sendOurs(): Promise<void> {
    const page = await pageFor(site, request, locale);
    const html = await page.text();
    writeHead(page.status, 'Not Found', Object.fromEntries(page.headers));
    end(html);
  }

  response.writeHead = ((...head: Parameters<typeof writeHead>) => {
    // With the status alone it is Node that calls, and a body is on its way already.
    if (head[0] !== 404 || head.length === 1) return writeHead(...head);
    response.write = () => true;
    response.end = () => response;
    sendOurs().catch((error: unknown) => response.destroy(error as Error));
    return response;
  }) as typeof writeHead;
}

/** For the stock server, which offers no hook of its own. */
export function explainEveryMissingForm(site: Site): void {
  subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse };
    explainMissingForm(site, request, response);
  });
}
