/** Who wants no invitations. A mailbox is a keyed hash of an address, and its wish holds for a whole workspace. */
import type { SelectQueryBuilder } from 'kysely';
import { inBatches } from '../batches.ts';
import { inTransaction, type Db } from '../db.ts';
import { formsWithHandle } from '../forms.ts';
import { handleIn, type FormId } from '../forms/id.ts';
import type { Tables } from '../tables.ts';

function sameWorkspace(db: Db, form: FormId): SelectQueryBuilder<Tables, 'forms', { id: FormId }> {
  const workspace = db.selectFrom('forms').select('workspace').where('id', '=', form);
  return db.selectFrom('forms').select('id').where('workspace', 'in', workspace);
}

export async function unsubscribedMailboxes(db: Db, form: FormId, mailboxes: string[]): Promise<Set<string>> {
  const found = new Set<string>();
  for (const batch of inBatches(mailboxes)) {
    const rows = await db
      .selectFrom('unsubscribed')
      .select('mailbox')
      .where('mailbox', 'in', batch)
      .where('form', 'in', sameWorkspace(db, form))
      .execute();
    for (const { mailbox } of rows) found.add(mailbox);
  }
  return found;
}

/** The form may have moved since it sent the link, so this holds for the one that has its handle now too. */
export function setUnsubscribed(
  db: Db,
  sender: FormId,
  mailbox: string,
  isUnsubscribed: boolean,
): Promise<void> {
  return inTransaction(db, async (transaction) => {
    const [served] = await formsWithHandle(transaction, handleIn(sender));
    for (const form of new Set([sender, served?.id ?? sender])) {
      const change = isUnsubscribed
        ? transaction
            .insertInto('unsubscribed')
            .values({ mailbox, form })
            .onConflict((conflict) => conflict.doNothing())
        : transaction
            .deleteFrom('unsubscribed')
            .where('mailbox', '=', mailbox)
            .where('form', 'in', sameWorkspace(transaction, form));
      await change.execute();
    }
  });
}

/** For a form that moves: whoever it could not invite before, it cannot invite after. */
export async function copyUnsubscribed(db: Db, from: FormId, to: FormId): Promise<void> {
  const rows = await db
    .selectFrom('unsubscribed')
    .select('mailbox')
    .distinct()
    .where('form', 'in', sameWorkspace(db, from))
    .execute();
  for (const batch of inBatches(rows)) {
    await db
      .insertInto('unsubscribed')
      .values(batch.map(({ mailbox }) => ({ mailbox, form: to })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
