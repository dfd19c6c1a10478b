import type { Submission } from '../../engine/submission.ts';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { countPlaces } from '../places/triage.ts';
import { countIn } from './counts.ts';
import { encodeSubmission, toRow, type NewSubmission } from './rows.ts';

/** A submission that comes with its own id and time. */
export type PastSubmission = NewSubmission & Pick<Submission, 'id' | 'submittedAt'>;

/** Stores submissions of one form in one transaction, with no limit, no key and no deliveries. */
export function writePastSubmissions(db: Db, form: FormId, submissions: PastSubmission[]): Promise<void> {
  const rows = submissions.map((each) => toRow(encodeSubmission(each), each.id, each.submittedAt));
  const claims = submissions.flatMap(({ id, uploads = [] }) =>
    [...new Set(uploads)].map((upload) => ({ upload_id: upload, submission_id: id })),
  );
  return inTransaction(db, async (transaction) => {
    await transaction.insertInto('submissions').values(rows).execute();
    await countIn(transaction, form, rows);
    await countPlaces(
      transaction,
      form,
      rows.map(({ id }) => id),
    );
    for (const [upload, ofUpload] of Map.groupBy(claims, (claim) => claim.upload_id)) {
      await transaction.insertInto('upload_claims').values(ofUpload).execute();
      await transaction
        .updateTable('uploads')
        .set({ submission_id: ofUpload[0]!.submission_id })
        .where('id', '=', upload)
        .where('submission_id', 'is', null)
        .execute();
    }
  });
}
