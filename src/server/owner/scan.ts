import { sql, type Kysely, type SelectQueryBuilder } from 'kysely';
import type { Submission } from '../../engine/submission.ts';
import { Refusal } from '../refusal.ts';
import { movesOf, type FormId } from '../store/forms.ts';
import { decodeSubmission } from '../store/rows.ts';
import type { Tables } from '../store/tables.ts';
import { rangesOf, type Period } from './date-ranges.ts';
import { matchesAnswers, type Filter } from './filter.ts';

export interface Scan {
  order?: 'oldest' | 'newest';
  /** The `seq` to go on from, which is itself left out. */
  cursor?: number;
  batchSize?: number;
  /** Ends the scan even while nothing matches. */
  signal?: AbortSignal;
}

/** `seq` is the order of arrival, and serves as a cursor. */
export interface Scanned {
  seq: number;
  submission: Submission;
}

function periodOf({ from = '0000-01-01', to = '9999-12-31' }: Filter): Period {
  return { earliest: `${from}T00:00:00.000Z`, latest: `${to}T23:59:59.999Z` };
}

function narrowed(
  db: Kysely<Tables>,
  form: FormId,
  filter: Filter,
): SelectQueryBuilder<Tables, 'submissions', object> {
  const { status, channel, from, to, search, value } = filter;
  let query = db.selectFrom('submissions').where('form', '=', form);
  if (!status) query = query.where('status', '!=', 'spam');
  else if (status !== 'all') {
    query = query.where('status', '=', status);
    // A partial index is used only by a query that spells out its condition.
    if (status !== 'new') query = query.where('status', '<>', sql.lit('new'));
  }
  if (channel) query = query.where('channel', '=', channel);
  if (from) query = query.where('submitted_at', '>=', periodOf(filter).earliest);
  if (to) query = query.where('submitted_at', '<=', periodOf(filter).latest);
  // A cheap first sieve. Only ASCII is safe: SQLite folds no other letters, and JSON escapes some marks.
  for (const word of `${search ?? ''} ${value ?? ''}`.normalize('NFD').toLowerCase().split(/\s+/)) {
    if (!/^[a-z\d@.-]+$/.test(word)) continue;
    query = query.where((eb) => eb(sql`lower(answers)`, 'like', `%${word}%`).or('id', '=', word));
  }
  return query;
}

/** No index finds the few new submissions of a tidy inbox, but their count says when to stop looking. */
async function mostRows(db: Kysely<Tables>, form: FormId, { status }: Filter): Promise<number> {
  if (status !== 'new') return Infinity;
  const count = await db
    .selectFrom('submission_counts')
    .select('total')
    .where('form', '=', form)
    .where('status', '=', status)
    .executeTakeFirst();
  return count?.total ?? 0;
}

/** A form's submissions that pass a filter, in batches, so that memory stays flat and other work gets its turn. */
export async function* scanSubmissions(
  db: Kysely<Tables>,
  form: FormId,
  filter: Filter,
  scan: Scan = {},
): AsyncGenerator<Scanned[]> {
  const { order = 'oldest', batchSize = 250, cursor } = scan;
  const isForward = order === 'oldest';
  const moves = await movesOf(db, form);
  // It stops at what was there at the start, so it ends on a busy form too.
  const newest = await db
    .selectFrom('submissions')
    .select('seq')
    .where('form', '=', form)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  const ranges =
    (filter.from ?? filter.to) ? await rangesOf(db, form, periodOf(filter)) : [{ after: 0, last: Infinity }];
  const query = narrowed(db, form, filter)
    .select(['seq', 'id', 'form', 'version', 'submitted_at', 'channel', 'locale', 'status', 'answers'])
    .orderBy('seq', isForward ? 'asc' : 'desc')
    .limit(Math.min(batchSize, await mostRows(db, form, filter)));

  for (const range of isForward ? ranges : ranges.toReversed()) {
    let after = Math.max(range.after, isForward ? (cursor ?? 0) : 0);
    let last = Math.min(range.last, newest?.seq ?? 0, isForward ? Infinity : (cursor ?? Infinity) - 1);
    while (after < last) {
      // A refusal, so that it is not logged as a failure.
      if (scan.signal?.aborted) throw new Refusal(400, 'The request was cancelled.');
      const rows = await query.where('seq', '>', after).where('seq', '<=', last).execute();
      const batch = rows
        .map((row) => ({ seq: row.seq, submission: decodeSubmission(row) }))
        .filter(({ submission }) => matchesAnswers(filter, submission));
      if (batch.length > 0) yield batch;
      if (rows.length < batchSize) break;
      if (isForward) after = rows.at(-1)!.seq;
      else last = rows.at(-1)!.seq - 1;
    }
  }
  // Or an export would end early, and pass for whole.
  if ((await movesOf(db, form)) !== moves)
    throw new Refusal(
      409,
      'The form’s submissions were moved to or from another workspace meanwhile. Try again.',
    );
}
