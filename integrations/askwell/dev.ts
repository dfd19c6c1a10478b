import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import mime from 'mime';
import { assetUrl } from '../../src/config/urls.ts';
import { announceStudio, originOf, workspacesOf } from '../../src/accounts/first-run.ts';
import { ownsPath } from '../../src/http/app.ts';
import { current } from '../../src/http/current.ts';
import { checkedThanksUrl, formPages, type FormPage } from '../../src/http/pages/addresses.ts';
import { FILE_HEADERS } from '../../src/render/headers.ts';
import { explainMissingForm } from '../../src/http/node/missing-form.ts';
import { startRuntime } from '../../src/http/runtime.ts';
import { readSettings } from '../../src/config/settings.ts';
import type { Bundle } from './bundle.ts';
import { hideStorePlugin } from './hide-store.ts';
import type { VitePlugin } from './vite.ts';

export interface DevServer {
  plugins: VitePlugin[];
  /** Answers with these definitions from now on. */
  update(bundle: Bundle): Promise<void>;
  listening(port: number): Promise<void>;
  stop(): Promise<void>;
}

export function createDevServer(): DevServer {
  const settings = readSettings();
  // Earlier files stay, for a tab that was opened before an edit.
  const assets = new Map<string, string>();
  let pages = new Map<string, FormPage>();

  const api = getRequestListener(
    async (request, { incoming }) =>
      (await current.runtime)?.app.fetch(request, { address: incoming.socket.remoteAddress ?? '' }) ??
      new Response('Askwell has no store. The terminal says why.', { status: 503 }),
    { overrideGlobalObjects: false },
  );

  let origin: string | undefined;
  let announced: string | undefined;

  /** Once the server listens and has a store, and again when the site's workspaces change. */
  async function announce(): Promise<void> {
    const runtime = await current.runtime?.catch(() => undefined);
    const { site } = current;
    if (!origin || !runtime || !site || announced === workspacesOf(site).join()) return;
    announced = workspacesOf(site).join();
    await announceStudio({ ...runtime, site }, origin);
  }

  function handle(request: IncomingMessage, response: ServerResponse, next: () => void): void {
    const { site } = current;
    if (site) {
      request.url = checkedThanksUrl(site, pages, request.url) ?? request.url;
      explainMissingForm(site, request, response);
    }
    const [path = ''] = (request.url ?? '').split('?', 1);
    const asset = assets.get(path);
    if (site && ownsPath(site, path)) void api(request, response);
    else if (asset === undefined) next();
    else
      response
        .writeHead(200, {
          ...FILE_HEADERS,
          'Content-Type': `${mime.getType(path) ?? 'text/plain'}; charset=utf-8`,
        })
        .end(asset);
  }

  const routing: VitePlugin = {
    name: 'askwell:dev',
    enforce: 'post',
    configureServer(server) {
      // Astro puts its own checks first in the stack. Askwell judges origins by each form's `origins`.
      return () => void server.middlewares.stack.unshift({ route: '', handle });
    },
  };

  return {
    plugins: [routing, hideStorePlugin(settings)],
    async update({ site: bundled, files, content }) {
      const site = { ...bundled, contentFolder: content.folder };
      pages = formPages(site);
      for (const [name, text] of files) assets.set(encodeURI(assetUrl(site, name)), text);
      const runtime = await current.runtime?.catch(() => undefined);
      await (runtime ? runtime.swap(site) : startRuntime(site, settings));
      await announce();
    },
    async listening(port) {
      origin = originOf({ address: settings.host, port });
      await announce();
    },
    async stop() {
      await (await current.runtime?.catch(() => undefined))?.close();
    },
  };
}
