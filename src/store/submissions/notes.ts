import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';

/** By a submission's id, oldest first. One with no notes is absent. */
export async function notesOf(db: Db, ids: string[]): Promise<Map<string, string[]>> {
  const notes = new Map<string, string[]>();
  for (const batch of inBatches(ids)) {
    const rows = await db
      .selectFrom('submission_events')
      .select(['submission_id', 'note'])
      .where('submission_id', 'in', batch)
      .where('note', 'is not', null)
      .orderBy('seq')
      .execute();
    for (const { submission_id: id, note } of rows) {
      if (!notes.has(id)) notes.set(id, []);
      notes.get(id)!.push(note!);
    }
  }
  return notes;
}
