import type { CompiledQuery, Kysely, Selectable } from 'kysely';
import { createId } from './id.ts';
import type { AddResult, NewSubmission } from './store.ts';
import type { Tables } from './tables.ts';

type Row = Omit<Selectable<Tables['submissions']>, 'seq'>;

const ROWS_PER_INSERT = 64;

/** Makes the function that writes a batch in one transaction: all of it, or none. */
export function submissionWriter(db: Kysely<Tables>): (batch: NewSubmission[]) => Promise<AddResult[]> {
  // Building a query costs more than running it, so there is one for each number of rows.
  const inserts: CompiledQuery[] = [];

  function insertQuery(rows: Row[]): CompiledQuery {
    const query = (inserts[rows.length] ??= db
      .insertInto('submissions')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['form', 'idempotency_key']).where('idempotency_key', 'is not', null).doNothing(),
      )
      .compile());
    const parameters: unknown[] = [];
    for (const row of rows) parameters.push(...Object.values(row));
    return { ...query, parameters };
  }

  return (batch) =>
    db.transaction().execute(async (transaction) => {
      const now = new Date();
      const [epochMs, submittedAt] = [now.getTime(), now.toISOString()];
      const results: AddResult[] = [];
      for (let start = 0; start < batch.length; start += ROWS_PER_INSERT) {
        const rows = batch
          .slice(start, start + ROWS_PER_INSERT)
          .map((submission) => toRow(submission, createId(epochMs), submittedAt));
        const { numAffectedRows } = await transaction.executeQuery(insertQuery(rows));
        const allStored = Number(numAffectedRows) === rows.length;
        for (const row of rows) {
          results.push(allStored ? { outcome: 'stored', id: row.id } : await findOutcome(transaction, row));
        }
      }
      return results;
    });
}

function toRow(submission: NewSubmission, id: string, submittedAt: string): Row {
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
    answers: JSON.stringify(submission.answers),
  };
}

/** The unique index has already picked the winner for a key, whichever batch or process sent it. */
async function findOutcome(db: Kysely<Tables>, row: Row): Promise<AddResult> {
  if (row.idempotency_key === null) return { outcome: 'stored', id: row.id };
  const first = await db
    .selectFrom('submissions')
    .select(['id', 'idempotency_digest'])
    .where('form', '=', row.form)
    .where('idempotency_key', '=', row.idempotency_key)
    .executeTakeFirstOrThrow();
  if (first.idempotency_digest !== row.idempotency_digest) return { outcome: 'conflict' };
  return { outcome: first.id === row.id ? 'stored' : 'repeated', id: first.id };
}
