import { runHourly } from '../../services/hourly.ts';
import type { Services } from '../../services/services.ts';
import { dropOldCopies } from '../../store/coming-back/edit-links.ts';
import { eraseExpired } from '../../store/coming-back/saved-answers.ts';

/** Erases the copies of edit secrets, and the saved answers, whose time is up. */
export async function sweepLinks({ store }: Pick<Services, 'store'>): Promise<void> {
  await dropOldCopies(store.db);
  await eraseExpired(store.db);
}

/** Sweeps now and every hour. The result stops that, and waits for a sweep under way. */
export function startSweepingLinks(services: Pick<Services, 'store' | 'log'>): () => Promise<void> {
  return runHourly(() =>
    sweepLinks(services).catch((err: unknown) => services.log.warn({ err }, 'The sweep of links failed')),
  );
}
