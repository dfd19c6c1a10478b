import { runHourly } from '../../services/hourly.ts';
import type { Services } from '../../services/services.ts';
import { pruneStarts } from '../../store/starts/rows.ts';

/** Since its last use. It outlasts a draft and a link to finish later. */
export const START_LIFE_MS = 35 * 24 * 60 * 60 * 1000;

/** Prunes now and every hour. The result stops that, and waits for a batch under way. */
export function startPruning({ store, log }: Pick<Services, 'store' | 'log'>): () => Promise<void> {
  return runHourly((signal) =>
    pruneStarts(store.db, new Date(Date.now() - START_LIFE_MS), signal).catch((err: unknown) =>
      log.warn({ err }, 'Old starts could not be deleted'),
    ),
  );
}
