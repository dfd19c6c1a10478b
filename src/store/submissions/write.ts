import type { QueryResult } from 'kysely';
import { admission, fullQuotaAmong, type Unmet } from '../../engine/claims.ts';
import type { Outcome } from '../../engine/submission.ts';
import { inTransaction, type Db } from '../db.ts';
import { queueDeliveries } from '../deliveries/outbox.ts';
import { countIn } from './counts.ts';
import type { FormId } from '../forms/id.ts';
import { createId } from '../id.ts';
import { openLedger, type KeyedClaim, type Ledger } from '../places/ledger.ts';
import { poolsOf } from '../places/responses.ts';
import { reusedQuery } from '../reused-query.ts';
import { toRow, type AddResult, type EncodedSubmission, type NewRow } from './rows.ts';
import { findFirstTry } from '../retries.ts';
import { claimUploads, hasUploads } from './uploads.ts';
import { addEditLinks } from '../coming-back/edit-links.ts';
import { endSaved } from '../coming-back/saved-answers.ts';
import { resultIfSpent, spendStart } from '../starts/rows.ts';
import { dropPartialOf } from '../studies/partials.ts';

const ROWS_PER_INSERT = 64;

/** `counting`: the form's places are being counted anew, so it must be written again afterwards. */
export type WriteResult = AddResult | { kind: 'counting' };

const insertQuery = reusedQuery();

/** A submission, and what it asks of its form's places. Spam and one that has ended early ask nothing. */
interface Arrival {
  submission: EncodedSubmission;
  ledger: Ledger;
  claims: KeyedClaim[];
  outcome: Outcome;
}

/** Reads every count that the batch needs, in one query for each form. */
async function arrivalsOf(db: Db, batch: EncodedSubmission[], at: string): Promise<Arrival[]> {
  const ledgers = new Map<FormId, Ledger>();
  for (const { form } of batch) if (!ledgers.has(form)) ledgers.set(form, await openLedger(db, form));
  const arrivals = batch.map((submission) => {
    const { form, status, answers, outcome = 'complete' } = submission;
    const ledger = ledgers.get(form)!;
    const claims = status !== 'spam' && outcome === 'complete' ? ledger.claimsOf(answers, at) : [];
    return { submission, ledger, claims, outcome };
  });
  for (const [ledger, ofForm] of Map.groupBy(arrivals, ({ ledger }) => ledger))
    await ledger.load(poolsOf(ofForm));
  return arrivals;
}

function decide({ ledger, claims, outcome }: Arrival): Outcome | Unmet[] {
  return claims.length === 0 ? outcome : admission(ledger.unmet(claims), !!ledger.rules!.waitlist);
}

/** Most submissions ask for no place, start or upload, so nothing needs looking up before their insert. */
function isUnconditional({ submission: { isClosed, start, uploads }, ledger, claims }: Arrival): boolean {
  return claims.length === 0 && ledger.countedTo === Infinity && !isClosed && !start && !uploads?.length;
}

/** The outcome to store it with, or why it is not stored. `flush` inserts those that were admitted ahead of it. */
async function admit(
  db: Db,
  arrival: Arrival,
  ahead: Arrival[],
  flush: () => Promise<void>,
): Promise<Outcome | WriteResult> {
  const { form, isClosed, uploads, start } = arrival.submission;
  if (start && ahead.some(({ submission }) => submission.start === start)) await flush();
  const spent = start && (await resultIfSpent(db, arrival.submission));
  if (spent) return spent;
  if (isClosed) return { kind: 'closed' };
  if (arrival.ledger.countedTo < Infinity) return { kind: 'counting' };
  let decision = decide(arrival);
  if (decision !== arrival.outcome) {
    // Only the insert tells which of those ahead take a place: some may be retries.
    await flush();
    decision = decide(arrival);
  }
  if (Array.isArray(decision)) return { kind: 'short', shortfall: decision };
  return uploads?.length && !(await hasUploads(db, form, uploads)) ? { kind: 'missing-upload' } : decision;
}

function withFullQuota({ submission, ledger, claims }: Arrival): EncodedSubmission {
  return { ...submission, fullQuota: submission.fullQuota ?? fullQuotaAmong(ledger.unmet(claims)) };
}

/**
 * Writes a batch in one transaction: all of it, or none. The results are those of adding its
 * submissions one by one. Places and uploads are exact because a transaction excludes other writers.
 */
export function writeSubmissions(db: Db, batch: EncodedSubmission[]): Promise<WriteResult[]> {
  return inTransaction(db, async (transaction) => {
    const now = new Date();
    const arrivals = await arrivalsOf(transaction, batch, now.toISOString());
    const results: WriteResult[] = [];
    const admitted: Arrival[] = [];

    async function flush(): Promise<void> {
      if (admitted.length === 0) return;
      const some = admitted.splice(0);
      for (const [index, result] of (await insert(transaction, some, now)).entries()) {
        const { ledger, claims, outcome } = some[index]!;
        if (result.kind !== 'stored') ledger.remove(claims, outcome);
        results.push(result);
      }
    }

    for (const arrival of arrivals) {
      const decision = isUnconditional(arrival)
        ? arrival.outcome
        : await admit(transaction, arrival, admitted, flush);
      if (typeof decision === 'string') {
        if (decision === 'over_quota') arrival.submission = withFullQuota(arrival);
        arrival.outcome = decision;
        arrival.ledger.add(arrival.claims, decision);
        if (admitted.push(arrival) === ROWS_PER_INSERT) await flush();
      } else {
        await flush();
        results.push((await findEarlier(transaction, arrival.submission)) ?? decision);
      }
    }
    await flush();
    for (const ledger of new Set(arrivals.map(({ ledger }) => ledger))) await ledger.save();
    return results;
  });
}

async function insert(db: Db, arrivals: Arrival[], now: Date): Promise<AddResult[]> {
  const submittedAt = now.toISOString();
  const rows = arrivals.map(({ submission, outcome }) =>
    toRow(submission, createId(now.getTime()), submittedAt, outcome),
  );
  const { numAffectedRows } = await insertRows(db, rows);
  const allStored = Number(numAffectedRows) === rows.length;

  const results: AddResult[] = [];
  const stored: NewRow[] = [];
  const links: { id: string; secret: string }[] = [];
  let isQueued = false;
  for (const [index, { submission, outcome }] of arrivals.entries()) {
    const { id } = rows[index]!;
    // The unique index has already picked the winner for a key, whichever batch or process sent it.
    const earlier = allStored ? undefined : await findEarlier(db, submission, id);
    results.push(earlier ?? { kind: 'stored', id, outcome });
    if (earlier) continue;
    stored.push(rows[index]!);
    if (submission.start) {
      await spendStart(db, submission.start, id, submittedAt);
      await dropPartialOf(db, submission.start);
    }
    if (submission.uploads?.length) await claimUploads(db, id, submission.uploads);
    if (submission.editSecret) links.push({ id, secret: submission.editSecret });
    if (submission.resumed) await endSaved(db, submission.resumed, 'sent');
  }
  await addEditLinks(db, links);
  for (const [form, ofForm] of Map.groupBy(stored, ({ form }) => form)) {
    await countIn(db, form, ofForm);
    const arrivals = ofForm.filter(({ status }) => status !== 'spam');
    if (await queueDeliveries(db, form, arrivals)) isQueued = true;
  }
  return isQueued
    ? results.map((result) => (result.kind === 'stored' ? { ...result, isQueued: true } : result))
    : results;
}

function insertRows(db: Db, rows: NewRow[]): Promise<QueryResult<unknown>> {
  const parameters: unknown[] = [];
  for (const row of rows) parameters.push(...Object.values(row));
  return insertQuery(db, parameters, () =>
    db
      .insertInto('submissions')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['form', 'idempotency_key']).where('idempotency_key', 'is not', null).doNothing(),
      ),
  );
}

/** The result for a submission whose key belongs to a row other than its own. */
async function findEarlier(
  db: Db,
  { form, idempotency }: EncodedSubmission,
  ownId?: string,
): Promise<AddResult | undefined> {
  if (!idempotency) return undefined;
  const first = await findFirstTry(db, form, idempotency.key);
  if (!first || first.id === ownId) return undefined;
  return first.digest === idempotency.digest
    ? { kind: 'repeated', id: first.id, outcome: first.outcome }
    : { kind: 'conflict' };
}
