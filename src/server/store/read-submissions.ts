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
const PAGE_SIZE = 200;

export function getSubmissionRow(db: Kysely<Tables>, id: string): Promise<SubmissionRow | undefined> {
  return db.selectFrom('submissions').select(COLUMNS).where('id', '=', id).executeTakeFirst();
}

/** 0 for a form without submissions. */
export async function newestSeq(db: Kysely<Tables>, form: string): Promise<number> {
  const newest = await db
    .selectFrom('submissions')
    .select('seq')
    .where('form', '=', form)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return newest?.seq ?? 0;
}

export function readPage(
  db: Kysely<Tables>,
  form: string,
  after: number,
  last: number,
): Promise<SubmissionRow[]> {
  return db
    .selectFrom('submissions')
    .select(COLUMNS)
    .where('form', '=', form)
    .where('seq', '>', after)
    .where('seq', '<=', last)
    .orderBy('seq')
    .limit(PAGE_SIZE)
    .execute();
}
