/** `/llms.txt` is no injected route, because only the finished list of routes and files shows a site's own. */
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AstroConfig, IntegrationResolvedRoute } from 'astro';
import { current } from '../../../src/http/current.ts';
import { llmsText } from '../../../src/discovery/llms.ts';
import { FILE_HEADERS } from '../../../src/render/headers.ts';
import type { SiteContext } from '../../../src/config/site.ts';
import { LLMS_FILE } from '../../../src/config/urls.ts';
import type { VitePlugin } from '../vite.ts';

function hasOwn(folder: URL, routes: IntegrationResolvedRoute[]): boolean {
  return existsSync(new URL(LLMS_FILE, folder)) || routes.some(({ pattern }) => pattern === `/${LLMS_FILE}`);
}

/** Tells whether the file is Askwell's to write. */
export async function writeLlmsFile(
  served: SiteContext,
  dir: URL,
  routes: IntegrationResolvedRoute[],
): Promise<boolean> {
  if (hasOwn(dir, routes)) return false;
  const text = llmsText(served);
  if (text) await writeFile(new URL(LLMS_FILE, dir), text);
  return true;
}

/** For `astro dev`, in which routes and definitions change while it runs. */
export function llmsPlugin(
  latest: () => { config: AstroConfig; routes: IntegrationResolvedRoute[] },
): VitePlugin {
  function handle({ url = '' }: IncomingMessage, response: ServerResponse, next: () => void): void {
    const { served } = current;
    const isAsked = served && url.split('?', 1)[0] === `${served.site.base}/${LLMS_FILE}`;
    const { config, routes } = latest();
    const text = isAsked && !hasOwn(config.publicDir, routes) && llmsText(served);
    if (text)
      response.writeHead(200, { ...FILE_HEADERS, 'Content-Type': 'text/plain; charset=utf-8' }).end(text);
    else next();
  }
  return {
    name: 'askwell:llms',
    apply: 'serve',
    enforce: 'post',
    configureServer: (server) => () => void server.middlewares.stack.unshift({ route: '', handle }),
  };
}
