import type { Kysely } from 'kysely';
import type { Status } from '../engine/submission.ts';
import type { FormId } from './forms.ts';
import { reusedQuery } from './reused-query.ts';
import type { Tables } from './tables.ts';

const changeQuery = reusedQuery();

export async function countSubmissions(db: Kysely<Tables>, form: FormId): Promise<number> {
  const rows = await db
    .selectFrom('submission_counts')
    .select('total')
    .where('form', '=', form)
    .where('status', '!=', 'spam')
    .execute();
  return rows.reduce((sum, { total }) => sum + total, 0);
}

/** Call it in the transaction that makes the change. */
export async function changeCount(
  db: Kysely<Tables>,
  form: FormId,
  status: Status,
  change: number,
): Promise<void> {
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
