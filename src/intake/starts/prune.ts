import { runHourly } from '../../services/hourly.ts';
import type { Services } from '../../services/services.ts';
import { pruneStarts } from '../../store/starts/rows.ts';
import { pruneMarks } from '../../store/studies/funnel.ts';

/** Since its last use. It outlasts a draft and a link to finish later. */
export const START_LIFE_MS = 35 * 24 * 60 * 60 * 1000;

/** Prunes now and every hour. The result stops that, and waits for a batch under way. */
export function startPruning({ store, log }: Pick<Services, 'store' | 'log'>): () => Promise<void> {
  return runHourly(async (signal) => {
    const before = new Date(Date.now() - START_LIFE_MS);
    await pruneStarts(store.db, before, signal)
      .then(() => pruneMarks(store.db, before, signal))
      .catch((err: unknown) => log.warn({ err }, 'Old starts could not be deleted'));
  });
}
