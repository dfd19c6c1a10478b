import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { gather } from '../../engine/input.ts';
import { checkedThanksUrl, formPages, type FormPage } from '../pages/addresses.ts';
import { htmlResponse } from '../pages/response.ts';
import { lastSent } from '../cookies/sent.ts';
import type { Services } from '../../services/services.ts';

/** Answers the request, or calls `sendStatic`. */
export type PersonalPages = (
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  sendStatic: () => void,
) => void;

/** Most queries are a campaign's, and change nothing. */
function namesField({ keys }: FormPage, query: string): boolean {
  return query !== '' && Object.keys(gather(new URLSearchParams(query))).some((name) => keys.has(name));
}

/** Gives a visitor with no script what the island would: the link's answers, a shuffle, or word that the form is closed. */
export function createPersonalPages(services: Services): PersonalPages {
  const pages = formPages(services.site);
  return (request, response, path, sendStatic) => {
    const page = request.method === 'GET' ? pages.get(path) : undefined;
    const query = request.url?.slice(path.length + 1) ?? '';
    const checked = checkedThanksUrl(services.site, pages, request.url);
    if (checked) {
      response.writeHead(303, { Location: checked }).end();
      return;
    }
    const { cookie } = request.headers;
    if (!page || !(page.varies || lastSent(cookie) || namesField(page, query))) {
      sendStatic();
      return;
    }
    import('../pages/per-request.ts')
      .then(async ({ personalPage }) => {
        const html = await personalPage(services, page.definition, page.locale, query, cookie);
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
