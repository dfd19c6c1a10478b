import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import type { Build } from '../../catalogue/build-output.ts';
import { StartError, type Settings } from '../../config/settings.ts';
import type { Log } from '../../errors/log.ts';
import type { Services } from '../../services/services.ts';
import { loadOnce } from '../load-once.ts';
import { routeFinder } from '../routes.ts';
import { startBuiltApp } from '../start.ts';
import { createStaticServer, sendStatus } from '../static/files.ts';
import { createMadeServer } from '../static/made.ts';
import { isSharedPageLacking } from './divert.ts';
import { stampRequest } from './handover.ts';
import { explainMissingForm } from './missing-form.ts';
import { mount } from './mount.ts';
import { stopServer } from './stop.ts';

export interface RunningServer {
  services: Services;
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

/** `askwell serve`: the app, then the pages and files that everyone shares, then Astro. */
export async function startServer(build: Build, settings: Settings): Promise<RunningServer> {
  const running = await startBuiltApp(build, settings);
  const { log } = running.services;
  const app = mount(running, { diverts: isSharedPageLacking, sendsAssets: true, ownsProcess: true });
  const made = createMadeServer(running.services);
  const astro = lazyAstro(build, log);
  const files = await createStaticServer(build, (request, response) => {
    void made.sendAsset(request, response, () => astro(request, response));
  });
  const server = createServer(TIMEOUTS, (request, response) => {
    void app(request, response, (page) => {
      if (page && !build.catalogue.isBuilt(page.form)) void made.sendPage(request, response, page);
      else files.handle(request, response);
    });
  });

  try {
    await once(server.listen(settings.port, settings.host), 'listening');
  } catch (error) {
    await running.close();
    throw listenError(error as NodeJS.ErrnoException, settings);
  }
  const warming = new AbortController();
  files.warm(warming.signal).catch((err: unknown) => log.warn({ err }, 'Could not read a built file'));

  return {
    services: running.services,
    port: (server.address() as AddressInfo).port,
    async stop() {
      warming.abort();
      await stopServer(server, running);
    },
  };
}

/** Astro's renderer costs memory and start-up time, and a site of forms alone needs it only for a 404. */
function lazyAstro(build: Build, log: Log): RequestListener {
  const { site } = build;
  const findRoute = routeFinder(site);
  const loadAstro = loadOnce<{ handler: RequestListener }>(
    () => import(pathToFileURL(site.serverEntry).href),
  );
  process.env.ASTRO_NODE_AUTOSTART = 'disabled';
  return (request, response) => {
    stampRequest(site, findRoute, request);
    explainMissingForm(build, request, response);
    loadAstro()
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
