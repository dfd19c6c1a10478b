import { STATUSES, type Status, type Submission } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { reusedQuery } from '../reused-query.ts';

export type StatusCounts = Record<Status, number>;

type Counted = Pick<Submission, 'status' | 'outcome'>;

const readQuery = reusedQuery();
const changeQuery = reusedQuery();
const outcomeQuery = reusedQuery();

export async function countsByStatus(db: Db, form: FormId): Promise<StatusCounts> {
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0])) as StatusCounts;
  const { rows } = await readQuery(db, [form], () =>
    db.selectFrom('submission_counts').select(['status', 'total']).where('form', '=', form),
  );
  for (const { status, total } of rows) counts[status] = total;
  return counts;
}

/** All but spam. */
export function totalOf(counts: StatusCounts): number {
  return STATUSES.reduce((sum, status) => sum + (status === 'spam' ? 0 : counts[status]), 0);
}

export async function countSubmissions(db: Db, form: FormId): Promise<number> {
  return totalOf(await countsByStatus(db, form));
}

/** For rows that take on their outcome (1) or give it up (-1). `countIn` and `countOut` do this too. */
export async function countOutcomes(db: Db, form: FormId, rows: Counted[], sign: 1 | -1): Promise<void> {
  const counted = rows.filter(({ status, outcome }) => status !== 'spam' && outcome !== 'complete');
  for (const [outcome, { length }] of Map.groupBy(counted, (row) => row.outcome)) {
    const change = sign * length;
    await outcomeQuery(db, [form, outcome, change, change], () =>
      db
        .insertInto('outcome_counts')
        .values({ form, outcome, total: change })
        .onConflict((conflict) =>
          conflict
            .columns(['form', 'outcome'])
            .doUpdateSet((eb) => ({ total: eb('outcome_counts.total', '+', change) })),
        ),
    );
  }
}

async function changeCounts(db: Db, form: FormId, rows: Counted[], sign: 1 | -1): Promise<void> {
  await countOutcomes(db, form, rows, sign);
  for (const [status, { length }] of Map.groupBy(rows, (row) => row.status)) {
    const change = sign * length;
    await changeQuery(db, [form, status, change, change], () =>
      db
        .insertInto('submission_counts')
        .values({ form, status, total: change })
        .onConflict((conflict) =>
          conflict
            .columns(['form', 'status'])
            .doUpdateSet((eb) => ({ total: eb('submission_counts.total', '+', change) })),
        ),
    );
  }
}

/** Call it in the transaction that adds the rows to the form, or gives them their status. */
export function countIn(db: Db, form: FormId, rows: Counted[]): Promise<void> {
  return changeCounts(db, form, rows, 1);
}

/** Call it in the transaction that takes the rows from the form, or from their status. */
export function countOut(db: Db, form: FormId, rows: Counted[]): Promise<void> {
  return changeCounts(db, form, rows, -1);
}
