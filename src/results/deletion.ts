import type { Actor } from '../store/accounts/person.ts';
import { recordingEach, type Recorder } from '../store/erasure/log.ts';
import type { FormId } from '../store/forms/id.ts';
import type { Stays } from '../store/places/move-up.ts';
import { deleteInTurns } from '../store/submissions/delete.ts';
import { finishErasures, removeErasedFiles, type DeletionServices, type Finished } from './erasure/finish.ts';

export { erasedWords, type DeletionServices } from './erasure/finish.ts';

/**
 * Deletes submissions of the form, with their notes, timelines and invitations, and the files
 * that no other submission claims. Gives the number deleted; ids of other forms are passed over.
 * Copies stay in SQLite's files until `finishErasures`, which a server calls every minute.
 */
export async function deleteSubmissions(
  services: DeletionServices,
  form: FormId,
  ids: string[],
  stays?: Stays,
  record?: Recorder,
): Promise<number> {
  let deleted = 0;
  // Records go first, so that no submission can claim a file that is about to be removed.
  for await (const { count, orphans } of deleteInTurns(services.store.db, form, ids, stays, record)) {
    deleted += count;
    await removeErasedFiles(services, orphans);
  }
  return deleted;
}

/** A deletion that a person asks for: it is logged, and finished before it is reported. */
export async function eraseSubmissions(
  services: DeletionServices,
  form: FormId,
  ids: string[] | AsyncIterable<string[]>,
  actor: Actor,
  stays?: Stays,
): Promise<Finished & { count: number }> {
  const record = recordingEach(form, actor, 'submission');
  let count = 0;
  for await (const some of Array.isArray(ids) ? [ids] : ids)
    count += await deleteSubmissions(services, form, some, stays, record);
  return { count, ...(await finishErasures(services)) };
}
