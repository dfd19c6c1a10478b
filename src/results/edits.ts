import { own, type Answer, type Answers, type Submission } from '../engine/submission.ts';
import type { TimelineEvent } from '../store/submissions/timeline.ts';

export type AnswerState = Pick<Submission, 'version' | 'answers'>;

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
    const { version, keys, answers: replaced } = event.earlier;
    const changed = new Set(keys);
    const kept = Object.entries(after.answers).filter(([key]) => !changed.has(key));
    const answers: Answers = Object.fromEntries([...kept, ...Object.entries(replaced)]);
    const before = { version, answers };
    edits.set(event, { keys, before, after });
    after = before;
  }
  return edits;
}

/** An absent side was not answered. */
export function changedAnswers({ keys, before, after }: Edit): { key: string; from?: Answer; to?: Answer }[] {
  return keys.map((key) => ({ key, from: own(before.answers, key), to: own(after.answers, key) }));
}
