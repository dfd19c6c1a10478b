import { readFile } from 'node:fs/promises';
import { STATUS_CODES, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { posix } from 'node:path';
import mime from 'mime';
import { ASSETS_FOLDER, assetUrl, EMBED_SCRIPT, pageKey } from '../../config/urls.ts';
import { FILE_HEADERS, IMMUTABLE, pageHeaders } from '../../render/headers.ts';
import type { Build } from '../../catalogue/build-output.ts';
import { bestVariant, createFileCache, isCacheable, warm, type CachedFile } from './file-cache.ts';
import { HEADERS_FILE, indexFiles, listFiles, type StaticFile } from './file-index.ts';
import { PICTURES_PATH } from '../../engine/referred.ts';

export interface StaticServer {
  handle(request: IncomingMessage, response: ServerResponse): void;
  /** Compresses files ahead of their first request. */
  warm(signal: AbortSignal): Promise<void>;
}

/** Serves Astro's static output from memory, and passes what it does not hold to `next`. */
export async function createStaticServer(build: Build, next: RequestListener): Promise<StaticServer> {
  const { site, catalogue } = build;
  // The app sends pictures, those of the build and of every other version alike.
  const files = (await listFiles(site, site.clientDir)).filter(
    ({ pathname }) => !pathname.startsWith(site.base + PICTURES_PATH),
  );
  const routes = indexFiles(site, files);
  const ownPages = new Set(site.ownPages);
  const cache = createFileCache(async (file: StaticFile) => {
    const body = await readFile(file.location);
    return { body, type: mime.getType(file.pathname) ?? '', headers: headersOf(file, body) };
  });

  function headersOf({ pathname }: StaticFile, body?: Buffer): Record<string, string> {
    const hashed = [ASSETS_FOLDER, site.astroAssets].some((name) =>
      pathname.startsWith(`${site.base}/${name}/`),
    );
    const caching = {
      'Cache-Control': hashed && pathname !== assetUrl(site, EMBED_SCRIPT) ? IMMUTABLE : 'no-cache',
    };
    if (!pathname.endsWith('.html')) return { ...FILE_HEADERS, ...caching };
    const key = pageKey(site, pathname);
    const forms = (site.formsByPage[key] ?? []).flatMap((handle) => catalogue.built(handle) ?? []);
    const ownHtml = ownPages.has(key) ? body?.toString() : undefined;
    return { ...pageHeaders(build, { forms, ownHtml }), ...caching };
  }

  function sendFile(request: IncomingMessage, response: ServerResponse, file: StaticFile): void {
    // Media players ask for ranges; a page is always sent whole, with its policy.
    const ranged = request.headers.range !== undefined && !file.pathname.endsWith('.html');
    const cached = ranged ? undefined : cache.get(file);
    if (cached) {
      sendCached(request, response, cached);
    } else if (ranged || !isCacheable(file)) {
      next(request, response.setHeaders(new Map(Object.entries(headersOf(file)))));
    } else {
      cache.forceFetch(file).then(
        (loaded) => {
          sendCached(request, response, loaded);
        },
        // The file has gone since the start, as during a new build.
        () => {
          next(request, response);
        },
      );
    }
  }

  /** The adapter would serve these, with no policy and to any method: it finds a file without the base too. */
  function isWithheld(pathname: string): boolean {
    return (
      posix.basename(pathname) === HEADERS_FILE ||
      pathname.includes(PICTURES_PATH) ||
      routes.has(site.base + pathname)
    );
  }

  return {
    handle(request, response) {
      const { method, url = '/' } = request;
      const [path = ''] = url.split('?', 1);
      const pathname = normalise(path);
      const route = pathname === undefined ? undefined : routes.get(pathname);
      if (pathname === undefined) sendStatus(response, 400);
      else if (!route && isWithheld(pathname)) sendStatus(response, 404);
      else if (!route) next(request, response);
      else if (method !== 'GET' && method !== 'HEAD') sendStatus(response, 405, { Allow: 'GET, HEAD' });
      else if (route.redirect)
        sendStatus(response, 301, { Location: route.redirect + url.slice(path.length) });
      else sendFile(request, response, route.file);
    },
    warm(signal) {
      const isOurs = ({ pathname }: StaticFile): boolean =>
        pathname.startsWith(`${site.base}/${ASSETS_FOLDER}/`) || pageKey(site, pathname) in site.formsByPage;
      // The builder's files are large, and most servers are never asked for them.
      const wanted = files.filter(
        (file) => isOurs(file) && !file.pathname.startsWith(assetUrl(site, 'builder.')),
      );
      return warm(cache, wanted, signal);
    },
  };
}

export function sendStatus(
  response: ServerResponse,
  status: number,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { ...FILE_HEADERS, 'Content-Type': 'text/plain; charset=utf-8', ...headers });
  response.end(`${STATUS_CODES[status]}\n`);
}

export function sendCached({ headers }: IncomingMessage, response: ServerResponse, file: CachedFile): void {
  const variant = bestVariant(file, headers['if-none-match'], headers['accept-encoding']);
  if (variant) response.writeHead(200, variant.headers).end(variant.body);
  else response.writeHead(304, file.headers).end();
}

function normalise(path: string): string | undefined {
  if (!/%|\/[./]/.test(path)) return path;
  try {
    return posix.normalize(decodeURIComponent(path));
  } catch {
    return undefined;
  }
}
