import type { Kysely } from 'kysely';
import { revokeInvitesOf } from '../store/form-keys.ts';
import type { Services } from '../services/services.ts';
import type { FormId } from '../store/forms.ts';
import type { Tables } from '../store/tables.ts';
import { changeInTurns, uncount } from './triage.ts';

/** Drops these submissions' claims, and gives the ids of the uploads that no one claims any more. */
async function releaseUploads(transaction: Kysely<Tables>, ids: string[]): Promise<string[]> {
  // An upload always names one of its claimants, so one that names none of these stays as it is.
  const claimed = transaction
    .selectFrom('upload_claims')
    .select('upload_id')
    .where('submission_id', 'in', ids);
  await transaction
    .updateTable('uploads')
    .set((eb) => ({
      submission_id: eb
        .selectFrom('upload_claims as other')
        .select(({ fn }) => fn.min('other.submission_id').as('first'))
        .whereRef('other.upload_id', '=', 'uploads.id')
        .where('other.submission_id', 'not in', ids),
    }))
    .where('id', 'in', claimed)
    .where('submission_id', 'in', ids)
    .execute();
  const orphans = await transaction
    .deleteFrom('uploads')
    .where('id', 'in', claimed)
    .where('submission_id', 'is', null)
    .returning('id')
    .execute();
  await transaction.deleteFrom('upload_claims').where('submission_id', 'in', ids).execute();
  return orphans.map(({ id }) => id);
}

/**
 * Deletes submissions of the form, with their notes, timelines and invitations, and the files
 * that no other submission claims. Gives the number deleted; ids of other forms are passed over.
 */
export async function deleteSubmissions(
  { store, files, log }: Pick<Services, 'store' | 'files' | 'log'>,
  form: FormId,
  ids: string[],
): Promise<number> {
  const turns = changeInTurns(store, form, ids, async (transaction, held) => {
    const doomed = held.map(({ id }) => id);
    await revokeInvitesOf(transaction, form, doomed);
    await transaction.deleteFrom('submissions').where('id', 'in', doomed).execute();
    await transaction.deleteFrom('submission_events').where('submission_id', 'in', doomed).execute();
    await transaction.deleteFrom('deliveries').where('submission_id', 'in', doomed).execute();
    await uncount(transaction, form, held);
    return { count: doomed.length, orphans: await releaseUploads(transaction, doomed) };
  });
  let deleted = 0;
  // Records go first, so that no submission can claim a file that is about to be removed.
  for await (const { count, orphans } of turns) {
    deleted += count;
    for (const id of orphans) {
      await files
        .remove(id)
        .catch((err: unknown) => log.error({ err, id }, 'A deleted upload is still on disk'));
    }
  }
  return deleted;
}
