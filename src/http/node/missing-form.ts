import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Served } from '../current.ts';
import { pageAddress, surveyAt, type PageAddress } from './divert.ts';

function namesNoForm({ site, catalogue }: Served, address: PageAddress): boolean {
  const { locale } = address;
  if (surveyAt({ site, catalogue }, address)) return false;
  // `/blog/f/old` is the site's own affair.
  return (
    !locale ||
    Object.hasOwn(site.localeFallbacks ?? {}, locale) ||
    catalogue.all().some(({ locales }) => locales.includes(locale))
  );
}

async function pageFor(served: Served, { headers }: IncomingMessage, locale?: string): Promise<Response> {
  const { missingFormPage } = await import('../pages/failure.ts');
  const url = new URL('http://localhost');
  if (locale) url.searchParams.set('locale', locale);
  const language = { 'accept-language': headers['accept-language'] ?? '' };
  return missingFormPage(served, new Request(url, { headers: language }));
}

/**
 * Says that no form has this address, but only in place of Astro's 404: the site's pages, redirects and middleware
 * come first. It works on Node's response, because a prerendered 404 page passes through no middleware.
 */
export function explainMissingForm(served: Served, request: IncomingMessage, response: ServerResponse): void {
  const address = pageAddress(served.site, request);
  if (!address || !namesNoForm(served, address)) return;
  const { locale } = address;
  const writeHead = response.writeHead.bind(response);
  const end = response.end.bind(response);

  async function sendOurs(): Promise<void> {
    const page = await pageFor(served, request, locale);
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
