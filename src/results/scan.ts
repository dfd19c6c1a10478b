import { sql, type Kysely } from 'kysely';
import type { Submission } from '../engine/submission.ts';
import { Refusal } from '../errors/refusal.ts';
import { movesOf, type FormId } from '../store/forms.ts';
import { SUBMISSION_COLUMNS } from '../store/read-submissions.ts';
import { decodeSubmission } from '../store/rows.ts';
import type { Tables } from '../store/tables.ts';
import { rangesOf, type Period, type SeqRange } from '../store/submissions/date-ranges.ts';
import { matchesAnswers, type Filter } from './filter.ts';
import { stretchesOf, type Rows } from '../store/submissions/batches.ts';

export interface Scan {
  order?: 'oldest' | 'newest';
  /** The `seq` to go on from, which is itself left out. */
  cursor?: number;
  /** In rows. A batch of large submissions has fewer. */
  batchSize?: number;
  /** Ends the scan even while nothing matches. */
  signal?: AbortSignal;
}

/** `seq` is the order of arrival, and serves as a cursor. */
export interface Scanned {
  seq: number;
  submission: Submission;
  /** Of the answers as JSON. */
  characters: number;
}

/** Each word is a pass over the answers, and a long one may be tried at every place in them. */
const SIEVE = { words: 4, characters: 24 };

function periodOf({ from = '0000-01-01', to = '9999-12-31' }: Filter): Period {
  return { earliest: `${from}T00:00:00.000Z`, latest: `${to}T23:59:59.999Z` };
}

/** The rows that an index finds for a filter. */
function candidates(db: Kysely<Tables>, form: FormId, { status }: Filter): Rows {
  const rows = db.selectFrom('submissions').where('form', '=', form);
  if (!status || status === 'all' || status === 'new') return rows;
  // A partial index is used only by a query that spells out its condition.
  return rows.where('status', '=', status).where('status', '<>', sql.lit('new'));
}

/** For a cheap first sieve. Only ASCII is safe: SQLite folds no other letters, and JSON escapes some marks. */
function sieveWords({ search = '', value = '' }: Filter): string[] {
  return `${search} ${value}`
    .normalize('NFD')
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => /^[a-z\d@.-]+$/.test(word))
    .sort((a, b) => b.length - a.length)
    .slice(0, SIEVE.words);
}

function narrowed(query: Rows, filter: Filter): Rows {
  const { status, channel, from, to } = filter;
  if (!status) query = query.where('status', '!=', 'spam');
  if (status === 'new') query = query.where('status', '=', status);
  if (channel) query = query.where('channel', '=', channel);
  if (from) query = query.where('submitted_at', '>=', periodOf(filter).earliest);
  if (to) query = query.where('submitted_at', '<=', periodOf(filter).latest);
  for (const word of sieveWords(filter)) {
    const pattern = `%${word.slice(0, SIEVE.characters)}%`;
    query = query.where((eb) => eb(sql`lower(answers)`, 'like', pattern).or('id', '=', word));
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

async function newestSeq(db: Kysely<Tables>, form: FormId): Promise<number> {
  const newest = await db
    .selectFrom('submissions')
    .select('seq')
    .where('form', '=', form)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return newest?.seq ?? 0;
}

/** Where a scan must look, in its order. */
async function* stretchesFor(
  db: Kysely<Tables>,
  form: FormId,
  filter: Filter,
  { order, cursor, batchSize, newest }: Scan & { newest: number },
): AsyncGenerator<SeqRange> {
  const isForward = order !== 'newest';
  const ranges =
    (filter.from ?? filter.to) ? await rangesOf(db, form, periodOf(filter)) : [{ after: 0, last: Infinity }];
  const rows = candidates(db, form, filter);
  for (const range of isForward ? ranges : ranges.toReversed()) {
    const after = Math.max(range.after, isForward ? (cursor ?? 0) : 0);
    const last = Math.min(range.last, newest, isForward ? Infinity : (cursor ?? Infinity) - 1);
    yield* stretchesOf(db, rows, { after, last }, { isForward, firstRows: batchSize });
  }
}

/** A form's submissions that pass a filter, in batches, so that memory stays flat and other work gets its turn. */
export async function* scanSubmissions(
  db: Kysely<Tables>,
  form: FormId,
  filter: Filter,
  scan: Scan = {},
): AsyncGenerator<Scanned[]> {
  const { order = 'oldest', batchSize = 250 } = scan;
  const isForward = order === 'oldest';
  const moves = await movesOf(db, form);
  // It stops at what was there at the start, so it ends on a busy form too.
  const newest = await newestSeq(db, form);
  const query = narrowed(candidates(db, form, filter), filter)
    .select(SUBMISSION_COLUMNS)
    .orderBy('seq', isForward ? 'asc' : 'desc')
    .limit(batchSize);
  const most = await mostRows(db, form, filter);
  // In a longer scan the count would go out of date.
  let unseen = most < batchSize ? most : Infinity;

  for await (let { after, last } of stretchesFor(db, form, filter, { ...scan, batchSize, newest })) {
    while (after < last && unseen > 0) {
      // A refusal, so that it is not logged as a failure.
      if (scan.signal?.aborted) throw new Refusal(400, 'The request was cancelled.');
      const rows = await query.where('seq', '>', after).where('seq', '<=', last).execute();
      unseen -= rows.length;
      const batch = rows
        .map((row) => ({ seq: row.seq, submission: decodeSubmission(row), characters: row.answers.length }))
        .filter(({ submission }) => matchesAnswers(filter, submission));
      if (batch.length > 0) yield batch;
      if (rows.length < batchSize) break;
      if (isForward) after = rows.at(-1)!.seq;
      else last = rows.at(-1)!.seq - 1;
    }
    if (unseen <= 0) break;
  }
  // Or an export would end early, and pass for whole.
  if ((await movesOf(db, form)) !== moves)
    throw new Refusal(
      409,
      'The form’s submissions were moved to or from another workspace meanwhile. Try again.',
    );
}
