/** Tells the submissions that a page could have shown from those that arrived after it. */
import type { Submission } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';

/** The form's newest row at the time. SQLite gives the `seq` of a deleted newest row out again, so its date is needed too. */
export interface Horizon {
  seq: number;
  submittedAt: string;
}

/** Without `earlier`, today's. With it, that one, or what is left of it after deletions. */
export function horizonOf(db: Db, form: FormId, earlier?: Horizon): Promise<Horizon | undefined> {
  let rows = db.selectFrom('submissions').where('form', '=', form);
  if (earlier) rows = rows.where('seq', '<=', earlier.seq).where('submitted_at', '<=', earlier.submittedAt);
  return rows
    .select(['seq', 'submitted_at as submittedAt'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
}

/** In the order of arrival. A row that is gone, has left the form or is past the horizon is passed over. */
export async function rowsWithin(
  db: Db,
  form: FormId,
  horizon: Horizon,
  seqs: number[],
): Promise<Pick<Submission, 'id' | 'status' | 'outcome'>[]> {
  // With the form in the query, SQLite would walk that form's whole index.
  const rows = await db
    .selectFrom('submissions')
    .select(['id', 'form', 'seq', 'status', 'outcome'])
    .where('seq', 'in', seqs)
    .orderBy('seq')
    .execute();
  const last = (await horizonOf(db, form, horizon))?.seq ?? 0;
  return rows.filter((row) => row.form === form && row.seq <= last);
}
