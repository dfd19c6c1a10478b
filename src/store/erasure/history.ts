/** What the timeline holds of a submission, as an erasure needs it. */
import type { Db } from '../db.ts';
import type { EarlierAnswers } from '../submissions/timeline.ts';

/** Each may be as large as a submission, and there may be any number. */
const EDITS_AT_ONCE = 20;

export interface StoredNote {
  seq: number;
  at: string;
  by: string;
  text: string;
}

/** Oldest first. */
export function notesOn(db: Db, id: string): Promise<StoredNote[]> {
  return db
    .selectFrom('submission_events')
    .select(['seq', 'at', 'actor_name as by', 'note as text'])
    .where('submission_id', '=', id)
    .where('note', 'is not', null)
    .orderBy('seq')
    .$narrowType<{ text: string }>()
    .execute();
}

/** Oldest first. */
export async function* editsOf(db: Db, id: string): AsyncGenerator<{ seq: number; earlier: EarlierAnswers }> {
  const edits = db
    .selectFrom('submission_events')
    .select(['seq', 'earlier'])
    .where('submission_id', '=', id)
    .where('earlier', 'is not', null);
  for (let after = 0; ;) {
    const rows = await edits.where('seq', '>', after).orderBy('seq').limit(EDITS_AT_ONCE).execute();
    for (const { seq, earlier } of rows) yield { seq, earlier: JSON.parse(earlier!) as EarlierAnswers };
    if (rows.length < EDITS_AT_ONCE) return;
    after = rows.at(-1)!.seq;
  }
}

/** Rises with each edit and each erasure, which are all that can give a part's number to another. It tells nothing of the answers. */
export async function partsRevision(db: Db, id: string): Promise<number> {
  const edits = db
    .selectFrom('submission_events')
    .where('submission_id', '=', id)
    .where('change', '=', 'edited');
  const erasures = db.selectFrom('erasures').where('subject', '=', id);
  const counts = await db
    .selectNoFrom([
      edits.select(({ fn }) => fn.countAll<number>().as('total')).as('edits'),
      erasures.select(({ fn }) => fn.countAll<number>().as('total')).as('erasures'),
    ])
    .executeTakeFirstOrThrow();
  return 1 + counts.edits! + counts.erasures!;
}
