import { removeFiles, type UploadServices } from './discard.ts';

const HOUR_MS = 60 * 60 * 1000;
/** A draft may name the file, and is kept for seven days. */
const UNCLAIMED_MS = 8 * 24 * HOUR_MS;

export async function sweepUploads(services: UploadServices, now = Date.now()): Promise<void> {
  const before = new Date(now - UNCLAIMED_MS);
  await removeFiles(services, await services.store.removeAbandonedUploads(before));
  await services.files.removeUnfinished(before);
}

/** Sweeps now and every hour. The result stops that, and waits for a sweep under way. */
export function startSweeping(services: UploadServices): () => Promise<void> {
  const sweep = (): Promise<void> =>
    sweepUploads(services).catch((err: unknown) => services.log.warn({ err }, 'The sweep of uploads failed'));
  let latest = sweep();
  const timer = setInterval(() => void (latest = latest.then(sweep)), HOUR_MS).unref();
  return () => {
    clearInterval(timer);
    return latest;
  };
}
