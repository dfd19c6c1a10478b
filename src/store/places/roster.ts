/** Who is in and who waits, and what a change by hand would do. Nothing here writes. */
import { sql } from 'kysely';
import type { Claim, Pool, Unmet } from '../../engine/claims.ts';
import type { StoredSubmission } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { NOT_COMPLETE } from '../submissions/by-outcome.ts';
import { decodeSubmission, SUBMISSION_COLUMNS } from '../submissions/rows.ts';
import { stretchesOf, type Rows } from '../submissions/stretches.ts';
import { openLedger, queueKey, keyOf, type Ledger } from './ledger.ts';
import { movingUp } from './move-up.ts';
import { heldBy, keptBy, takeOut } from './responses.ts';

export interface RosterQuery {
  outcome: 'complete' | 'waiting';
  pool: Pool;
  /** A `seq`, which is itself left out. With neither, the page is the first. */
  after?: number;
  before?: number;
  size: number;
}

export interface RosterEntry {
  seq: number;
  submission: StoredSubmission;
  claims: Claim[];
}

export interface RosterPage {
  /** In the order of arrival. */
  entries: RosterEntry[];
  /** In the direction that was asked for. */
  hasMore: boolean;
}

const SIEVE_CHARACTERS = 40;

/** Lets the database pass over most rows that did not choose an option. It may still give some. */
function sieved(rows: Rows, { kind, value }: Pool): Rows {
  if (kind !== 'option') return rows;
  // An earlier version may have stored the value as a number or a boolean, with no quotes.
  const text = /^(-?[\d.]+|true|false)$/.test(value) ? value : JSON.stringify(value);
  const part = Array.from(text).slice(0, SIEVE_CHARACTERS).join('');
  return rows.where(sql<boolean>`answers like ${`%${part.replace(/[!%_]/g, '!$&')}%`} escape '!'`);
}

/** How many responses there are to find, where a count says so. Places do not, as a response may take none. */
async function mostIn(ledger: Ledger, { outcome, pool }: RosterQuery): Promise<number> {
  const isByResponse = pool.kind === 'quota' || ledger.rules?.claims.seats === undefined;
  if (!ledger.rules || ledger.countedTo < Infinity || (outcome === 'complete' && !isByResponse))
    return Infinity;
  const key = outcome === 'waiting' ? queueKey(keyOf(pool)) : keyOf(pool);
  await ledger.load([key]);
  return ledger.taken(key);
}

export async function rosterOf(db: Db, form: FormId, query: RosterQuery): Promise<RosterPage> {
  const { outcome, pool, after = 0, before, size } = query;
  const isForward = before === undefined;
  const ledger = await openLedger(db, form);
  const wanted = Math.min(size + 1, await mostIn(ledger, query));
  const ofForm = db.selectFrom('submissions').where('form', '=', form);
  const indexed = outcome === 'waiting' ? ofForm.where('outcome', '=', outcome).where(NOT_COMPLETE) : ofForm;
  const matching = sieved(indexed, pool)
    .where('outcome', '=', outcome)
    .where('status', '<>', 'spam')
    .select(SUBMISSION_COLUMNS)
    .orderBy('seq', isForward ? 'asc' : 'desc');
  const range = { after, last: (before ?? Number.MAX_SAFE_INTEGER) - 1 };
  const isOfPool = ({ kind, name, value }: Claim): boolean =>
    kind === pool.kind && name === pool.name && value === pool.value;

  const found: RosterEntry[] = [];
  for await (const stretch of wanted > 0
    ? stretchesOf(db, indexed, range, { isForward, firstRows: size + 1 })
    : []) {
    for (const row of await matching
      .where('seq', '>', stretch.after)
      .where('seq', '<=', stretch.last)
      .execute()) {
      const claims = ledger.claimsOf(row.answers, row.submitted_at);
      if (claims.some(isOfPool)) found.push({ seq: row.seq, submission: decodeSubmission(row), claims });
      if (found.length === wanted) break;
    }
    if (found.length === wanted) break;
  }
  const entries = found.slice(0, size);
  return { entries: isForward ? entries : entries.reverse(), hasMore: found.length > size };
}

/** The ids of those who would move up if the response were cancelled now, in order. */
export async function wouldMoveUp(db: Db, form: FormId, id: string): Promise<string[]> {
  const ledger = await openLedger(db, form);
  await takeOut(ledger, id);
  const moved = await Array.fromAsync(movingUp(ledger));
  return moved.flat().map((response) => response.id);
}

/** The claims of the response that would not fit if it were admitted now. */
export async function wouldExceed(db: Db, form: FormId, id: string): Promise<Unmet[]> {
  const ledger = await openLedger(db, form);
  const response = await takeOut(ledger, id);
  return response ? ledger.unmet(heldBy(response), keptBy(response)) : [];
}
