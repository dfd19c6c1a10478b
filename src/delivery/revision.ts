/** A delivery tells of a submission as it was then. The timeline has what changed since, so the outbox copies no answer. */
import type { Answers, StoredSubmission } from '../engine/submission.ts';
import type { Store } from '../store/store.ts';
import { timelineOf, type TimelineEvent } from '../store/submissions/timeline.ts';

type ChangeEvent = Extract<TimelineEvent, { kind: 'change' }>;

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
  const { version, keys, answers: replaced } = earlier;
  const entries = Object.entries({ ...submission.answers, ...replaced });
  const kept = entries.filter(([key]) => !keys.includes(key) || Object.hasOwn(replaced, key));
  const answers: Answers = Object.fromEntries(kept);
  return { ...submission, outcome: from, version, answers, notShown: undefined };
}

/** The submission after so many changes, with its status of today. Nothing if it is deleted. */
export async function revisionOf(store: Store, id: string, number: number): Promise<Revision | undefined> {
  const latest = await store.getSubmission(id);
  if (!latest?.updatedAt) return latest && { submission: latest };
  // Read second: a change that comes between the two reads is undone, to no effect.
  const changes = (await timelineOf(store.db, id)).filter((event) => event.kind === 'change');
  const change = changes[number - 1];
  const isOutdated = changes.length > number;
  const submission = isOutdated
    ? { ...changes.slice(number).reduceRight(undo, latest), updatedAt: change?.at }
    : latest;
  return {
    submission,
    change,
    before: change && undo(submission, change),
    later: isOutdated ? latest : undefined,
  };
}
