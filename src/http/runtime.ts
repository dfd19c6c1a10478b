import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { announceStudio, originOf } from '../accounts/first-run.ts';
import { installFieldTypes } from '../fields/custom/registry.ts';
import { createApp } from './app.ts';
import { current } from './current.ts';
import { startDelivering, wakingStore } from '../delivery/worker.ts';
import { keepOutOfGit } from '../store/git-ignore.ts';
import { stampEveryRequest } from './node/handover.ts';
import { watchedStore } from '../store/health.ts';
import { warnOfLeftBehind } from '../catalogue/left-behind.ts';
import { createLog, startCountingRefusals, type Log } from '../errors/log.ts';
import { explainEveryMissingForm } from './node/missing-form.ts';
import { dropDeployedDrafts } from '../editing/deployed.ts';
import { startRetention } from '../results/retention.ts';
import { stopOnSignal, stopServer } from './node/stop.ts';
import { readSettings, StartError, unknownSettings, type Settings } from '../config/settings.ts';
import { readSiteFile, type SiteFile } from '../catalogue/site-file.ts';
import type { Site } from '../config/site.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import {
  openFiles,
  refusePublicUploads,
  refuseUnwritableUploads,
  uploadsFolder,
} from '../store/files/location.ts';
import type { FileStorage } from '../store/files/storage.ts';
import { startSweeping } from '../intake/uploads/sweep.ts';

export interface Runtime {
  readonly settings: Settings;
  readonly store: Store;
  readonly files: FileStorage;
  readonly log: Log;
  app: ReturnType<typeof createApp>;
  /** Saves the new definitions' versions, then answers with them. */
  swap(site: Site): Promise<void>;
  close(): Promise<void>;
}

/** Opens the store and makes the result the runtime of this process. */
export function startRuntime(site: Site, settings: Settings): Promise<Runtime> {
  // Set at once: the adapter may listen, and render pages, while the store is still opening.
  current.site = withToken(site, settings);
  return (current.runtime = createRuntime(site, settings));
}

export function startBuiltRuntime(site: SiteFile, settings: Settings): Promise<Runtime> {
  current.formRoutes = new Set(site.formRoutes);
  return startRuntime(site, settings);
}

/** Runs ahead of Astro's server entry. Under `askwell serve` the runtime is there already. */
export async function startBesideAstro(siteFile: URL): Promise<void> {
  if (current.runtime) return;
  try {
    const site = readSiteFile(siteFile);
    const settings = readSettings();
    refusePublicUploads(settings, fileURLToPath(new URL(site.clientDir, siteFile)));
    stampEveryRequest(site);
    explainEveryMissingForm(site);
    const listening = nextListeningServer();
    const runtime = await startBuiltRuntime(site, settings);
    void listening.then((server) => {
      const { port } = server.address() as AddressInfo;
      // A server of the site's own that imports the handler decides for itself how it stops.
      if (process.env.ASTRO_NODE_AUTOSTART !== 'disabled') stopOnSignal(() => stopServer(server, runtime));
      runtime.log.info({ port }, 'The server started');
      return announceStudio({ ...runtime, site }, originOf({ address: settings.host, port }));
    });
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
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

async function createRuntime(first: Site, settings: Settings): Promise<Runtime> {
  await installFieldTypes(first.fieldTypes);
  const log = createLog(settings.logLevel);
  for (const warning of unknownSettings()) log.warn(warning);
  refuseUnwritableUploads(settings);
  const store = watchedStore(await open(first, settings, log));
  try {
    // Astro copies this folder into the next build.
    refusePublicUploads(settings, 'public');
  } catch (error) {
    await store.close();
    throw error;
  }
  if (!settings.bucket) keepOutOfGit(uploadsFolder(settings));
  const files = openFiles(settings);
  const stopSweeping = startSweeping({ store, files, log });
  const { retentionDays } = settings;
  const stopRetention = retentionDays ? startRetention({ store, files, log }, retentionDays) : undefined;
  const stopCounting = startCountingRefusals(log);
  const deliveries = startDelivering({ site: first, store, settings, log });
  const services = { store: wakingStore(store, deliveries), files, settings, log };
  const runtime: Runtime = {
    settings,
    store,
    files,
    log,
    app: createApp({ site: withToken(first, settings), ...services }),
    async swap(next) {
      await store.saveVersions(next.definitions);
      await warnOfLeftBehind({ store, log }, next.definitions);
      current.site = withToken(next, settings);
      runtime.app = createApp({ site: current.site, ...services });
    },
    async close() {
      current.runtime = undefined;
      stopCounting();
      await stopRetention?.();
      await stopSweeping();
      await deliveries.stop();
      await store.close();
    },
  };
  return runtime;
}

async function open(site: Site, settings: Settings, log: Log): Promise<Store> {
  try {
    const store = await openStore(settings.databaseUrl);
    await store.saveVersions(site.definitions);
    await warnOfLeftBehind({ store, log }, site.definitions);
    if (site.studio) await dropDeployedDrafts(store.db, site);
    return store;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new StartError(`The store at ASKWELL_DATABASE_URL did not open. ${reason}`, { cause });
  }
}

/** The server's environment wins over the build's. */
export function withToken<S extends Site>(site: S, settings: Settings): S {
  return { ...site, originTrialToken: settings.originTrialToken ?? site.originTrialToken };
}
