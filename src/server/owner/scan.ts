import { sql, type Kysely, type SelectQueryBuilder } from 'kysely';
import type { Submission } from '../../engine/submission.ts';
import { decodeSubmission } from '../store/rows.ts';
import type { Tables } from '../store/tables.ts';
import { matchesAnswers, type Filter } from './filter.ts';

export interface Scan {
  order?: 'oldest' | 'newest';
  /** The `seq` to go on from, which is itself left out. */
  cursor?: number;
  batchSize?: number;
}

/** `seq` is the order of arrival, and serves as a cursor. */
export interface Scanned {
  seq: number;
  submission: Submission;
}

const DAY_MS = 24 * 60 * 60 * 1000;

function narrowed(
  db: Kysely<Tables>,
  form: string,
  filter: Filter,
): SelectQueryBuilder<Tables, 'submissions', object> {
  const { status, channel, from, to, search, value } = filter;
  let query = db.selectFrom('submissions').where('form', '=', form);
  if (!status) query = query.where('status', '!=', 'spam');
  else if (status !== 'all') query = query.where('status', '=', status);
  if (channel) query = query.where('channel', '=', channel);
  if (from) query = query.where('submitted_at', '>=', from);
  if (to) query = query.where('submitted_at', '<', new Date(Date.parse(to) + DAY_MS).toISOString());
  // A cheap first sieve. Only ASCII is safe: SQLite folds no other letters, and JSON escapes some marks.
  for (const word of `${search ?? ''} ${value ?? ''}`.normalize('NFD').toLowerCase().split(/\s+/)) {
    if (/^[a-z\d@.]+$/.test(word)) query = query.where(sql`lower(answers)`, 'like', `%${word}%`);
  }
  return query;
}

/** A form's submissions that pass a filter, in batches, so that memory stays flat and other work gets its turn. */
export async function* scanSubmissions(
  db: Kysely<Tables>,
  form: string,
  filter: Filter,
  scan: Scan = {},
): AsyncGenerator<Scanned[]> {
  const { order = 'oldest', batchSize = 250 } = scan;
  const newest = await db
    .selectFrom('submissions')
    .select('seq')
    .where('form', '=', form)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  // It stops at what was there at the start, so it ends on a busy form too.
  const base = narrowed(db, form, filter)
    .select(['seq', 'id', 'form', 'version', 'submitted_at', 'channel', 'locale', 'status', 'answers'])
    .orderBy('seq', order === 'oldest' ? 'asc' : 'desc')
    .limit(batchSize);
  const end = newest?.seq ?? 0;
  for (let cursor = scan.cursor ?? (order === 'oldest' ? 0 : end + 1); ;) {
    const rest =
      order === 'oldest'
        ? base.where('seq', '>', cursor).where('seq', '<=', end)
        : base.where('seq', '<', cursor);
    const rows = await rest.execute();
    const batch = rows
      .map((row) => ({ seq: row.seq, submission: decodeSubmission(row) }))
      .filter(({ submission }) => matchesAnswers(filter, submission));
    if (batch.length > 0) yield batch;
    if (rows.length < batchSize) return;
    cursor = rows.at(-1)!.seq;
  }
}
