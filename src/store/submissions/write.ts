import type { QueryResult } from 'kysely';
import { inTransaction, type Db } from '../db.ts';
import { queueDeliveries } from '../deliveries/outbox.ts';
import { countIn, countSubmissions } from './counts.ts';
import type { FormId } from '../forms/id.ts';
import { createId } from '../id.ts';
import { reusedQuery } from '../reused-query.ts';
import { toRow, type AddResult, type EncodedSubmission, type NewRow } from './rows.ts';
import { findFirstTry } from '../retries.ts';
import { claimUploads, hasUploads } from './uploads.ts';

const ROWS_PER_INSERT = 64;

const insertQuery = reusedQuery();

/**
 * Writes a batch in one transaction: all of it, or none. The outcomes are those of adding its
 * submissions one by one. Limits and claims are exact because a transaction excludes other writers.
 */
export function writeSubmissions(db: Db, batch: EncodedSubmission[]): Promise<AddResult[]> {
  return inTransaction(db, async (transaction) => {
    const results: AddResult[] = [];
    const admitted: EncodedSubmission[] = [];
    /** By form, until the next flush. */
    const counts = new Map<FormId, number>();

    async function flush(): Promise<void> {
      if (admitted.length === 0) return;
      results.push(...(await insert(transaction, admitted.splice(0))));
      counts.clear();
    }

    async function hasPlace(form: FormId, limit: number): Promise<boolean> {
      if (!counts.has(form)) counts.set(form, await countSubmissions(transaction, form));
      if (counts.get(form)! + admitted.length < limit) return true;
      if (admitted.length === 0) return false;
      // Only the insert tells how many of those ahead take a place: some may be retries.
      await flush();
      return hasPlace(form, limit);
    }

    for (const submission of batch) {
      const { form, status, limit, uploads } = submission;
      const isFull =
        limit === 0 || (limit !== undefined && status !== 'spam' && !(await hasPlace(form, limit)));
      if (isFull || (uploads?.length && !(await hasUploads(transaction, form, uploads)))) {
        await flush();
        results.push(
          (await findEarlier(transaction, submission)) ?? { outcome: isFull ? 'full' : 'missing-upload' },
        );
      } else {
        admitted.push(submission);
        if (admitted.length === ROWS_PER_INSERT) await flush();
      }
    }
    await flush();
    return results;
  });
}

async function insert(db: Db, submissions: EncodedSubmission[]): Promise<AddResult[]> {
  const now = new Date();
  const submittedAt = now.toISOString();
  const rows = submissions.map((submission) => toRow(submission, createId(now.getTime()), submittedAt));
  const { numAffectedRows } = await insertRows(db, rows);
  const allStored = Number(numAffectedRows) === rows.length;

  const results: AddResult[] = [];
  const stored: NewRow[] = [];
  let isQueued = false;
  for (const [index, submission] of submissions.entries()) {
    const { id } = rows[index]!;
    // The unique index has already picked the winner for a key, whichever batch or process sent it.
    const earlier = allStored ? undefined : await findEarlier(db, submission, id);
    results.push(earlier ?? { outcome: 'stored', id });
    if (earlier) continue;
    stored.push(rows[index]!);
    if (submission.uploads?.length) await claimUploads(db, id, submission.uploads);
  }
  for (const [form, ofForm] of Map.groupBy(stored, ({ form }) => form)) {
    await countIn(db, form, ofForm);
    const ids = ofForm.filter(({ status }) => status !== 'spam').map(({ id }) => id);
    if (await queueDeliveries(db, form, ids)) isQueued = true;
  }
  return isQueued
    ? results.map((result) => (result.outcome === 'stored' ? { ...result, isQueued: true } : result))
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

/** The outcome for a submission whose key belongs to a row other than its own. */
async function findEarlier(
  db: Db,
  { form, idempotency }: EncodedSubmission,
  ownId?: string,
): Promise<AddResult | undefined> {
  if (!idempotency) return undefined;
  const first = await findFirstTry(db, form, idempotency.key);
  if (!first || first.id === ownId) return undefined;
  return first.digest === idempotency.digest
    ? { outcome: 'repeated', id: first.id }
    : { outcome: 'conflict' };
}
