import { sql, type Kysely } from 'kysely';
import type { SubmissionRow } from './rows.ts';
import type { Tables } from './tables.ts';

/** Both databases know a text's length without reading it. */
export const ANSWER_BYTES = sql<number>`octet_length(answers)`;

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
] as const;

export function getSubmissionRow(db: Kysely<Tables>, id: string): Promise<SubmissionRow | undefined> {
  return db.selectFrom('submissions').select(SUBMISSION_COLUMNS).where('id', '=', id).executeTakeFirst();
}
