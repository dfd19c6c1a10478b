/** The last step of every deletion: its files are removed, and the store's own files are wiped. */
import type { Services } from '../../services/services.ts';
import { runEvery } from '../../services/hourly.ts';
import { filesToRemove, hasChores, tickOff, tickOffFiles, turnDue } from '../../store/erasure/chores.ts';
import { COMPACTS_UP_TO_MB, type WipeOptions } from '../../store/sqlite/wipe.ts';
import type { Store } from '../../store/store.ts';

export type DeletionServices = Pick<Services, 'store' | 'files' | 'log'>;

export interface Finished {
  /** What a fault has left on disk, and why, as a sentence. The rows are gone even so. */
  unfinished?: string;
  /** Only the store's size has kept it from being compacted. */
  awaitsCompaction?: boolean;
}

export const STRAY_COPIES = `The database is over ${COMPACTS_UP_TO_MB} MB, so stray copies of what was erased may remain in its file until it is compacted. To do that, run “npx askwell erase --compact” on the server. Submissions wait while it runs.`;

const RETRY_MS = 60_000;
/** After so many in a row, the storage is taken to be down. */
const MOST_FAILURES = 3;

/** Tells whether all are gone. One that is not stays a chore. */
export async function removeErasedFiles(
  { store, files, log }: DeletionServices,
  ids: string[],
): Promise<boolean> {
  const removed: string[] = [];
  let failures = 0;
  for (const id of ids) {
    try {
      await files.remove(id);
      removed.push(id);
      failures = 0;
    } catch (err) {
      log.error({ err, id }, 'A deleted upload is still on disk');
      if ((failures += 1) === MOST_FAILURES) break;
    }
  }
  await tickOffFiles(store.db, removed);
  return removed.length === ids.length;
}

async function removeDueFiles(services: DeletionServices, signal?: AbortSignal): Promise<boolean> {
  for (let after = ''; !signal?.aborted;) {
    const ids = await filesToRemove(services.store.db, after);
    if (ids.length === 0) return true;
    if (!(await removeErasedFiles(services, ids))) break;
    after = ids.at(-1)!;
  }
  return false;
}

async function wipeIfDue(store: Store, options: WipeOptions): Promise<void> {
  const turn = await turnDue(store.db, 'wipe');
  if (!turn && !options.isAsked) return;
  const compactTurn = await turnDue(store.db, 'compact');
  const isCompacted = (await store.wipe?.(options)) ?? true;
  if (turn) await tickOff(store.db, 'wipe', turn);
  if (isCompacted && compactTurn) await tickOff(store.db, 'compact', compactTurn);
}

const latestWipes = new WeakMap<Store, Promise<unknown>>();

/** One at a time, so the erasures that come during one share the next. Gives the reason if it fails. */
function wipeInTurn({ store, log }: DeletionServices, options: WipeOptions): Promise<string | undefined> {
  const wipe = (latestWipes.get(store) ?? Promise.resolve())
    .then(() => wipeIfDue(store, options))
    .then(
      () => undefined,
      (err: unknown) => {
        if (!options.signal?.aborted) log.warn({ err }, 'Deleted text is still in the database’s files');
        return (err as Error).message;
      },
    );
  latestWipes.set(store, wipe);
  return wipe;
}

/** Not while a wipe is due, which may yet compact the store. */
export async function awaitsCompaction({ db, wipe }: Store): Promise<boolean> {
  return !!wipe && !!(await turnDue(db, 'compact')) && !(await turnDue(db, 'wipe'));
}

/** Also does what any earlier deletion has left undone. */
export async function finishErasures(
  services: DeletionServices,
  options: WipeOptions = {},
): Promise<Finished> {
  const areRemoved = await removeDueFiles(services, options.signal);
  const reason = await wipeInTurn(services, options);
  const left = [
    reason && `Copies may still be in the database’s files: ${reason}.`,
    !areRemoved && 'Some uploaded files could not be removed yet.',
  ];
  return {
    unfinished: left.filter(Boolean).join(' ') || undefined,
    awaitsCompaction: (await awaitsCompaction(services.store)) || undefined,
  };
}

/** For a person in the Studio: `done`, and what is left. */
export function erasedWords(done: string, { unfinished, awaitsCompaction }: Finished): string {
  return [
    done,
    unfinished && `${unfinished} The server tries again every minute.`,
    awaitsCompaction && 'Stray copies may remain until the database is compacted: see the log of erasures.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Now and every minute. The result stops that. */
export function startFinishing(services: DeletionServices): () => Promise<void> {
  return runEvery(RETRY_MS, async (signal) => {
    try {
      if (await hasChores(services.store.db)) await finishErasures(services, { signal });
    } catch (err) {
      services.log.warn({ err }, 'An erasure could not be finished');
    }
  });
}
