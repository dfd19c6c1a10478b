import type { Kysely } from 'kysely';
import type { FormId } from './forms.ts';
import type { Tables } from './tables.ts';

/** Gives the ids that it forgot. The transaction keeps it from coming between a submission's check and its claim. */
export async function forgetUnclaimedUploads(
  db: Kysely<Tables>,
  form: FormId,
  ids: string[],
): Promise<string[]> {
  const rows = await db
    .transaction()
    .execute((transaction) =>
      transaction
        .deleteFrom('uploads')
        .where('form', '=', form)
        .where('id', 'in', ids)
        .where('submission_id', 'is', null)
        .returning('id')
        .execute(),
    );
  return rows.map((row) => row.id);
}
