/** A delivery tells of a submission as it was then. The timeline has what changed since, so the outbox copies no answer. */
import type { StoredSubmission } from '../engine/submission.ts';
import type { Store } from '../store/store.ts';
import { beforeEdit, changesAfter, type ChangeEvent } from '../store/submissions/timeline.ts';

export interface Revision {
  submission: StoredSubmission;
  /** The change that led to it, and what that change found. Absent for the arrival. */
  change?: ChangeEvent;
  before?: StoredSubmission;
  /** As it is now, if it has changed again since. */
  later?: StoredSubmission;
}

function undo(submission: StoredSubmission, { from, earlier }: ChangeEvent): StoredSubmission {
  if (!earlier) return { ...submission, outcome: from };
  return { ...submission, ...beforeEdit(submission.answers, earlier), outcome: from, notShown: undefined };
}

/** The submission after so many changes, with its status of today. Nothing if it is deleted. */
export async function revisionOf(store: Store, id: string, number: number): Promise<Revision | undefined> {
  const latest = await store.getSubmission(id);
  if (!latest?.updatedAt) return latest && { submission: latest };
  // Read second: a change that comes between the two reads is undone, to no effect.
  const since = await changesAfter(store.db, id, Math.max(0, number - 1));
  const change = number > 0 ? since.shift() : undefined;
  const isOutdated = since.length > 0;
  const submission = isOutdated ? { ...since.reduceRight(undo, latest), updatedAt: change?.at } : latest;
  return {
    submission,
    change,
    before: change && undo(submission, change),
    later: isOutdated ? latest : undefined,
  };
}

/** Whoever has an edit link can edit without end. */
const MOST_UNDONE = 20;

/** As it was before each of its last few changes, given how it was after so many. */
export async function statesBefore(
  { db }: Store,
  submission: StoredSubmission,
  number: number,
): Promise<StoredSubmission[]> {
  const passed = Math.max(0, number - MOST_UNDONE);
  const changes = (await changesAfter(db, submission.id, passed)).slice(0, number - passed);
  let state = submission;
  return changes.toReversed().map((change) => (state = undo(state, change)));
}
