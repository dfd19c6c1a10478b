import { sql } from 'kysely';
import type { Db } from '../db.ts';

const SWEEP_EVERY_MS = 60_000;

/** Deletes the rows whose time is over, until the function that it returns is called. */
export function startSweeping(db: Db, name: 'rate_limits' | 'last_posts'): () => void {
  const table = sql.table(name);
  const sweep = sql`delete from ${table} where key in
    (select key from ${table} where ends_at <= now() for update skip locked)`;
  // After a failure, the next sweep takes those rows too.
  const timer = setInterval(() => void sweep.execute(db).catch(() => undefined), SWEEP_EVERY_MS).unref();
  return () => clearInterval(timer);
}
