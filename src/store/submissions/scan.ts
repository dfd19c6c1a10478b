import { sql } from 'kysely';
import type { Channel, Outcome, Status, StoredSubmission } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { NOT_COMPLETE } from './by-outcome.ts';
import { countsByStatus } from './counts.ts';
import { rangesOf, type Period, type SeqRange } from './date-ranges.ts';
import { decodeSubmission, SUBMISSION_COLUMNS, type SubmissionRow } from './rows.ts';
import { stretchesOf, type Rows, type Stretch, type StretchLimits } from './stretches.ts';

export interface RowFilter {
  /** Without one, everything but spam. */
  status?: Status | 'all';
  /** Without one, all. */
  outcome?: Outcome | 'all';
  channel?: Channel;
  locale?: string;
  versions?: string[];
  period?: Period;
}

export interface Scan {
  order?: 'oldest' | 'newest';
  /** The `seq` to go on from, which is itself left out. */
  cursor?: number;
  /** In rows. A batch of large submissions has fewer. */
  batchSize?: number;
  within?: SeqRange;
}

/** `seq` is the order of arrival, and serves as a cursor. */
export interface Scanned {
  seq: number;
  submission: StoredSubmission;
  /** Of the answers as JSON. */
  characters: number;
}

/** The rows that an index finds for a filter. */
function candidates(db: Db, form: FormId, { status, outcome }: RowFilter): Rows {
  const rows = db.selectFrom('submissions').where('form', '=', form);
  // A partial index is used only by a query that spells out its condition. Few rows are triaged, so that one goes first.
  if (status && status !== 'all' && status !== 'new')
    return rows.where('status', '=', status).where('status', '<>', sql.lit('new'));
  if (outcome && outcome !== 'all' && outcome !== 'complete')
    return rows.where('outcome', '=', outcome).where(NOT_COMPLETE);
  return rows;
}

function narrowed(query: Rows, { status, outcome, channel, locale, versions, period }: RowFilter): Rows {
  if (!status) query = query.where('status', '!=', 'spam');
  else if (status !== 'all') query = query.where('status', '=', status);
  if (outcome && outcome !== 'all') query = query.where('outcome', '=', outcome);
  if (channel) query = query.where('channel', '=', channel);
  if (locale) query = query.where('locale', '=', locale);
  if (versions) query = query.where('version', 'in', versions);
  if (period) query = query.where((eb) => eb.between('submitted_at', period.earliest, period.latest));
  return query;
}

function scanned(row: SubmissionRow): Scanned {
  return { seq: row.seq, submission: decodeSubmission(row), characters: row.answers.length };
}

export async function newestSeq(db: Db, form: FormId): Promise<number> {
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
  db: Db,
  form: FormId,
  filter: RowFilter,
  { order, cursor, batchSize, within }: Scan & { within: SeqRange },
): AsyncGenerator<SeqRange> {
  const isForward = order !== 'newest';
  const ranges = filter.period ? await rangesOf(db, form, filter.period) : [within];
  const rows = candidates(db, form, filter);
  for (const range of isForward ? ranges : ranges.toReversed()) {
    const after = Math.max(range.after, within.after, isForward ? (cursor ?? 0) : 0);
    const last = Math.min(range.last, within.last, isForward ? Infinity : (cursor ?? Infinity) - 1);
    yield* stretchesOf(db, rows, { after, last }, { isForward, firstRows: batchSize });
  }
}

/** Yields after every query, even one that found nothing, so that the caller can stop at any time. */
export async function* scanRows(
  db: Db,
  form: FormId,
  filter: RowFilter,
  scan: Scan,
): AsyncGenerator<Scanned[]> {
  const { order = 'oldest', batchSize = 250 } = scan;
  const isForward = order === 'oldest';
  // It stops at what was there at the start, so it ends on a busy form too.
  const within = scan.within ?? { after: 0, last: await newestSeq(db, form) };
  const query = narrowed(candidates(db, form, filter), filter)
    .select(SUBMISSION_COLUMNS)
    .orderBy('seq', isForward ? 'asc' : 'desc')
    .limit(batchSize);
  // No index finds the few new submissions of a tidy inbox, but their count says when to stop looking.
  const most = filter.status === 'new' ? (await countsByStatus(db, form)).new : Infinity;
  // In a longer scan the count would go out of date.
  let unseen = most < batchSize ? most : Infinity;

  for await (let { after, last } of stretchesFor(db, form, filter, { ...scan, batchSize, within })) {
    while (after < last && unseen > 0) {
      const rows = await query.where('seq', '>', after).where('seq', '<=', last).execute();
      unseen -= rows.length;
      yield rows.map(scanned);
      if (rows.length < batchSize) break;
      if (isForward) after = rows.at(-1)!.seq;
      else last = rows.at(-1)!.seq - 1;
    }
    if (unseen <= 0) break;
  }
}

/** Those of some rows that are still there and pass the filter, the oldest first. */
export async function rowsAmong(db: Db, form: FormId, filter: RowFilter, seqs: number[]): Promise<Scanned[]> {
  const query = narrowed(candidates(db, form, {}), filter).select(SUBMISSION_COLUMNS);
  return (await query.where('seq', 'in', seqs).orderBy('seq').execute()).map(scanned);
}

export async function firstStretch(
  db: Db,
  form: FormId,
  range: SeqRange,
  limits: StretchLimits,
): Promise<Stretch | undefined> {
  for await (const stretch of stretchesOf(db, candidates(db, form, {}), range, limits)) return stretch;
  return undefined;
}

/** The ids of a form's submissions that arrived before then, a stretch at a time. */
export async function* idsBefore(db: Db, form: FormId, before: Date): AsyncGenerator<string[]> {
  const all = candidates(db, form, {});
  for await (const { after, last } of stretchesOf(db, all, { after: 0, last: Number.MAX_SAFE_INTEGER })) {
    const rows = await all
      .select('id')
      .where('seq', '>', after)
      .where('seq', '<=', last)
      .where('submitted_at', '<', before.toISOString())
      .orderBy('seq')
      .execute();
    yield rows.map(({ id }) => id);
  }
}
