import type { Status } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import type { Db } from '../db.ts';
import { queueRestored } from '../deliveries/outbox.ts';
import type { FormId } from '../forms/id.ts';
import type { Stays } from '../places/move-up.ts';
import { releasePlaces, retakePlaces } from '../places/triage.ts';
import { countIn, countOut } from './counts.ts';
import { eventOf } from './timeline.ts';
import { changeInTurns } from './turns.ts';

/**
 * The only place where a stored status changes, and so the only one where a submission leaves spam.
 * Gives the number that changed. Ids of other forms, and submissions that have the status, are passed over.
 * `stays` names others on the waiting list who must not move up.
 */
export async function setStatus(
  db: Db,
  form: FormId,
  ids: string[],
  status: Status,
  actor: Actor,
  stays?: Stays,
): Promise<number> {
  const going = new Set(ids);
  const turns = changeInTurns(db, form, ids, async (transaction, found) => {
    const rows = found.filter((row) => row.status !== status);
    if (rows.length === 0) return 0;
    const changed = rows.map(({ id }) => id);
    const restored = rows.filter((row) => row.status === 'spam').map(({ id }) => id);
    const events = rows.map((row) => ({
      ...eventOf(row.id, actor),
      from_status: row.status,
      to_status: status,
    }));
    if (status === 'spam')
      await releasePlaces(transaction, form, changed, (other) => going.has(other.id) || !!stays?.(other));
    const changes = restored.length > 0 ? await retakePlaces(transaction, form, restored, actor) : [];
    const after = await transaction
      .updateTable('submissions')
      .set({ status })
      .where('id', 'in', changed)
      .returning(['status', 'outcome'])
      .execute();
    await countOut(transaction, form, rows);
    await countIn(transaction, form, after);
    await queueRestored(transaction, form, restored, changes);
    await transaction.insertInto('submission_events').values(events).execute();
    return rows.length;
  });
  return (await Array.fromAsync(turns)).reduce((sum, changed) => sum + changed, 0);
}
