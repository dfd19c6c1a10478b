import type { Outcome, Status } from '../../engine/submission.ts';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';

export interface FoundRow {
  id: string;
  status: Status;
  outcome: Outcome;
}

/** The intake waits while a transaction is open, so each takes only this many submissions. */
const PER_TRANSACTION = 200;

/**
 * Runs `change` on those of `ids` that belong to the form, a few to a transaction, and yields what it
 * returns after each commit.
 */
export async function* changeInTurns<Result>(
  db: Db,
  form: FormId,
  ids: string[],
  change: (transaction: Db, found: FoundRow[]) => Promise<Result>,
): AsyncGenerator<Result> {
  for (let start = 0; start < ids.length; start += PER_TRANSACTION) {
    const result = await inTransaction(db, async (transaction) => {
      // With the form in the query, SQLite would walk that form's whole index.
      const rows = await transaction
        .selectFrom('submissions')
        .select(['id', 'form', 'status', 'outcome'])
        .where('id', 'in', ids.slice(start, start + PER_TRANSACTION))
        .execute();
      const found = rows.filter((row) => row.form === form);
      return found.length > 0 ? change(transaction, found) : undefined;
    });
    if (result !== undefined) yield result;
  }
}
