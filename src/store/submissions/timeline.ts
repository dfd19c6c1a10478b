import type { Insertable, Selectable } from 'kysely';
import type { Answers, Outcome, Status } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import { inTransaction, type Db } from '../db.ts';
import type { ChangeKind } from '../places/tables.ts';
import type { Tables } from '../tables.ts';
import { locateSubmission } from './read.ts';

/** What an edit replaced. */
export interface EarlierAnswers {
  version: string;
  /** The top-level keys whose answers changed. */
  keys: string[];
  /** What those held before. */
  answers: Answers;
}

type Happening =
  | { kind: 'status'; from: Status; to: Status }
  | { kind: 'note'; text: string }
  | { kind: 'change'; change: ChangeKind; from: Outcome; to: Outcome; earlier?: EarlierAnswers };

/** `by` is empty where no member acted: the person who answered did, or a place came free. */
export type TimelineEvent = { at: string; by: string; viaAgent: boolean } & Happening;

function happeningIn(row: Selectable<Tables['submission_events']>): Happening {
  if (row.note !== null) return { kind: 'note', text: row.note };
  if (row.change === null) return { kind: 'status', from: row.from_status!, to: row.to_status! };
  const earlier = row.earlier === null ? undefined : (JSON.parse(row.earlier) as EarlierAnswers);
  return { kind: 'change', change: row.change, from: row.from_outcome!, to: row.to_outcome!, earlier };
}

export function eventOf(id: string, actor: Actor): Insertable<Tables['submission_events']> {
  return {
    submission_id: id,
    at: new Date().toISOString(),
    actor_id: actor.id,
    actor_name: actor.name,
    via_agent: actor.viaAgent ? 1 : 0,
  };
}

/** Notes and changes, oldest first. */
export async function timelineOf(db: Db, id: string): Promise<TimelineEvent[]> {
  const rows = await db
    .selectFrom('submission_events')
    .selectAll()
    .where('submission_id', '=', id)
    .orderBy('seq')
    .execute();
  return rows.map((row) => ({
    at: row.at,
    by: row.actor_name,
    viaAgent: row.via_agent === 1,
    ...happeningIn(row),
  }));
}

/** False when there is no such submission. */
export function insertNote(db: Db, id: string, note: string, actor: Actor): Promise<boolean> {
  return inTransaction(db, async (transaction) => {
    if (!(await locateSubmission(transaction, id))) return false;
    await transaction
      .insertInto('submission_events')
      .values({ ...eventOf(id, actor), note })
      .execute();
    return true;
  });
}
