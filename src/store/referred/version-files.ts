import type { Definition } from '../../engine/form.ts';
import type { ReferredFile } from '../../engine/referred.ts';
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';

export function digestsOf(definitions: Definition[]): string[] {
  return definitions.flatMap(({ files = {} }) => Object.values(files));
}

/** `recency` is the version's. Without one, it counts as older than any. */
export async function linkFiles(
  db: Db,
  form: FormId,
  { files = {} }: Definition,
  recency?: number,
): Promise<void> {
  const rows = Object.entries(files).map(([name, digest]) => ({ form, name, digest, recency: recency ?? 0 }));
  for (const batch of inBatches(rows)) {
    await db
      .insertInto('version_files')
      .values(batch)
      .onConflict((conflict) => {
        const same = conflict.columns(['form', 'name', 'digest']);
        return recency === undefined ? same.doNothing() : same.doUpdateSet({ recency });
      })
      .execute();
  }
}

/** Of all its versions, the oldest first. */
export function listVersionFiles(db: Db, form: FormId): Promise<ReferredFile[]> {
  const files = db.selectFrom('version_files').select(['name', 'digest']);
  return files.where('form', '=', form).orderBy('recency').execute();
}

/** What versions call this content. None, if only a draft has it. */
export async function namesOfContent(db: Db, digest: string): Promise<string[]> {
  const names = db.selectFrom('version_files').select('name').distinct().where('digest', '=', digest);
  return (await names.execute()).map(({ name }) => name);
}
