/** Answers that were saved for later are sealed, so only their start tells whose they are. */
import { endSaved } from '../coming-back/saved-answers.ts';
import type { Db } from '../db.ts';
import { forgetSpareUploads } from './marks.ts';

/** Erases what these starts saved, and their spare uploads. Gives the ids of the files to remove. */
export async function eraseSavedOf(db: Db, starts: string[]): Promise<string[]> {
  if (starts.length === 0) return [];
  const saved = await db.selectFrom('saved_answers').select('id').where('start', 'in', starts).execute();
  for (const { id } of saved) await endSaved(db, id, 'expired');
  return forgetSpareUploads(db, [...starts, ...saved.map(({ id }) => id)]);
}

/** What these responses left behind on their way to being sent. Gives the ids of the files to remove. */
export async function eraseLeftoversOf(db: Db, submissionIds: string[]): Promise<string[]> {
  const starts = await db
    .selectFrom('starts')
    .select('id')
    .where('submission_id', 'in', submissionIds)
    .execute();
  const files = await eraseSavedOf(
    db,
    starts.map(({ id }) => id),
  );
  return [...files, ...(await forgetSpareUploads(db, submissionIds))];
}
