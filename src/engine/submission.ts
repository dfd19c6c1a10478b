export type Answer = string | number | boolean | Answer[] | Answers;

/** By field key. An unanswered field is absent. Read it with `own`: `constructor` is a fair key. */
export interface Answers {
  [key: string]: Answer;
}

/** The answer to a file field; with `multiple`, a list of them. */
export type FileReference = Answers & { id: string; name: string; type: string; size: number };

export const CHANNELS = ['page', 'agent', 'api'] as const;
export type Channel = (typeof CHANNELS)[number];

export const STATUSES = ['new', 'reviewed', 'resolved', 'archived', 'spam'] as const;
export type Status = (typeof STATUSES)[number];

/** Only `complete` takes a place. */
export const OUTCOMES = ['complete', 'screened', 'over_quota', 'waiting', 'cancelled'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Whether the response has a place or waits for one, and so can still be changed or cancelled. */
export function isStanding(outcome: Outcome | undefined): boolean {
  return outcome === 'complete' || outcome === 'waiting';
}

/** Whether the form was not meant for the person, or had enough like them. */
export function isTurnedAway(outcome: Outcome | undefined): boolean {
  return outcome === 'screened' || outcome === 'over_quota';
}

export interface Submission {
  id: string;
  /** The form's handle. */
  form: string;
  version: string;
  /** ISO 8601, in UTC. */
  submittedAt: string;
  channel: Channel;
  locale: string;
  status: Status;
  outcome: Outcome;
  /** Whole seconds from the start to the submit, where there was a start. */
  duration?: number;
  /** By the key of each shuffled field or group, or `pages`: the order that was shown. */
  order?: Record<string, string[]>;
  /** When its answers or its outcome last changed. */
  updatedAt?: string;
  answers: Answers;
}

/** With what only Askwell's own readers use. */
export interface StoredSubmission extends Submission {
  /** From `recordNotShown`. Absent in a row that is older than that record. */
  notShown?: string;
  /** Of the shuffle that the person saw. */
  seed?: string;
  /** The key of the quota that was full when it became `over_quota`. No later count could tell. */
  fullQuota?: string;
}

/** As exports, webhooks and tools give it. */
export function publicSubmission({ notShown, seed, fullQuota, ...submission }: StoredSubmission): Submission {
  return submission;
}

export function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The top-level keys whose answers differ. */
export function changedKeys(before: Answers, after: Answers): string[] {
  return Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(own(before, key)) !== JSON.stringify(own(after, key)),
  );
}
