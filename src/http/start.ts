import type { Build } from '../catalogue/build-output.ts';
import { catchUp, startFollowing } from '../catalogue/follow.ts';
import { recordVersions } from '../catalogue/versions.ts';
import { StartError, unknownSettings, type Settings } from '../config/settings.ts';
import { startDelivering, wakingStore } from '../delivery/worker.ts';
import { createLog, startCountingRefusals, type Log } from '../errors/log.ts';
import { importSiteTypes } from '../fields/custom/site-types.ts';
import { startExpiring } from '../intake/expire.ts';
import { startSweeping } from '../intake/uploads/sweep.ts';
import { settleDeploy } from '../publishing/deploy.ts';
import { startIndexing } from '../results/blocks/indexer.ts';
import { startRetention } from '../results/retention.ts';
import {
  openFiles,
  refusePublicUploads,
  refuseUnwritableUploads,
  uploadsFolder,
} from '../store/files/location.ts';
import { keepOutOfGit } from '../store/git-ignore.ts';
import { watchedStore } from '../store/health.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { createApp } from './app.ts';
import { current, type RunningApp, type Served } from './current.ts';
import { startFinishing } from '../results/erasure/finish.ts';
import { startClearingFiles } from '../editing/files/clear.ts';

/** Opens the store and makes the result the runtime of this process. */
export function startApp(served: Served, settings: Settings): Promise<RunningApp> {
  // Set at once: the adapter may listen, and render pages, while the store is still opening.
  current.served = served;
  current.running = start(served, settings);
  return current.running;
}

export function startBuiltApp(build: Build, settings: Settings): Promise<RunningApp> {
  refusePublicUploads(settings, build.site.clientDir);
  current.formRoutes = new Set(build.site.formRoutes);
  return startApp(build, settings);
}

async function start(served: Served, settings: Settings): Promise<RunningApp> {
  const { site, catalogue } = served;
  catalogue.types = await importSiteTypes(site.fieldTypes);
  const log = createLog(settings.logLevel);
  for (const warning of unknownSettings()) log.warn(warning);
  refuseUnwritableUploads(settings);
  const store = watchedStore(await open(served, settings, log));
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
  const stopExpiring = startExpiring({ store, log });
  const stopClearing = startClearingFiles({ store, log });
  const stopFinishing = startFinishing({ store, files, log });
  const { retentionDays } = settings;
  const stopRetention = retentionDays ? startRetention({ store, files, log }, retentionDays) : undefined;
  const stopIndexing = startIndexing({ store, log });
  const stopCounting = startCountingRefusals(log);
  const deliveries = startDelivering({ site, catalogue, store, settings, log });
  const services = { site, catalogue, store: wakingStore(store, deliveries), files, settings, log };
  const stopFollowing = startFollowing(services);
  return {
    services,
    app: createApp(services),
    async close() {
      current.running = undefined;
      stopCounting();
      await stopFollowing();
      await stopRetention?.();
      await stopIndexing();
      await stopFinishing();
      await stopSweeping();
      await stopExpiring();
      await stopClearing();
      await deliveries.stop();
      await store.close();
    },
  };
}

async function open({ site, catalogue }: Served, settings: Settings, log: Log): Promise<Store> {
  try {
    const store = await openStore(settings.databaseUrl);
    await recordVersions({ store, log }, [...catalogue.all()], catalogue.builtContents);
    // `astro dev` is no deploy, even where it shares a store with one.
    if (!site.contentFolder) await settleDeploy({ site, catalogue, store, log });
    await catchUp({ site, catalogue, store, log });
    return store;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new StartError(`The store at ASKWELL_DATABASE_URL did not open. ${reason}`, { cause });
  }
}
