/** Astro's own server reaches the app through the injected routes. */
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { existsSync, readdirSync } from 'node:fs';
import { Server, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { announceStudio, originOf } from '../../accounts/first-run.ts';
import { readBuild, type Build } from '../../catalogue/build-output.ts';
import { readSettings, StartError } from '../../config/settings.ts';
import { announceMail } from '../../delivery/letters/announce.ts';
import { current } from '../current.ts';
import { divertWellKnown } from '../oauth/well-known.ts';
import { routeFinder } from '../routes.ts';
import { startBuiltApp } from '../start.ts';
import { appUrl, isSharedPageWrong, llmsUrl, pageRequest } from './divert.ts';
import { stampRequest } from './handover.ts';
import { explainMissingForm } from './missing-form.ts';
import { stopOnSignal, stopServer } from './stop.ts';
import { PICTURES_PATH } from '../../engine/referred.ts';
import { IMMUTABLE, PICTURE_HEADERS } from '../../render/headers.ts';

/** That server offers no hook of its own, but Node announces each request before handling it. */
function prepareEveryRequest(build: Build): void {
  const { site, catalogue } = build;
  const findRoute = routeFinder(site);
  const folder = join(site.clientDir, PICTURES_PATH);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const builtPictures = new Set<unknown>(names.map((name) => site.base + PICTURES_PATH + name));
  subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse };
    divertWellKnown(site, request);
    // The adapter sends the build's own pictures, and knows none of their headers.
    if (builtPictures.has(request.url?.split('?', 1)[0]))
      response.setHeaders(new Headers({ ...PICTURE_HEADERS, 'Cache-Control': IMMUTABLE }));
    const page = pageRequest(build, request);
    const isMade = page && (!catalogue.isBuilt(page.form) || isSharedPageWrong(page, build));
    request.url = isMade ? appUrl(site, page) : (llmsUrl(build, request) ?? request.url);
    stampRequest(site, findRoute, request);
    explainMissingForm(build, request, response);
  });
}

/** The adapter tells neither its server nor its port, which may come from Astro's config. Node does. */
function nextListeningServer(): Promise<Server> {
  const channel = 'tracing:net.server.listen:asyncEnd';
  return new Promise((resolve) => {
    subscribe(channel, function onListening(message) {
      const { server } = message as { server: unknown };
      if (!(server instanceof Server) || typeof server.address() === 'string') return;
      unsubscribe(channel, onListening);
      resolve(server as Server);
    });
  });
}

/** Runs ahead of Astro's server entry. Under `askwell serve` the runtime is there already. */
export async function startBesideAstro(siteFile: URL): Promise<void> {
  if (current.running) return;
  try {
    const settings = readSettings();
    const build = readBuild(siteFile, settings);
    prepareEveryRequest(build);
    const listening = nextListeningServer();
    const running = await startBuiltApp(build, settings);
    void listening.then(async (server) => {
      const { port } = server.address() as AddressInfo;
      // A server of the site's own that imports the handler decides for itself how it stops.
      if (process.env.ASTRO_NODE_AUTOSTART !== 'disabled') stopOnSignal(() => stopServer(server, running));
      running.services.log.info({ port }, 'The server started');
      await announceMail(running.services);
      return announceStudio(running.services, originOf({ address: settings.host, port }));
    });
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}
