import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { everyField, fieldsOf, type Definition } from '../../engine/form.ts';
import { gather } from '../../engine/input.ts';
import { formsFolder, formUrl, routeUrl } from '../../render/urls.ts';
import { htmlResponse } from '../html-response.ts';
import type { Services } from '../services.ts';

/** Answers the request, or calls `sendStatic`. */
export type PersonalPages = (
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  sendStatic: () => void,
) => void;

interface FormPage {
  definition: Definition;
  locale: string;
  /** It may differ from the static file even with no query. */
  varies: boolean;
  /** Those that a link may answer. */
  keys: Set<string>;
}

function formPages({ site }: Services): Map<string, FormPage> {
  const pages = new Map<string, FormPage>();
  for (const definition of site.definitions.filter(({ kind }) => kind === 'survey')) {
    const { opens, closes, limit, access, locales, handle } = definition;
    const varies =
      (opens ?? closes ?? limit ?? access) !== undefined ||
      everyField(definition.pages).some((field) => field.shuffle);
    const keys = new Set(fieldsOf(definition).map(({ key }) => key));
    for (const locale of locales) {
      for (const path of [
        formUrl(site, definition, locale),
        routeUrl(site, `/${locale}${formsFolder(site)}/${encodeURIComponent(handle)}`),
      ]) {
        pages.set(path, { definition, locale, varies, keys });
        if (site.trailingSlash === 'ignore') pages.set(`${path}/`, { definition, locale, varies, keys });
      }
    }
  }
  return pages;
}

/** Most queries are a campaign's, and change nothing. */
function namesField({ keys }: FormPage, query: string): boolean {
  return query !== '' && Object.keys(gather(new URLSearchParams(query))).some((name) => keys.has(name));
}

/** Gives a visitor with no script what the island would: the link's answers, a shuffle, or word that the form is closed. */
export function createPersonalPages(services: Services): PersonalPages {
  const pages = formPages(services);
  return (request, response, path, sendStatic) => {
    const page = request.method === 'GET' ? pages.get(path) : undefined;
    const query = request.url?.slice(path.length + 1) ?? '';
    if (!page || !(page.varies || namesField(page, query))) {
      sendStatic();
      return;
    }
    import('../live-pages.ts')
      .then(async ({ personalPage }) => {
        const html = await personalPage(services, page.definition, page.locale, query);
        if (html === undefined) {
          sendStatic();
          return;
        }
        await getRequestListener((asked) => htmlResponse(services, asked, page.definition, html))(
          request,
          response,
        );
      })
      .catch((err: unknown) => {
        services.log.error({ err }, 'A form could not be rendered for its link');
        sendStatic();
      });
  };
}
