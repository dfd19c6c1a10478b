import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { Db } from '../db.ts';
import { groupCommit } from '../group-commit.ts';
import type { Count, CounterState, Counters } from '../store.ts';

/** One statement for the batch, by the database's clock. Keys are locked in order, so instances cannot deadlock. */
async function addCounts(db: Db, batch: Count[]): Promise<CounterState[]> {
  const sums = Array.from(
    Map.groupBy(batch, ({ key }) => key),
    ([key, counts]) => ({ ...counts[0]!, key, points: counts.reduce((sum, { points }) => sum + points, 0) }),
  );
  const { rows } = await sql<CounterState & { key: string }>`
    insert into rate_limits as held (key, total, ends_at)
    select key, points, now() + make_interval(secs => seconds)
    from json_to_recordset(${JSON.stringify(sums)}) as sums (key text, points bigint, seconds float8)
    order by key
    on conflict (key) do update set
      total = excluded.total + case when held.ends_at > now() then held.total else 0 end,
      ends_at = case when held.ends_at > now() then held.ends_at else excluded.ends_at end
    returning key, total, extract(epoch from ends_at - now()) as "secondsLeft"`.execute(db);
  const tallies = new Map(rows.map(({ key, ...tally }) => [key, tally]));
  // From the last back, so that each learns the total as of its own turn.
  return batch
    .toReversed()
    .map(({ key, points }) => {
      const tally = tallies.get(key)!;
      tallies.set(key, { ...tally, total: tally.total - points });
      return tally;
    })
    .reverse();
}

export function postgresCounters(db: Db): Counters & { close(): Promise<void> } {
  const counts = groupCommit((batch: Count[]) => addCounts(db, batch));
  return {
    add: (count) => counts.add({ ...count, key: hash('sha256', count.key, 'base64url') }),
    close: counts.drain,
  };
}
