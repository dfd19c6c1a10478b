import { runHourly } from '../../services/hourly.ts';
import { removeFiles, type UploadServices } from './discard.ts';

/** A draft may name the file, and is kept for seven days. */
const UNCLAIMED_MS = 8 * 24 * 60 * 60 * 1000;

export async function sweepUploads(services: UploadServices, now = Date.now()): Promise<void> {
  const before = new Date(now - UNCLAIMED_MS);
  await removeFiles(services, await services.store.removeAbandonedUploads(before));
  await services.files.removeUnfinished(before);
}

/** Sweeps now and every hour. The result stops that, and waits for a sweep under way. */
export function startSweeping(services: UploadServices): () => Promise<void> {
  return runHourly(() =>
    sweepUploads(services).catch((err: unknown) => services.log.warn({ err }, 'The sweep of uploads failed')),
  );
}
