import { Refusal } from '../errors/refusal.ts';
import { inTransaction, type Db } from '../store/db.ts';
import {
  endKey,
  getKey,
  insertKeys,
  newKeyId,
  newKeySecret,
  setKeyExpiry,
  type IssuedKey,
  type KeyKind,
} from '../store/form-keys.ts';
import type { FormId } from '../store/forms/id.ts';
import { carryInvitee } from '../store/invitations/invitees.ts';

export const MOST_AT_ONCE = 10_000;
/** Time to put the new key into whatever uses the old one. */
export const GRACE_HOURS = 24;
export const LONGEST_LABEL = 200;

async function issue(db: Db, form: FormId, kind: KeyKind, labels: string[]): Promise<IssuedKey[]> {
  if (labels.length < 1 || labels.length > MOST_AT_ONCE)
    throw new Refusal(400, `Ask for 1 to ${MOST_AT_ONCE} at a time.`);
  const long = labels
    .find((label) => label.length > LONGEST_LABEL)
    ?.slice(0, 30)
    .toWellFormed();
  if (long) throw new Refusal(400, `Keep each label to ${LONGEST_LABEL} characters. “${long}…” is longer.`);
  const issued = labels.map((label) => ({
    id: newKeyId(),
    // A list has one a line, with tabs between its cells.
    label: label.replace(/\p{Cc}+/gu, ' '),
    secret: newKeySecret(kind),
  }));
  await insertKeys(db, form, kind, issued);
  return issued;
}

/** All of them, or none. */
export function issueKeys(db: Db, form: FormId, kind: KeyKind, labels: string[]): Promise<IssuedKey[]> {
  return inTransaction(db, (transaction) => issue(transaction, form, kind, labels));
}

function noSuchKey(id: string): Refusal {
  return new Refusal(404, `The form has no key or invitation with the id ${id}, or it has ended already.`);
}

export async function revokeKey(db: Db, form: FormId, id: string): Promise<void> {
  if (!(await inTransaction(db, (transaction) => endKey(transaction, form, id, 'revoked'))))
    throw noSuchKey(id);
}

/** Issues a key in place of another, which works for `GRACE_HOURS` more. */
export function rotateKey(db: Db, form: FormId, id: string): Promise<IssuedKey> {
  return inTransaction(db, async (transaction) => {
    const old = await getKey(transaction, form, id);
    if (old?.kind !== 'key') throw noSuchKey(id);
    const graceEnd = new Date(Date.now() + GRACE_HOURS * 3_600_000).toISOString();
    await setKeyExpiry(transaction, id, old.expiresAt ?? graceEnd);
    return (await issue(transaction, form, 'key', [old.label]))[0]!;
  });
}

/** Issues an invitation in place of an unused one, which stops at once. */
export function renewInvite(db: Db, form: FormId, id: string): Promise<IssuedKey> {
  return inTransaction(db, async (transaction) => {
    const old = await getKey(transaction, form, id);
    if (old?.kind !== 'invite') throw noSuchKey(id);
    if (old.usedAt) throw new Refusal(409, 'That invitation has been used.');
    const [renewed] = await issue(transaction, form, 'invite', [old.label]);
    await carryInvitee(transaction, id, renewed!.id);
    await endKey(transaction, form, id, 'replaced');
    return renewed!;
  });
}
