import { inBatches } from '../batches.ts';
import { inTransaction, type Db } from '../db.ts';
import { forgetMail } from '../deliveries/mail.ts';
import { endKey, NOBODY } from '../form-keys.ts';
import type { FormId } from '../forms/id.ts';
import { listInvitations } from './invitees.ts';
import { addChores } from '../erasure/chores.ts';

const FORGOTTEN = { ...NOBODY, address_hash: null, invited_at: null, mailed_at: null, reminded_at: null };

/**
 * Erases those from a list who were last written to before then. One who has answered stays as long as their response.
 * A link goes on working unless it has values to fill in, without which its response would be wrong.
 */
export async function forgetInvitees(db: Db, form: FormId, before: Date): Promise<void> {
  const limit = before.toISOString();
  const old = db
    .selectFrom('form_keys')
    .select('id')
    .where('form', '=', form)
    .where('address_hash', 'is not', null)
    .where('invited_at', '<', limit)
    .where((eb) => eb.or([eb('reminded_at', 'is', null), eb('reminded_at', '<', limit)]));
  for (const batch of inBatches((await old.execute()).map(({ id }) => id))) {
    await inTransaction(db, async (transaction) => {
      const invitations = await listInvitations(transaction, form, batch);
      const answered = new Set(invitations.filter(({ hasAnswered }) => hasAnswered).map(({ id }) => id));
      const ids = batch.filter((id) => !answered.has(id));
      if (ids.length === 0) return;
      const filling = transaction.selectFrom('form_keys').select('id').where('id', 'in', ids);
      for (const { id } of await filling.where('listed', 'is not', null).execute())
        await endKey(transaction, form, id, 'revoked');
      await transaction.updateTable('form_keys').set(FORGOTTEN).where('id', 'in', ids).execute();
      await forgetMail(transaction, ids);
      await addChores(transaction);
    });
  }
}
