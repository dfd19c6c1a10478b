import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { Db } from '../db.ts';
import { groupCommit } from '../group-commit.ts';
import type { KeptPost, LastPosts } from '../store.ts';

/** A sender's name holds their address, which the store must not. */
const keyOf = (sender: string): string => hash('sha256', sender, 'base64url');

export function postgresLastPosts(db: Db): LastPosts & { close(): Promise<void> } {
  // Views of a form have no rate limit, so however many come, they take one connection.
  const forgotten = groupCommit(async (keys: string[]) => {
    await sql`delete from last_posts where key = any(${keys})`.execute(db);
    return keys.map(() => undefined);
  });
  // Each post of a page asks, so those that arrive together share a query.
  const found = groupCommit(async (keys: string[]) => {
    const { rows } = await sql<KeptPost & { key: string }>`select key, digest, attempt from last_posts
      where key = any(${keys}) and ends_at > now()`.execute(db);
    const posts = new Map(rows.map(({ key, ...post }) => [key, post]));
    return keys.map((key) => posts.get(key));
  });
  return {
    async keep(sender, { digest, attempt }, seconds) {
      const isRepeat = sql`held.digest = excluded.digest and held.ends_at > now()`;
      const { rows } = await sql<{ attempt: string }>`
        insert into last_posts as held (key, digest, attempt, ends_at)
        values (${keyOf(sender)}, ${digest}, ${attempt}, now() + make_interval(secs => ${seconds}))
        on conflict (key) do update set
          digest = excluded.digest,
          attempt = case when ${isRepeat} then held.attempt else excluded.attempt end,
          ends_at = case when ${isRepeat} then held.ends_at else excluded.ends_at end
        returning attempt`.execute(db);
      return rows[0]!.attempt;
    },
    get: (sender) => found.add(keyOf(sender)),
    forget: (sender) => forgotten.add(keyOf(sender)),
    close: () => found.drain().then(forgotten.drain),
  };
}
