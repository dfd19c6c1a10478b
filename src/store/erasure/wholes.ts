/** What an id stands for, and the erasure of all that is no submission. */
import type { Actor } from '../accounts/person.ts';
import { inTransaction, type Db } from '../db.ts';
import { endKey } from '../form-keys.ts';
import type { FormId } from '../forms/id.ts';
import { addChores } from './chores.ts';
import { erasuresOf, logErasures, recordingEach, recordingTotal } from './log.ts';
import { eraseSavedOf } from './saved.ts';
import type { WholeKind } from './tables.ts';

export interface Located {
  id: string;
  form: FormId;
  kind: WholeKind;
  /** Set if it is gone already. */
  erasedAt?: string;
}

const PER_TRANSACTION = 200;

/** In any form. Nothing for an id that was never given, or that retention has deleted. */
export async function locate(db: Db, id: string): Promise<Located | undefined> {
  for (const [table, kind] of [
    ['submissions', 'submission'],
    ['partials', 'partial'],
  ] as const) {
    const row = await db.selectFrom(table).select('form').where('id', '=', id).executeTakeFirst();
    if (row) return { id, kind, form: row.form };
  }
  const invitation = await db
    .selectFrom('form_keys')
    .select(['form', 'ended_by', 'expires_at'])
    .where('id', '=', id)
    .where('kind', '=', 'invite')
    .executeTakeFirst();
  if (invitation) {
    const erasedAt = invitation.ended_by ? invitation.expires_at! : undefined;
    return { id, kind: 'invitation', form: invitation.form, erasedAt };
  }
  const entry = (await erasuresOf(db, id)).find(({ kind }) => kind === 'submission' || kind === 'partial');
  return entry && { id, kind: entry.kind as WholeKind, form: entry.form, erasedAt: entry.at };
}

/** With the answers that the same response saved for later, and its files. Gives the ids of those that it found. */
export function erasePartials(db: Db, form: FormId, ids: string[], actor: Actor): Promise<string[]> {
  return inTransaction(db, async (transaction) => {
    if (ids.length === 0) return [];
    const doomed = transaction.deleteFrom('partials').where('id', 'in', ids).where('form', '=', form);
    const rows = await doomed.returning(['id', 'start']).execute();
    if (rows.length === 0) return [];
    const erased = rows.map(({ id }) => id);
    await recordingEach(form, actor, 'partial')(transaction, erased);
    const starts = rows.map(({ start }) => start);
    await addChores(transaction, await eraseSavedOf(transaction, starts));
    return erased;
  });
}

/** It aims at nobody, so those who are still answering keep their files and saved answers. Gives how many went. */
export async function clearPartials(db: Db, form: FormId, actor: Actor): Promise<number> {
  const record = recordingTotal(form, actor, 'partials');
  const some = db.selectFrom('partials').select('id').where('form', '=', form).limit(PER_TRANSACTION);
  for (let total = 0; ;) {
    const count = await inTransaction(db, async (transaction) => {
      const rows = await transaction.deleteFrom('partials').where('id', 'in', some).returning('id').execute();
      if (rows.length === 0) return 0;
      await record(
        transaction,
        rows.map(({ id }) => id),
      );
      await addChores(transaction);
      return rows.length;
    });
    total += count;
    if (count < PER_TRANSACTION) return total;
  }
}

/** Its link stops, and a response to it stays. False if it had ended. */
export function eraseInvitation(db: Db, form: FormId, id: string, actor: Actor): Promise<boolean> {
  return inTransaction(db, async (transaction) => {
    if (!(await endKey(transaction, form, id, 'revoked'))) return false;
    await logErasures(transaction, form, actor, [{ kind: 'invitation', subject: id }]);
    return true;
  });
}
