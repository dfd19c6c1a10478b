import { deleteSubmissions } from './owner/deletion.ts';
import type { Services } from './services.ts';
import { allForms } from './store/forms.ts';

const HOUR_MS = 60 * 60 * 1000;
/** Small, because new submissions wait while a batch is deleted. */
const BATCH = 100;

type Keepers = Pick<Services, 'store' | 'files' | 'log'>;

/** Deletes the submissions that arrived before then, also of forms that the site no longer has. */
export async function deleteExpired(keepers: Keepers, before: Date, signal?: AbortSignal): Promise<void> {
  const { store, log } = keepers;
  for (const { id: form, handle, workspace } of await allForms(store.reports)) {
    let deleted = 0;
    for (let after = 0; !signal?.aborted;) {
      const rows = await store.reports
        .selectFrom('submissions')
        .select(['seq', 'id'])
        .where('form', '=', form)
        .where('seq', '>', after)
        .where('submitted_at', '<', before.toISOString())
        .orderBy('seq')
        .limit(BATCH)
        .execute();
      const ids = rows.map(({ id }) => id);
      deleted += await deleteSubmissions(keepers, form, ids);
      if (rows.length < BATCH) break;
      after = rows.at(-1)!.seq;
    }
    if (deleted > 0)
      log.info({ form: handle, workspace, deleted }, 'Submissions past the retention period were deleted');
  }
}

/** Deletes now and every hour. The result stops that, and waits for a batch under way. */
export function startRetention(keepers: Keepers, days: number): () => Promise<void> {
  const stop = new AbortController();
  const run = (): Promise<void> =>
    deleteExpired(keepers, new Date(Date.now() - days * 24 * HOUR_MS), stop.signal).catch((err: unknown) =>
      keepers.log.error({ err }, 'Submissions past the retention period could not be deleted'),
    );
  let latest = run();
  const timer = setInterval(() => void (latest = latest.then(run)), HOUR_MS).unref();
  return () => {
    clearInterval(timer);
    stop.abort();
    return latest;
  };
}
