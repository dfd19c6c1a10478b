import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { ownsPath } from '../app.ts';
import { stampRequest } from './handover.ts';
import type { Log } from '../../errors/log.ts';
import { explainMissingForm } from './missing-form.ts';
import { startBuiltRuntime, withToken, type Runtime } from '../runtime.ts';
import { StartError, type Settings } from '../../config/settings.ts';
import { readSiteFile, type SiteFile } from '../../catalogue/site-file.ts';
import { refusePublicUploads } from '../../store/files/location.ts';
import { postDirectly } from './direct-post.ts';
import { createPersonalPages } from './personal.ts';
import { createStaticServer, sendStatus } from '../static/files.ts';
import { stopServer } from './stop.ts';

export interface RunningServer {
  site: SiteFile;
  runtime: Runtime;
  port: number;
  /** Lets requests under way finish, then closes the store. */
  stop: () => Promise<void>;
}

const TIMEOUTS = {
  headersTimeout: 20_000,
  // Long enough for a large upload on a slow link.
  requestTimeout: 30 * 60_000,
  connectionsCheckingInterval: 5_000,
  // Longer than the minute for which proxies commonly keep an idle connection, so that they close it first.
  keepAliveTimeout: 65_000,
};

export async function startServer(siteFile: URL, settings: Settings): Promise<RunningServer> {
  const site = withToken(readSiteFile(siteFile), settings);
  const clientDir = fileURLToPath(new URL(site.clientDir, siteFile));
  refusePublicUploads(settings, clientDir);
  const runtime = await startBuiltRuntime(site, settings);
  const { app, log } = runtime;

  const api = getRequestListener(
    (request, { incoming }) => app.fetch(request, { address: incoming.socket.remoteAddress ?? '' }),
    { hostname: 'localhost' },
  );
  const astro = lazyAstro(site, new URL(site.serverEntry, siteFile), log);
  const files = await createStaticServer(site, clientDir, astro);
  const personal = createPersonalPages({ ...runtime, site });
  const server = createServer(TIMEOUTS, (request, response) => {
    const url = request.url ?? '/';
    const query = url.indexOf('?');
    const path = query < 0 ? url : url.slice(0, query);
    if (!ownsPath(site, path)) personal(request, response, path, () => files.handle(request, response, path));
    else if (!postDirectly(app, request, response, path.slice(site.base.length))) void api(request, response);
  });

  try {
    await once(server.listen(settings.port, settings.host), 'listening');
  } catch (error) {
    await runtime.close();
    throw listenError(error as NodeJS.ErrnoException, settings);
  }
  const warming = new AbortController();
  files.warm(warming.signal).catch((err: unknown) => log.warn({ err }, 'Could not read a built file'));

  return {
    site,
    runtime,
    port: (server.address() as AddressInfo).port,
    async stop() {
      warming.abort();
      await stopServer(server, runtime);
    },
  };
}

/** Astro's renderer costs memory and start-up time, and a site of forms alone needs it only for a 404. */
function lazyAstro(site: SiteFile, entry: URL, log: Log): RequestListener {
  let loading: Promise<{ handler: RequestListener }> | undefined;
  process.env.ASTRO_NODE_AUTOSTART = 'disabled';
  return (request, response) => {
    stampRequest(site, request);
    explainMissingForm(site, request, response);
    loading ??= import(entry.href);
    loading
      .then(({ handler }) => {
        handler(request, response);
      })
      .catch((err: unknown) => {
        log.error({ err }, "Astro's server entry failed");
        if (response.headersSent) response.destroy();
        else sendStatus(response, 500);
      });
  };
}

function listenError(cause: NodeJS.ErrnoException, { host, port }: Settings): StartError {
  const message =
    cause.code === 'EADDRINUSE'
      ? `Port ${port} on ${host} is already in use. Stop what uses it, or choose another with --port or PORT.`
      : `Could not listen on ${host}, port ${port} (${cause.code}). Check --host or HOST, and --port or PORT.`;
  return new StartError(message, { cause });
}
