import { sql } from 'kysely';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { SUBMISSION_COLUMNS, type SubmissionRow } from './rows.ts';

/** Both databases know a text's length without reading it. */
export const ROW_BYTES = sql<number>`octet_length(answers) + coalesce(octet_length(not_shown), 0)`;

export function getSubmissionRow(db: Db, id: string): Promise<SubmissionRow | undefined> {
  return db.selectFrom('submissions').select(SUBMISSION_COLUMNS).where('id', '=', id).executeTakeFirst();
}

/** A submission's form and its place in the order of arrival, without its answers. */
export function locateSubmission(db: Db, id: string): Promise<{ form: FormId; seq: number } | undefined> {
  return db.selectFrom('submissions').select(['form', 'seq']).where('id', '=', id).executeTakeFirst();
}
