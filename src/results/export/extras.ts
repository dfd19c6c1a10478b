import type { StoredSubmission } from '../../engine/submission.ts';
import type { Db } from '../../store/db.ts';
import { inviteeLabelsOf } from '../../store/invitations/naming.ts';
import { notesOf } from '../../store/submissions/notes.ts';

/** What is kept about a submission outside its row. */
export interface Extras {
  notes?: string[];
  invitation?: string;
}

/** Each costs a query for a batch, so it is read only where a column may need it. */
export async function withExtras(
  db: Db,
  submissions: StoredSubmission[],
  { meta, columns = '' }: { meta?: boolean; columns?: string },
): Promise<(StoredSubmission & { extras?: Extras })[]> {
  const wants = (name: keyof Extras): boolean => !!meta || columns.toLowerCase().includes(name);
  if (!wants('notes') && !wants('invitation')) return submissions;
  const ids = submissions.map(({ id }) => id);
  const notes = wants('notes') ? await notesOf(db, ids) : undefined;
  const invitations = wants('invitation') ? await inviteeLabelsOf(db, ids) : undefined;
  return submissions.map((submission) => ({
    ...submission,
    extras: { notes: notes?.get(submission.id), invitation: invitations?.get(submission.id) },
  }));
}
