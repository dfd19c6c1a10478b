import type { IncomingMessage, ServerResponse } from 'node:http';
import { announceStudio, originOf, workspacesOf } from '../../src/accounts/first-run.ts';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { goLiveAlone } from '../../src/catalogue/versions.ts';
import { readSettings } from '../../src/config/settings.ts';
import { withToken } from '../../src/config/site.ts';
import { announceMail } from '../../src/delivery/letters/announce.ts';
import { sendsMail } from '../../src/services/mail-readiness.ts';
import { current, type RunningApp } from '../../src/http/current.ts';
import { namesSubmission, opensBackLink } from '../../src/http/node/divert.ts';
import { explainMissingForm } from '../../src/http/node/missing-form.ts';
import { mount, type Host, type Listener } from '../../src/http/node/mount.ts';
import { startApp } from '../../src/http/start.ts';
import type { Bundle } from './bundle.ts';
import { hideStorePlugin } from './hide-store.ts';
import type { VitePlugin } from './vite.ts';

export interface DevServer {
  plugins: VitePlugin[];
  /** `astro dev` ignores PORT. As in the built server, PORT wins over Astro's config, and `--port` over both. */
  port?: number;
  /** Answers with these forms from now on. */
  update(bundle: Bundle): Promise<void>;
  listening(port: number): Promise<void>;
  stop(): Promise<void>;
}

/** Astro renders a form's pages at each request here, from the catalogue. */
const diverts: Host['diverts'] = (page, { catalogue }) =>
  namesSubmission(page) || opensBackLink(page) || !!catalogue.stateOf(page.handle);

async function closeApp(): Promise<void> {
  await (await current.running?.catch(() => undefined))?.close();
}

export function createDevServer(): DevServer {
  const settings = readSettings();
  const hasPortFlag = process.argv.some((argument) => /^--port(=|$)/.test(argument));
  let running: RunningApp | undefined;
  let app: Listener | undefined;
  let origin: string | undefined;
  let announced: string | undefined;
  let isMailAnnounced = false;

  async function start({ site: bundled, forms, content }: Bundle): Promise<void> {
    // A change to Astro's config restarts the integration, and may change any setting.
    await closeApp();
    const site = { ...withToken(bundled, settings), contentFolder: content.folder, devOrigin: origin };
    current.layoutPages = new Map();
    running = await startApp({ site, catalogue: new Catalogue(forms, current.layoutPages) }, settings);
    app = mount(running, { diverts, ownsProcess: false });
  }

  async function reload({ services }: RunningApp, { site, forms }: Bundle): Promise<void> {
    services.site.ownPaths = site.ownPaths;
    await goLiveAlone(services, forms);
  }

  /** Once the server listens and has a store, and again when the site's workspaces change or it first has mail. */
  async function announce(): Promise<void> {
    if (!origin || !running) return;
    const { services } = running;
    services.site.devOrigin = origin;
    if (!isMailAnnounced && services.catalogue.all().some(sendsMail)) {
      isMailAnnounced = true;
      await announceMail(services);
    }
    const workspaces = workspacesOf(services.catalogue).join();
    if (announced === workspaces) return;
    announced = workspaces;
    await announceStudio(services, origin);
  }

  function handle(request: IncomingMessage, response: ServerResponse, next: () => void): void {
    if (running) explainMissingForm(running.services, request, response);
    if (app) void app(request, response, () => next());
    else next();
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
    port: process.env.PORT?.trim() && !hasPortFlag ? settings.port : undefined,
    async update(bundle) {
      await (running ? reload(running, bundle) : start(bundle));
      await announce();
    },
    async listening(port) {
      origin = originOf({ address: settings.host, port });
      await announce();
    },
    stop: closeApp,
  };
}
