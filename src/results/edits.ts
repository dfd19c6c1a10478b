import { own, type Answer } from '../engine/submission.ts';
import { beforeEdit, type AnswerState, type TimelineEvent } from '../store/submissions/timeline.ts';

export interface Edit {
  /** The top-level keys whose answers changed. */
  keys: string[];
  before: AnswerState;
  after: AnswerState;
}

/** The store keeps only what each edit replaced, so the states are found by undoing them from the latest. */
export function editsIn(submission: AnswerState, events: TimelineEvent[]): Map<TimelineEvent, Edit> {
  const edits = new Map<TimelineEvent, Edit>();
  let after: AnswerState = submission;
  for (const event of events.toReversed()) {
    if (event.kind !== 'change' || !event.earlier) continue;
    const before = beforeEdit(after.answers, event.earlier);
    edits.set(event, { keys: event.earlier.keys, before, after });
    after = before;
  }
  return edits;
}

/** An absent side was not answered. */
export function changedAnswers({ keys, before, after }: Edit): { key: string; from?: Answer; to?: Answer }[] {
  return keys.map((key) => ({ key, from: own(before.answers, key), to: own(after.answers, key) }));
}
