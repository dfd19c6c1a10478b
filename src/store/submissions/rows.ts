import type { Selectable } from 'kysely';
import type { Unmet } from '../../engine/claims.ts';
import type { Answers, Outcome, StoredSubmission } from '../../engine/submission.ts';
import { handleIn, type FormId } from '../forms/id.ts';
import type { Tables } from '../tables.ts';

export interface NewSubmission extends Omit<
  StoredSubmission,
  'id' | 'form' | 'submittedAt' | 'answers' | 'outcome' | 'updatedAt'
> {
  form: FormId;
  /** For one that has ended early. Otherwise the places decide. */
  outcome?: Outcome;
  /** Or their JSON, where the caller has it already. */
  answers: Answers | string;
  /** `key` is unique within the form; `digest` tells a retry from other answers under the same key. */
  idempotency?: { key: string; digest: string };
  /** A closed form stores nothing, not even spam, but still answers retries. */
  isClosed?: boolean;
  /** The id of its start, which serves no other submission. */
  start?: string;
  /** The ids of this form's uploads that the answers name. Several submissions may claim one upload. */
  uploads?: string[];
  /** Of an editable form. The store keeps its hash. */
  editSecret?: string;
  /** The id of the saved answers that it finishes. */
  resumed?: string;
}

/** A key that is already stored gives `repeated` or `conflict`, whatever else holds. */
export type AddResult =
  /** `isQueued` if its commit put deliveries in the outbox. */
  | { kind: 'stored'; id: string; outcome: Outcome; isQueued?: true }
  | { kind: 'repeated'; id: string; outcome: Outcome }
  | { kind: 'short'; shortfall: Unmet[] }
  | { kind: 'conflict' | 'spent' | 'closed' | 'missing-upload' };

/** Answers travel as JSON text, which crosses a thread far more cheaply than an object. */
export type EncodedSubmission = Omit<NewSubmission, 'answers'> & { answers: string };

/** What readers select. */
export const SUBMISSION_COLUMNS = [
  'seq',
  'id',
  'form',
  'version',
  'submitted_at',
  'channel',
  'locale',
  'status',
  'answers',
  'not_shown',
  'seed',
  'outcome',
  'duration',
  'shown_order',
  'full_quota',
  'updated_at',
] as const;

export type SubmissionRow = Pick<Selectable<Tables['submissions']>, (typeof SUBMISSION_COLUMNS)[number]>;

export function encodeSubmission(submission: NewSubmission): EncodedSubmission {
  const { answers } = submission;
  return { ...submission, answers: typeof answers === 'string' ? answers : JSON.stringify(answers) };
}

export function decodeSubmission(row: SubmissionRow): StoredSubmission {
  return {
    id: row.id,
    form: handleIn(row.form),
    version: row.version,
    submittedAt: row.submitted_at,
    channel: row.channel,
    locale: row.locale,
    status: row.status,
    outcome: row.outcome,
    duration: row.duration ?? undefined,
    order: row.shown_order ? (JSON.parse(row.shown_order) as StoredSubmission['order']) : undefined,
    updatedAt: row.updated_at ?? undefined,
    answers: JSON.parse(row.answers) as Answers,
    notShown: row.not_shown ?? undefined,
    seed: row.seed ?? undefined,
    fullQuota: row.full_quota ?? undefined,
  };
}

export type NewRow = Omit<Selectable<Tables['submissions']>, 'seq' | 'updated_at'>;

export function toRow(
  submission: EncodedSubmission,
  id: string,
  submittedAt: string,
  outcome = submission.outcome ?? 'complete',
): NewRow {
  return {
    id,
    form: submission.form,
    version: submission.version,
    submitted_at: submittedAt,
    channel: submission.channel,
    locale: submission.locale,
    status: submission.status,
    idempotency_key: submission.idempotency?.key ?? null,
    idempotency_digest: submission.idempotency?.digest ?? null,
    answers: submission.answers,
    not_shown: submission.notShown ?? null,
    seed: submission.seed ?? null,
    outcome,
    duration: submission.duration ?? null,
    shown_order: submission.order ? JSON.stringify(submission.order) : null,
    full_quota: submission.fullQuota ?? null,
  };
}
