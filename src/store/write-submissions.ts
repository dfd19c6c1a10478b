import type { Kysely, QueryResult, Selectable } from 'kysely';
import { queueDeliveries } from './deliveries/outbox.ts';
import { changeCount, countSubmissions } from './counts.ts';
import type { FormId } from './forms.ts';
import { createId } from './id.ts';
import { reusedQuery } from './reused-query.ts';
import type { EncodedSubmission } from './rows.ts';
import type { AddResult } from './store.ts';
import type { Tables } from './tables.ts';
import { claimUploads, hasUploads } from './uploads.ts';

type Row = Omit<Selectable<Tables['submissions']>, 'seq'>;

const ROWS_PER_INSERT = 64;

const insertQuery = reusedQuery();

/**
 * Writes a batch in one transaction: all of it, or none. The outcomes are those of adding its
 * submissions one by one. Limits and claims are exact because a transaction excludes other writers.
 */
export function writeSubmissions(db: Kysely<Tables>, batch: EncodedSubmission[]): Promise<AddResult[]> {
  return db.transaction().execute(async (transaction) => {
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
      } else if (admitted.push(submission) === ROWS_PER_INSERT) await flush();
    }
    await flush();
    return results;
  });
}

async function insert(db: Kysely<Tables>, submissions: EncodedSubmission[]): Promise<AddResult[]> {
  const now = new Date();
  const [epochMs, submittedAt] = [now.getTime(), now.toISOString()];
  const rows = submissions.map((submission) => toRow(submission, createId(epochMs), submittedAt));
  const { numAffectedRows } = await insertRows(db, rows);
  const allStored = Number(numAffectedRows) === rows.length;

  const results: AddResult[] = [];
  const stored: Row[] = [];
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
    for (const [status, { length }] of Map.groupBy(ofForm, ({ status }) => status)) {
      await changeCount(db, form, status, length);
    }
    const ids = ofForm.filter(({ status }) => status !== 'spam').map(({ id }) => id);
    if (await queueDeliveries(db, form, ids)) isQueued = true;
  }
  return isQueued
    ? results.map((result) => (result.outcome === 'stored' ? { ...result, isQueued: true } : result))
    : results;
}

function insertRows(db: Kysely<Tables>, rows: Row[]): Promise<QueryResult<unknown>> {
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

function toRow(submission: EncodedSubmission, id: string, submittedAt: string): Row {
  return {
    id,
    form: submission.form,
    version: submission.version,
    submitted_at: submittedAt,
    channel: submission.channel,
    locale: submission.locale,
    status: submission.status,
    idempotency_key: submission.idempotency?.key ?? null,
    idempotency_digest: submission.idempotency?.digest ?? null,
    answers: submission.answers,
    not_shown: submission.notShown ?? null,
    seed: submission.seed ?? null,
  };
}

/** The outcome for a submission whose key belongs to a row other than its own. */
async function findEarlier(
  db: Kysely<Tables>,
  { form, idempotency }: EncodedSubmission,
  ownId?: string,
): Promise<AddResult | undefined> {
  if (!idempotency) return undefined;
  const first = await db
    .selectFrom('submissions')
    .select(['id', 'idempotency_digest'])
    .where('form', '=', form)
    .where('idempotency_key', '=', idempotency.key)
    .executeTakeFirst();
  if (!first || first.id === ownId) return undefined;
  return first.idempotency_digest === idempotency.digest
    ? { outcome: 'repeated', id: first.id }
    : { outcome: 'conflict' };
}
