/** Keeps a running server's catalogue up with what any instance or command has published, closed or opened. */
import type { Site, Standing } from '../config/site.ts';
import { everyField, type Definition } from '../engine/form.ts';
import type { Log } from '../errors/log.ts';
import { lastChange } from '../store/publishing/changes.ts';
import { listLive, type Live } from '../store/publishing/live.ts';
import { listStandings } from '../store/publishing/standings.ts';
import type { Store } from '../store/store.ts';
import type { Catalogue, MadeForms } from './catalogue.ts';
import { goLive } from './versions.ts';

interface Follower {
  site: Site;
  catalogue: Catalogue;
  store: Store;
  log: Log;
}

interface Progress {
  /** The store's last change that the catalogue has. */
  seen?: string;
  /** The latest look at the store, and whether it has yet to begin. */
  look: Promise<void>;
  isQueued: boolean;
}

/** One small query each time. With the bundler's work, a change is live well within two seconds. */
const POLL_MS = 250;

const progresses = new WeakMap<Catalogue, Progress>();

/** Whether a version can go live with no file. `astro dev` serves the files that are being edited. */
export function publishesToStore({ site }: Pick<Follower, 'site'>): boolean {
  return site.publish !== false && !site.contentFolder;
}

/** The site's own types that a definition uses, and that are not among `names`. */
export function missingTypes({ pages }: Definition, names: Iterable<string>): string[] {
  const used = new Set(everyField(pages).flatMap(({ custom }) => custom ?? []));
  return [...used.difference(new Set(names))];
}

async function withAssets({ site, catalogue, log }: Follower, definition: Definition): Promise<MadeForms> {
  if (catalogue.isBuilt(definition)) return catalogue.asBuilt(definition.handle);
  const definitions = [definition];
  try {
    const { assetOptionsOf, buildFormAssets } = await import('../bundle/assets.ts');
    return { ...(await buildFormAssets(definitions, assetOptionsOf(site, catalogue.types))), definitions };
  } catch (err) {
    log.error(
      { err, form: definition.handle },
      'A published form’s script was not made, so it works without one',
    );
    return { definitions, islands: {}, styles: {} };
  }
}

async function takeUp(follower: Follower, { handle, workspace, form, version }: Live): Promise<void> {
  const { catalogue, store, log } = follower;
  const served = catalogue.find(handle);
  if (served?.version === version && served.workspace === workspace) return;
  const definition = (await store.getVersion(form, version))!;
  const types = missingTypes(definition, catalogue.types.custom.keys());
  if (types.length > 0) {
    log.warn({ form: handle, version, types }, 'A published form needs field types that this build lacks');
    return;
  }
  await goLive(follower, await withAssets(follower, definition));
  log.info({ form: handle, version }, 'A published version is live');
}

async function standingsOf({ catalogue, store }: Follower): Promise<Map<string, Standing>> {
  const all = await listStandings(store.db);
  const served = all.filter(({ handle, workspace }) => catalogue.find(handle)?.workspace === workspace);
  return new Map(served.map(({ handle, standing }) => [handle, standing]));
}

/**
 * A publication that another instance's deploy has ended stays here. This instance is then an old one, and serves
 * what it served until it is stopped.
 */
async function look(follower: Follower, progress: Progress): Promise<void> {
  const { catalogue, store } = follower;
  const change = await lastChange(store.db);
  if (change === progress.seen) return;
  if (publishesToStore(follower)) {
    for (const live of await listLive(store.db, { isPublished: true })) await takeUp(follower, live);
  }
  catalogue.setStandings(await standingsOf(follower));
  progress.seen = change;
}

/** Resolves when the catalogue has every change that the store had at the call. Calls at one time share a look. */
export function catchUp(follower: Follower): Promise<void> {
  const progress = progresses.get(follower.catalogue) ?? { look: Promise.resolve(), isQueued: false };
  progresses.set(follower.catalogue, progress);
  const begin = (): Promise<void> => {
    progress.isQueued = false;
    return look(follower, progress);
  };
  if (!progress.isQueued) progress.look = progress.look.then(begin, begin);
  progress.isQueued = true;
  return progress.look;
}

/** For a change that is made already. If this look at the store fails, the next brings it here. */
export function showAtOnce(follower: Follower): Promise<void> {
  return catchUp(follower).catch(() => undefined);
}

/** A script or stylesheet that was made after the build. Its page may have come from an instance that is ahead. */
export async function madeFile(follower: Follower, name: string): Promise<string | undefined> {
  if (follower.catalogue.file(name) === undefined) await showAtOnce(follower);
  return follower.catalogue.file(name);
}

/** The result stops it. While the store is down, the forms stay as they are. */
export function startFollowing(follower: Follower): () => Promise<void> {
  let polling: Promise<void> | undefined;
  let isFailing = false;

  async function poll(): Promise<void> {
    try {
      await catchUp(follower);
      isFailing = false;
    } catch (err) {
      if (!isFailing) follower.log.warn({ err }, 'Could not look for published forms');
      isFailing = true;
    }
    polling = undefined;
  }

  const timer = setInterval(() => void (polling ??= poll()), POLL_MS).unref();
  return async () => {
    clearInterval(timer);
    await polling;
  };
}
