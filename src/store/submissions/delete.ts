import type { Db } from '../db.ts';
import { revokeInvitesOf } from '../form-keys.ts';
import type { FormId } from '../forms/id.ts';
import type { Stays } from '../places/move-up.ts';
import { releasePlaces } from '../places/triage.ts';
import { countOut } from './counts.ts';
import { changeInTurns } from './turns.ts';
import { releaseUploads } from './uploads.ts';
import { deleteEditLinks } from '../coming-back/edit-links.ts';
import { deleteStartsOf } from '../starts/rows.ts';
import { addChores } from '../erasure/chores.ts';
import type { Recorder } from '../erasure/log.ts';
import { eraseLeftoversOf } from '../erasure/saved.ts';

/**
 * After each commit, yields how many went, and the ids of the uploads that no submission claims any more.
 * `stays` names others on the waiting list who must not move up.
 */
export function deleteInTurns(
  db: Db,
  form: FormId,
  ids: string[],
  stays?: Stays,
  record?: Recorder,
): AsyncGenerator<{ count: number; orphans: string[] }> {
  const going = new Set(ids);
  return changeInTurns(db, form, ids, async (transaction, found) => {
    const doomed = found.map(({ id }) => id);
    await releasePlaces(transaction, form, doomed, (other) => going.has(other.id) || !!stays?.(other));
    await revokeInvitesOf(transaction, form, doomed);
    await transaction.deleteFrom('submissions').where('id', 'in', doomed).execute();
    await transaction.deleteFrom('submission_events').where('submission_id', 'in', doomed).execute();
    await transaction.deleteFrom('deliveries').where('submission_id', 'in', doomed).execute();
    await deleteEditLinks(transaction, doomed);
    const spare = await eraseLeftoversOf(transaction, doomed);
    await deleteStartsOf(transaction, doomed);
    await countOut(transaction, form, found);
    const orphans = [...spare, ...(await releaseUploads(transaction, doomed))];
    await addChores(transaction, orphans);
    await record?.(transaction, doomed);
    return { count: doomed.length, orphans };
  });
}
