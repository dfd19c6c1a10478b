import type { Selectable } from 'kysely';
import type { Answers, Submission } from '../engine/submission.ts';
import { handleIn } from './forms.ts';
import type { NewSubmission } from './store.ts';
import type { Tables } from './tables.ts';

/** Answers travel as JSON text, which crosses a thread far more cheaply than an object. */
export type EncodedSubmission = Omit<NewSubmission, 'answers'> & { answers: string };

export type SubmissionRow = Omit<
  Selectable<Tables['submissions']>,
  'idempotency_key' | 'idempotency_digest' | 'not_shown' | 'seed'
>;

export function encodeSubmission(submission: NewSubmission): EncodedSubmission {
  return { ...submission, answers: JSON.stringify(submission.answers) };
}

export function decodeSubmission(row: SubmissionRow): Submission {
  return {
    id: row.id,
    form: handleIn(row.form),
    version: row.version,
    submittedAt: row.submitted_at,
    channel: row.channel,
    locale: row.locale,
    status: row.status,
    answers: JSON.parse(row.answers) as Answers,
  };
}
