import type { Kysely } from 'kysely';
import type { SubmissionRow } from './rows.ts';
import type { Tables } from './tables.ts';

const COLUMNS = [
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
  return db.selectFrom('submissions').select(COLUMNS).where('id', '=', id).executeTakeFirst();
}
