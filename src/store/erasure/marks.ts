/** An upload that its response went without is spare. Marks let it go with that response. */
import { inBatches } from '../batches.ts';
import { inTransaction, type Db } from '../db.ts';
import { isNotSaved } from '../submissions/uploads.ts';

/** Gives the marks `to` to those of the uploads that no submission claims, and to all such that have a mark of `from`. */
export async function passOnMarks(db: Db, uploads: string[], from: string[], to: string[]): Promise<void> {
  const unclaimed = db.selectFrom('uploads').select('id').where('submission_id', 'is', null);
  const marked = db.selectFrom('upload_marks').select('upload_id').where('mark', 'in', from);
  const queries = inBatches(uploads).map((some) => unclaimed.where('id', 'in', some));
  if (from.length > 0) queries.push(unclaimed.where('id', 'in', marked));
  const ids = new Set<string>();
  for (const query of queries) for (const { id } of await query.execute()) ids.add(id);

  for (const some of to.length > 0 ? inBatches([...ids], 100) : []) {
    await inTransaction(db, async (transaction) => {
      const left = await transaction.selectFrom('uploads').select('id').where('id', 'in', some).execute();
      if (left.length === 0) return;
      await transaction
        .insertInto('upload_marks')
        .values(left.flatMap(({ id }) => to.map((mark) => ({ mark, upload_id: id }))))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }
}

/** Call it in a transaction. Gives the ids of those that it forgot: any that is claimed or saved for later stays. */
export async function forgetSpareUploads(db: Db, marks: string[]): Promise<string[]> {
  if (marks.length === 0) return [];
  const rows = await db
    .deleteFrom('uploads')
    .where('id', 'in', db.selectFrom('upload_marks').select('upload_id').where('mark', 'in', marks))
    .where('submission_id', 'is', null)
    .where(isNotSaved)
    .returning('id')
    .execute();
  await db.deleteFrom('upload_marks').where('mark', 'in', marks).execute();
  return rows.map(({ id }) => id);
}
