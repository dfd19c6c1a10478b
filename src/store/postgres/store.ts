import { sql } from 'kysely';
import { createStore } from '../create.ts';
import type { DatabaseOptions } from '../database.ts';
import type { Db } from '../db.ts';
import { createQueries } from '../queries.ts';
import type { Store } from '../store.ts';
import { connect } from './connect.ts';
import { postgresCounters } from './counters.ts';
import { openPostgres } from './database.ts';
import { postgresLastPosts } from './last-posts.ts';

/** A search may read a whole form to fill one page. */
const REPORT_TIMEOUT_MS = 60_000;
const EXPIRE_EVERY_MS = 60_000;

/** After a failure, the next call takes those rows too. */
function deleteEndedRows(db: Db): void {
  for (const table of [sql.table('rate_limits'), sql.table('last_posts')]) {
    sql`delete from ${table} where key in
      (select key from ${table} where ends_at <= now() for update skip locked)`
      .execute(db)
      .catch(() => undefined);
  }
}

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
  const timer = setInterval(() => deleteEndedRows(intake), EXPIRE_EVERY_MS).unref();
  return {
    ...store,
    counters,
    lastPosts,
    async close() {
      clearInterval(timer);
      await Promise.all([counters.close(), lastPosts.close(), store.close()]);
    },
  };
}
