import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Kysely, Selectable } from 'kysely';
import type { Answers, Submission } from '../../engine/submission.ts';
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

type Row = Pick<Selectable<Tables['submissions']>, (typeof COLUMNS)[number]>;

export async function getSubmission(db: Kysely<Tables>, id: string): Promise<Submission | undefined> {
  const row = await db.selectFrom('submissions').select(COLUMNS).where('id', '=', id).executeTakeFirst();
  return row && toSubmission(row);
}

/** Stops at the last submission that was there at the start, so it ends on a busy form too. */
export async function* readSubmissions(db: Kysely<Tables>, form: string): AsyncGenerator<Submission[]> {
  const ofForm = db.selectFrom('submissions').where('form', '=', form);
  const newest = await ofForm.select('seq').orderBy('seq', 'desc').limit(1).executeTakeFirst();
  if (!newest) return;
  const pages = ofForm.select(COLUMNS).where('seq', '<=', newest.seq).orderBy('seq').limit(PAGE_SIZE);
  let after = 0;
  for (;;) {
    const rows = await pages.where('seq', '>', after).execute();
    const last = rows.at(-1);
    if (!last) return;
    after = last.seq;
    yield rows.map(toSubmission);
    // SQLite answers without leaving the turn, so a fast reader would starve incoming requests.
    await nextTurn();
  }
}

function toSubmission(row: Row): Submission {
  return {
    id: row.id,
    form: row.form,
    version: row.version,
    submittedAt: row.submitted_at,
    channel: row.channel,
    locale: row.locale,
    status: row.status,
    answers: JSON.parse(row.answers) as Answers,
  };
}
