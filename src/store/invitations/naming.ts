/** Whose response is whose. The owner is told only of a response that was given while the form said so. */
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';
import { inviteIn, inviteKey } from '../form-keys.ts';
import type { FormId } from '../forms/id.ts';

/** Before the invitation is used. After that it stays as it is, through every edit and new version. */
export async function setNamed(db: Db, form: FormId, id: string, isNamed: boolean): Promise<void> {
  const response = db
    .selectFrom('submissions')
    .select('id')
    .where('form', '=', form)
    .where('idempotency_key', '=', inviteKey(id));
  await db
    .updateTable('form_keys')
    .set({ is_named: isNamed ? 1 : 0 })
    .where('id', '=', id)
    .where((eb) => eb.not(eb.exists(response)))
    .execute();
}

/** Who gave this submission, unless it is anonymous. */
export async function inviteeOf(
  db: Db,
  submissionId: string,
): Promise<{ label: string; email: string | null } | undefined> {
  const row = await db
    .selectFrom('submissions')
    .select('idempotency_key as key')
    .where('id', '=', submissionId)
    .executeTakeFirst();
  const id = inviteIn(row?.key ?? '');
  if (!id) return undefined;
  return db
    .selectFrom('form_keys')
    .select(['label', 'email'])
    .where('id', '=', id)
    .where('is_named', '=', 1)
    .where('ended_by', 'is', null)
    .executeTakeFirst();
}

/** The label of each submission's invitation, by the submission's id. One that is anonymous is absent. */
export async function inviteeLabelsOf(db: Db, submissionIds: string[]): Promise<Map<string, string>> {
  const labels = new Map<string, string>();
  for (const batch of inBatches(submissionIds)) {
    const rows = await db
      .selectFrom('submissions')
      .select(['id', 'idempotency_key as key'])
      .where('id', 'in', batch)
      .execute();
    const byInvitation = new Map(rows.map(({ id, key }) => [inviteIn(key ?? ''), id]));
    const ids = [...byInvitation.keys()].filter((id) => id !== undefined);
    if (ids.length === 0) continue;
    const named = await db
      .selectFrom('form_keys')
      .select(['id', 'label'])
      .where('id', 'in', ids)
      .where('is_named', '=', 1)
      .where('ended_by', 'is', null)
      .execute();
    for (const { id, label } of named) labels.set(byInvitation.get(id)!, label);
  }
  return labels;
}
