import { inBatches } from '../../store/batches.ts';
import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import { rowsAmong, type Scanned } from '../../store/submissions/scan.ts';

/** Whole submissions, in the order asked for. One that has been deleted meanwhile is left out. */
export async function submissionsAt(db: Db, form: FormId, seqs: number[]): Promise<Scanned[]> {
  const found = new Map<number, Scanned>();
  for (const some of inBatches(seqs, 250))
    for (const row of await rowsAmong(db, form, { status: 'all' }, some)) found.set(row.seq, row);
  return seqs.flatMap((seq) => found.get(seq) ?? []);
}
