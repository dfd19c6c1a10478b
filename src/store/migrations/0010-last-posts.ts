import { sql, type Kysely } from 'kysely';
import type { Database } from '../database.ts';

export async function createLastPosts(db: Kysely<unknown>, { isShared }: Database): Promise<void> {
  if (!isShared) return;
  // Unlogged: a row matters for seconds, so it is not worth a sync to disk.
  await sql`create unlogged table last_posts
    (key text primary key, digest text not null, attempt text not null, ends_at timestamptz not null)`.execute(
    db,
  );
}
