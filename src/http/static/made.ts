/** A published form's pages and files. Each is made once, and then sent from memory as the build's are. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import mime from 'mime';
import { madeFile } from '../../catalogue/follow.ts';
import { assetUrl } from '../../config/urls.ts';
import type { Definition } from '../../engine/form.ts';
import { FILE_HEADERS, IMMUTABLE, pageHeaders } from '../../render/headers.ts';
import type { Services } from '../../services/services.ts';
import type { PageRequest } from '../node/divert.ts';
import { createFileCache, type Content } from './file-cache.ts';
import { sendCached, sendStatus } from './files.ts';

export interface MadeServer {
  sendPage(request: IncomingMessage, response: ServerResponse, page: PageRequest): Promise<void>;
  sendAsset(request: IncomingMessage, response: ServerResponse, next: () => void): Promise<void>;
}

interface MadePage {
  form: Definition;
  locale: string;
  isThanks: boolean;
}

async function render(services: Services, { form, locale, isThanks }: MadePage): Promise<Content> {
  const { formPage, htmlDocument, thanksPage } = await import('../../render/document.ts');
  const html = htmlDocument(services, (isThanks ? thanksPage : formPage)(services, form, locale), true);
  const policy = pageHeaders(services, {
    forms: [form],
    ownHtml: services.site.hasLayout ? undefined : html,
  });
  return { body: Buffer.from(html), type: 'text/html', headers: { ...policy, 'Cache-Control': 'no-cache' } };
}

export function createMadeServer(services: Services): MadeServer {
  const { site, catalogue, log } = services;
  const folder = assetUrl(site, '');
  /** The cache knows a page by this object, so each is made once for a version. */
  const pages = new WeakMap<Definition, Map<string, MadePage>>();
  const cache = createFileCache(async (key: MadePage | string) => {
    if (typeof key !== 'string') return render(services, key);
    const headers = { ...FILE_HEADERS, 'Cache-Control': IMMUTABLE };
    return { body: Buffer.from(catalogue.file(key)!), type: mime.getType(key) ?? 'text/plain', headers };
  });

  function pageOf({ form, shown: locale, isThanks }: PageRequest): MadePage {
    const known = pages.get(form) ?? new Map<string, MadePage>();
    const name = isThanks ? `${locale}/thanks` : locale;
    if (!known.has(name)) pages.set(form, known.set(name, { form, locale, isThanks }));
    return known.get(name)!;
  }

  async function send(
    request: IncomingMessage,
    response: ServerResponse,
    key: MadePage | string,
  ): Promise<void> {
    try {
      sendCached(request, response, cache.get(key) ?? (await cache.forceFetch(key)));
    } catch (err) {
      log.error({ err }, 'A published form’s page could not be made');
      sendStatus(response, 500);
    }
  }

  return {
    sendPage: (request, response, page) => send(request, response, pageOf(page)),
    async sendAsset(request, response, next) {
      const [path = ''] = (request.url ?? '').split('?', 1);
      const isRead = request.method === 'GET' || request.method === 'HEAD';
      const name = isRead && path.startsWith(folder) && path.slice(folder.length);
      if (name && (await madeFile(services, name)) !== undefined) await send(request, response, name);
      else next();
    },
  };
}
