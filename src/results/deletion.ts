import type { Services } from '../services/services.ts';
import type { FormId } from '../store/forms/id.ts';
import type { Stays } from '../store/places/move-up.ts';
import { deleteInTurns } from '../store/submissions/delete.ts';

export type DeletionServices = Pick<Services, 'store' | 'files' | 'log'>;

/**
 * Deletes submissions of the form, with their notes, timelines and invitations, and the files
 * that no other submission claims. Gives the number deleted; ids of other forms are passed over.
 */
export async function deleteSubmissions(
  services: DeletionServices,
  form: FormId,
  ids: string[],
  stays?: Stays,
): Promise<number> {
  const { store, files, log } = services;
  let deleted = 0;
  // Records go first, so that no submission can claim a file that is about to be removed.
  for await (const { count, orphans } of deleteInTurns(store.db, form, ids, stays)) {
    deleted += count;
    for (const id of orphans) {
      await files
        .remove(id)
        .catch((err: unknown) => log.error({ err, id }, 'A deleted upload is still on disk'));
    }
  }
  return deleted;
}
