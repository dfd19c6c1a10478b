import type { Insertable } from 'kysely';
import type { Status } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import { inTransaction, type Db } from '../db.ts';
import type { Tables } from '../tables.ts';
import { locateSubmission } from './read.ts';

export type TimelineEvent = { at: string; by: string; viaAgent: boolean } & (
  { kind: 'status'; from: Status; to: Status } | { kind: 'note'; text: string }
);

export function eventOf(id: string, actor: Actor): Insertable<Tables['submission_events']> {
  return {
    submission_id: id,
    at: new Date().toISOString(),
    actor_id: actor.id,
    actor_name: actor.name,
    via_agent: actor.viaAgent ? 1 : 0,
  };
}

/** Notes and changes of status, oldest first. */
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
    ...(row.note === null
      ? { kind: 'status', from: row.from_status!, to: row.to_status! }
      : { kind: 'note', text: row.note }),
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
