import { sql } from 'kysely';
import type { Channel, Outcome, Status, StoredSubmission } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { NOT_COMPLETE } from './by-outcome.ts';
import { countsByStatus } from './counts.ts';
import { rangesOf, type Period, type SeqRange } from './date-ranges.ts';
import { decodeSubmission, SUBMISSION_COLUMNS } from './rows.ts';
import { stretchesOf, type Rows } from './stretches.ts';

export interface RowFilter {
  /** Without one, everything but spam. */
  status?: Status | 'all';
  /** Without one, all. */
  outcome?: Outcome | 'all';
  channel?: Channel;
  /** Days in UTC, both included. */
  from?: string;
  to?: string;
}

export interface Scan {
  order?: 'oldest' | 'newest';
  /** The `seq` to go on from, which is itself left out. */
  cursor?: number;
  /** In rows. A batch of large submissions has fewer. */
  batchSize?: number;
  /** Lets the database pass over rows whose answers lack one of these words. It may still give some. */
  words?: string;
}

/** `seq` is the order of arrival, and serves as a cursor. */
export interface Scanned {
  seq: number;
  submission: StoredSubmission;
  /** Of the answers as JSON. */
  characters: number;
}

/** Each word is a pass over the answers, and a long one may be tried at every place in them. */
const SIEVE = { words: 4, characters: 24 };

function periodOf({ from = '0000-01-01', to = '9999-12-31' }: RowFilter): Period {
  return { earliest: `${from}T00:00:00.000Z`, latest: `${to}T23:59:59.999Z` };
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

/** For a cheap first sieve. Only ASCII is safe: SQLite folds no other letters, and JSON escapes some marks. */
function sieveWords(words: string): string[] {
  return words
    .normalize('NFD')
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => /^[a-z\d@.-]+$/.test(word))
    .sort((a, b) => b.length - a.length)
    .slice(0, SIEVE.words);
}

function narrowed(query: Rows, filter: RowFilter, words = ''): Rows {
  const { status, outcome, channel, from, to } = filter;
  if (!status) query = query.where('status', '!=', 'spam');
  if (status === 'new') query = query.where('status', '=', status);
  if (outcome && outcome !== 'all') query = query.where('outcome', '=', outcome);
  if (channel) query = query.where('channel', '=', channel);
  if (from) query = query.where('submitted_at', '>=', periodOf(filter).earliest);
  if (to) query = query.where('submitted_at', '<=', periodOf(filter).latest);
  for (const word of sieveWords(words)) {
    const pattern = `%${word.slice(0, SIEVE.characters)}%`;
    query = query.where((eb) => eb(sql`lower(answers)`, 'like', pattern).or('id', '=', word));
  }
  return query;
}

async function newestSeq(db: Db, form: FormId): Promise<number> {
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

/** Yields after every query, even one that found nothing, so that the caller can stop at any time. */
export async function* scanRows(
  db: Db,
  form: FormId,
  filter: RowFilter,
  scan: Scan,
): AsyncGenerator<Scanned[]> {
  const { order = 'oldest', batchSize = 250, words } = scan;
  const isForward = order === 'oldest';
  // It stops at what was there at the start, so it ends on a busy form too.
  const newest = await newestSeq(db, form);
  const query = narrowed(candidates(db, form, filter), filter, words)
    .select(SUBMISSION_COLUMNS)
    .orderBy('seq', isForward ? 'asc' : 'desc')
    .limit(batchSize);
  // No index finds the few new submissions of a tidy inbox, but their count says when to stop looking.
  const most = filter.status === 'new' ? (await countsByStatus(db, form)).new : Infinity;
  // In a longer scan the count would go out of date.
  let unseen = most < batchSize ? most : Infinity;

  for await (let { after, last } of stretchesFor(db, form, filter, { ...scan, batchSize, newest })) {
    while (after < last && unseen > 0) {
      const rows = await query.where('seq', '>', after).where('seq', '<=', last).execute();
      unseen -= rows.length;
      yield rows.map((row) => ({
        seq: row.seq,
        submission: decodeSubmission(row),
        characters: row.answers.length,
      }));
      if (rows.length < batchSize) break;
      if (isForward) after = rows.at(-1)!.seq;
      else last = rows.at(-1)!.seq - 1;
    }
    if (unseen <= 0) break;
  }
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
