import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { HookParameters } from 'astro';
import { lookup } from 'mrmime';
import { assetUrl } from '../../src/render/urls.ts';
import { ownsPath } from '../../src/server/app.ts';
import { current } from '../../src/server/current.ts';
import { FILE_HEADERS } from '../../src/server/headers.ts';
import { startRuntime } from '../../src/server/runtime.ts';
import { readSettings } from '../../src/server/settings.ts';
import type { Bundle } from './bundle.ts';
import type { VitePlugin } from './vite.ts';

type ViteServer = HookParameters<'astro:server:setup'>['server'];

export interface DevServer {
  plugin: VitePlugin;
  /** Answers with these definitions from now on, and reloads open pages. */
  update(bundle: Bundle): Promise<void>;
  stop(): Promise<void>;
}

export function createDevServer(): DevServer {
  const settings = readSettings();
  // Earlier files stay, for a tab that was opened before an edit.
  const assets = new Map<string, string>();
  let vite: ViteServer | undefined;

  const api = getRequestListener(
    async (request, { incoming }) =>
      (await current.runtime)?.app.fetch(request, { address: incoming.socket.remoteAddress ?? '' }) ??
      new Response('Askwell has no store. The terminal says why.', { status: 503 }),
    { overrideGlobalObjects: false },
  );

  function handle(request: IncomingMessage, response: ServerResponse, next: () => void): void {
    const [path = ''] = (request.url ?? '').split('?', 1);
    if (current.site && ownsPath(current.site, path)) return void api(request, response);
    const asset = assets.get(path);
    if (asset === undefined) return next();
    response.writeHead(200, { ...FILE_HEADERS, 'Content-Type': `${lookup(path)}; charset=utf-8` }).end(asset);
  }

  return {
    plugin: {
      name: 'askwell:dev',
      enforce: 'post',
      configureServer(server) {
        vite = server;
        // Astro puts its own checks first in the stack. Askwell judges origins by each form's `origins`.
        return () => void server.middlewares.stack.unshift({ route: '', handle });
      },
    },
    async update({ site, files }) {
      for (const [name, text] of files) assets.set(encodeURI(assetUrl(site, name)), text);
      const runtime = await current.runtime?.catch(() => undefined);
      if (!runtime) return void (await startRuntime(site, settings));
      await runtime.swap(site);
      // Astro may have cached the list of pages between its own reload and this swap.
      for (const { hot } of Object.values(vite?.environments ?? {})) hot.send('astro:content-changed', {});
      vite?.environments.client.hot.send({ type: 'full-reload' });
    },
    async stop() {
      await (await current.runtime?.catch(() => undefined))?.close();
    },
  };
}
