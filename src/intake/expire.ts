import { runHourly } from '../services/hourly.ts';
import type { Services } from '../services/services.ts';
import { dropOldCopies } from '../store/coming-back/edit-links.ts';
import { eraseExpired } from '../store/coming-back/saved-answers.ts';
import { pruneStarts } from '../store/starts/rows.ts';
import { pruneMarks } from '../store/studies/funnel.ts';

/** Since its last use. It outlasts a draft and a link to finish later. */
const START_LIFE_MS = 35 * 24 * 60 * 60 * 1000;

/** Erases the copies of edit secrets, the saved answers, the starts and the funnel's marks whose time is up. */
export async function expire(
  { store: { db } }: Pick<Services, 'store'>,
  signal?: AbortSignal,
): Promise<void> {
  await dropOldCopies(db);
  await eraseExpired(db);
  const before = new Date(Date.now() - START_LIFE_MS);
  await pruneStarts(db, before, signal);
  await pruneMarks(db, before, signal);
}

/** Runs now and every hour. The result stops that, and waits for a batch under way. */
export function startExpiring(services: Pick<Services, 'store' | 'log'>): () => Promise<void> {
  return runHourly((signal) =>
    expire(services, signal).catch((err: unknown) =>
      services.log.warn({ err }, 'Expired links and starts could not be erased'),
    ),
  );
}
