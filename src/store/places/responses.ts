/** Stored responses, as the ledger reads them. */
import { sql } from 'kysely';
import type { Outcome, Status } from '../../engine/submission.ts';
import { stretchesOf, type Rows } from '../submissions/stretches.ts';
import type { KeyedClaim, Ledger } from './ledger.ts';

export interface Claimant {
  seq: number;
  id: string;
  status: Status;
  outcome: Outcome;
  submittedAt: string;
  claims: KeyedClaim[];
}

async function read(ledger: Ledger, query: Rows): Promise<Claimant[]> {
  const rows = await query
    .select(['seq', 'id', 'form', 'status', 'outcome', 'submitted_at as submittedAt', 'answers'])
    .orderBy('seq')
    .execute();
  return rows.flatMap(({ form, answers, ...row }) =>
    form === ledger.form ? { ...row, claims: ledger.claimsOf(answers, row.submittedAt) } : [],
  );
}

async function* inStretches(
  ledger: Ledger,
  rows: Rows,
  after: number,
  firstRows?: number,
): AsyncGenerator<Claimant[]> {
  const all = { after, last: Number.MAX_SAFE_INTEGER };
  for await (const stretch of stretchesOf(ledger.db, rows, all, { firstRows })) {
    const some = rows.where('seq', '>', stretch.after).where('seq', '<=', stretch.last);
    yield await read(ledger, some);
  }
}

/** In the order of arrival. Ids of other forms are passed over. */
export async function claimantsById(ledger: Ledger, ids: string[]): Promise<Claimant[]> {
  // With the form in the query, SQLite would walk that form's whole index.
  return ids.length > 0 ? read(ledger, ledger.db.selectFrom('submissions').where('id', 'in', ids)) : [];
}

/** Those that the counts do not hold yet, a stretch at a time. */
export function uncounted(ledger: Ledger): AsyncGenerator<Claimant[]> {
  const rows = ledger.db.selectFrom('submissions').where('form', '=', ledger.form);
  return inStretches(ledger, rows, ledger.countedTo);
}

/** The waiting list in its order, from after that `seq`. It begins small, as the first in line usually fits. */
export function waitingList(ledger: Ledger, after = 0): AsyncGenerator<Claimant[]> {
  const rows = ledger.db
    .selectFrom('submissions')
    .where('form', '=', ledger.form)
    .where('outcome', '=', 'waiting')
    // A partial index is used only by a query that spells out its condition.
    .where('outcome', '<>', sql.lit('complete'))
    .where('status', '<>', 'spam');
  return inStretches(ledger, rows, after, 16);
}

/** The key of each pool that they claim. */
export function poolsOf(claimants: Pick<Claimant, 'claims'>[]): string[] {
  return claimants.flatMap(({ claims }) => claims.map(({ key }) => key));
}

/** The claims that count. Spam has none. */
export function heldBy({ status, claims }: Claimant): KeyedClaim[] {
  return status === 'spam' ? [] : claims;
}

/** Takes a response out of the ledger's counts, in memory. Nothing if the form has no such response. */
export async function takeOut(ledger: Ledger, id: string): Promise<Claimant | undefined> {
  const [response] = await claimantsById(ledger, [id]);
  if (!response) return undefined;
  await ledger.load(poolsOf([response]));
  ledger.remove(heldBy(response), response.outcome);
  return response;
}

/** The claims that a response keeps whatever else is taken. One that waits holds only its `unique` answers. */
export function keptBy({ outcome, claims }: Claimant): KeyedClaim[] {
  if (outcome === 'waiting') return claims.filter(({ kind }) => kind === 'unique');
  return outcome === 'complete' ? claims : [];
}
