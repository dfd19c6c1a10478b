import { createStore } from '../create.ts';
import type { DatabaseOptions } from '../database.ts';
import { createQueries } from '../queries.ts';
import type { Store } from '../store.ts';
import { connect } from './connect.ts';
import { postgresCounters } from './counters.ts';
import { openPostgres } from './database.ts';
import { postgresLastPosts } from './last-posts.ts';

/** A search may read a whole form to fill one page. */
const REPORT_TIMEOUT_MS = 60_000;

export async function openPostgresStore(url: string, options: DatabaseOptions): Promise<Store> {
  await (await openPostgres(url, options)).destroy();
  const { busyTimeoutMs: timeoutMs = 5000, readOnly } = options;
  const intake = connect(url, { size: 4, timeoutMs, readOnly });
  const db = connect(url, { size: 4, timeoutMs, readOnly });
  const reports = connect(url, { size: 2, timeoutMs: REPORT_TIMEOUT_MS, readOnly: true });
  const counters = postgresCounters(intake);
  const lastPosts = postgresLastPosts(intake);
  const store = createStore(createQueries(intake), createQueries(db), createQueries(reports), {
    db,
    reports,
  });
  return {
    ...store,
    counters,
    lastPosts,
    async close() {
      await Promise.all([counters.close(), lastPosts.close(), store.close()]);
    },
  };
}
