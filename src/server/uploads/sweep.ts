import type { Services } from '../services.ts';

const HOUR_MS = 60 * 60 * 1000;
/** A day longer than a draft, which may refer to the file, lasts. */
const UNCLAIMED_MS = 8 * 24 * HOUR_MS;

type Keepers = Pick<Services, 'store' | 'files' | 'log'>;

/** Records go first, so that no submission can claim a file that is about to be removed. */
export async function sweepUploads({ store, files, log }: Keepers, now = Date.now()): Promise<void> {
  const before = new Date(now - UNCLAIMED_MS);
  for (const id of await store.removeAbandonedUploads(before)) {
    await files.remove(id).catch((err: unknown) => log.warn({ err, id }, 'An upload could not be removed'));
  }
  await files.removeUnfinished(before);
}

/** Sweeps now and every hour. The result stops that, and waits for a sweep under way. */
export function startSweeping(keepers: Keepers): () => Promise<void> {
  const sweep = (): Promise<void> =>
    sweepUploads(keepers).catch((err: unknown) => keepers.log.warn({ err }, 'The sweep of uploads failed'));
  let latest = sweep();
  const timer = setInterval(() => void (latest = latest.then(sweep)), HOUR_MS).unref();
  return () => {
    clearInterval(timer);
    return latest;
  };
}
