import type { Selectable } from 'kysely';
import { isTurnedAway } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import { deleteInBatches } from '../delete-in-batches.ts';
import type { FormId } from '../forms/id.ts';
import type { AddResult, EncodedSubmission } from '../submissions/rows.ts';
import type { StartTables } from './tables.ts';

export interface StoredStart {
  id: string;
  assigned: Record<string, string>;
  seed: string;
  /** Absent where the person began before the server heard of them. */
  startedAt?: string;
  seenAt: string;
  /** Its response is stored, under that id. */
  isSpent: boolean;
  submissionId?: string;
}

function decodeStart(row: Selectable<StartTables['starts']>): StoredStart {
  return {
    id: row.id,
    assigned: JSON.parse(row.assigned) as StoredStart['assigned'],
    seed: row.seed,
    startedAt: row.started_at ?? undefined,
    seenAt: row.seen_at,
    isSpent: row.submission_id !== null,
    submissionId: row.submission_id ?? undefined,
  };
}

/** Another form's start is not told apart from one that does not exist. */
export async function getStart(db: Db, form: FormId, id: string): Promise<StoredStart | undefined> {
  const row = await db.selectFrom('starts').selectAll().where('id', '=', id).executeTakeFirst();
  return row?.form === form ? decodeStart(row) : undefined;
}

/** Its values stay its own, but no longer count as taken. */
export async function releaseStart(db: Db, id: string): Promise<void> {
  await db.updateTable('starts').set({ held_until: null }).where('id', '=', id).execute();
}

/** Call it in the transaction that stores the response, so that its values count exactly once throughout. */
export async function spendStart(db: Db, id: string, submissionId: string, at: string): Promise<void> {
  await db
    .updateTable('starts')
    .set({ submission_id: submissionId, held_until: null, seen_at: at })
    .where('id', '=', id)
    .execute();
}

/** The result for a submission whose start has already served one. */
export async function resultIfSpent(
  db: Db,
  { start, idempotency }: EncodedSubmission,
): Promise<AddResult | undefined> {
  const first = await db
    .selectFrom('starts')
    .innerJoin('submissions', 'submissions.id', 'starts.submission_id')
    .select(['submissions.id', 'outcome', 'idempotency_digest as digest'])
    .where('starts.id', '=', start!)
    .executeTakeFirst();
  if (!first) return undefined;
  const { id, outcome, digest } = first;
  // Someone who was screened out does not get in by changing an answer.
  const isRepeat = digest === idempotency?.digest || isTurnedAway(outcome);
  return isRepeat ? { kind: 'repeated', id, outcome } : { kind: 'spent' };
}

export async function deleteStartsOf(db: Db, submissionIds: string[]): Promise<void> {
  await db.deleteFrom('starts').where('submission_id', 'in', submissionIds).execute();
}

/** Deletes the starts that were last used before then. */
export function pruneStarts(db: Db, before: Date, signal?: AbortSignal): Promise<number> {
  const old = db.selectFrom('starts').select('id').where('seen_at', '<', before.toISOString());
  return deleteInBatches(db, 'starts', old, signal);
}
