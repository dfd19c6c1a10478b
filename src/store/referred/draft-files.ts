import type { ReferredFile } from '../../engine/referred.ts';
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';
import type { FormName } from '../forms/id.ts';

export interface DraftFile extends ReferredFile {
  size: number;
  usedAt: string;
}

/** The longest unused first. */
export function listDraftFiles(db: Db, { workspace, handle }: FormName): Promise<DraftFile[]> {
  return db
    .selectFrom('draft_files')
    .innerJoin('referred_contents', 'referred_contents.digest', 'draft_files.digest')
    .select(['name', 'draft_files.digest', 'size', 'used_at as usedAt'])
    .where((where) => where.and({ workspace, handle }))
    .orderBy('used_at')
    .execute();
}

/** Their contents are stored already. A name that the draft has takes the new content. */
export async function putDraftFiles(
  db: Db,
  { workspace, handle }: FormName,
  files: ReferredFile[],
): Promise<void> {
  const used_at = new Date().toISOString();
  for (const batch of inBatches(files)) {
    await db
      .insertInto('draft_files')
      .values(batch.map(({ name, digest }) => ({ workspace, handle, name, digest, used_at })))
      .onConflict((conflict) =>
        conflict
          .columns(['workspace', 'handle', 'name'])
          .doUpdateSet((eb) => ({ used_at, digest: eb.ref('excluded.digest') })),
      )
      .execute();
  }
}

/** Without `names`, all of them. */
export async function removeDraftFiles(
  db: Db,
  { workspace, handle }: FormName,
  names?: string[],
): Promise<void> {
  const all = db.deleteFrom('draft_files').where((where) => where.and({ workspace, handle }));
  if (!names) await all.execute();
  for (const batch of inBatches(names ?? [])) await all.where('name', 'in', batch).execute();
}

/** The drafts, present or past, with a file that was last used before this time. */
export function draftsWithFilesUnusedSince(db: Db, time: Date): Promise<FormName[]> {
  const owners = db.selectFrom('draft_files').select(['workspace', 'handle']).distinct();
  return owners.where('used_at', '<', time.toISOString()).execute();
}
