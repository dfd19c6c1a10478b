import type { Contents } from '../../engine/referred.ts';
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';

/** It may read a disk, so it is asked only for what the store lacks. */
export type ContentLookup = Pick<Contents, 'get'>;

/** Whoever calls this knows the digest from a definition or a draft that they may read. */
export async function readContent(db: Db, digest: string): Promise<Uint8Array | undefined> {
  const row = await db
    .selectFrom('referred_contents')
    .select('bytes')
    .where('digest', '=', digest)
    .executeTakeFirst();
  return row?.bytes;
}

/** A version's files are never cleared, so these need no writing. */
async function keptForGood(db: Db, digests: string[]): Promise<string[]> {
  const rows = await db
    .selectFrom('referred_contents')
    .select('digest')
    .where('digest', 'in', digests)
    .where('digest', 'in', db.selectFrom('version_files').select('digest').where('digest', 'in', digests))
    .execute();
  return rows.map(({ digest }) => digest);
}

/** Call it outside a transaction, just before the one that names them: the intake then waits for one file at most. */
export async function keepContents(
  db: Db,
  digests: Iterable<string>,
  contents: ContentLookup,
): Promise<void> {
  for (const batch of inBatches([...new Set(digests)])) {
    for (const digest of new Set(batch).difference(new Set(await keptForGood(db, batch)))) {
      const bytes = contents.get(digest);
      if (!bytes) continue;
      const kept_at = new Date().toISOString();
      await db
        .insertInto('referred_contents')
        .values({ digest, size: bytes.length, kept_at, bytes })
        .onConflict((conflict) => conflict.column('digest').doUpdateSet({ kept_at }))
        .execute();
    }
  }
}

/** Removes those that no version and no draft has, and that were stored before this time. */
export async function clearUnusedContents(db: Db, before: Date, signal?: AbortSignal): Promise<void> {
  const unused = db
    .selectFrom('referred_contents')
    .select('digest')
    .where('kept_at', '<', before.toISOString())
    .where('digest', 'not in', db.selectFrom('version_files').select('digest'))
    .where('digest', 'not in', db.selectFrom('draft_files').select('digest'));
  for (const { digest } of await unused.execute()) {
    if (signal?.aborted) return;
    await db
      .deleteFrom('referred_contents')
      .where('digest', 'in', unused.where('digest', '=', digest))
      .where('kept_at', '<', before.toISOString())
      .execute();
  }
}
