import { randomBytes } from 'node:crypto';
import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/db.ts';
import {
  deleteKey,
  insertKeys,
  listKeys,
  setKeyExpiry,
  type IssuedKey,
  type KeyKind,
} from '../store/form-keys.ts';
import type { FormId } from '../store/forms/id.ts';

export const MOST_AT_ONCE = 10_000;
/** Time to put the new key into whatever uses the old one. */
export const GRACE_HOURS = 24;
const LONGEST_LABEL = 200;

export async function issueKeys(db: Db, form: FormId, kind: KeyKind, labels: string[]): Promise<IssuedKey[]> {
  if (labels.length < 1 || labels.length > MOST_AT_ONCE)
    throw new Refusal(400, `Ask for 1 to ${MOST_AT_ONCE} at a time.`);
  if (labels.some((label) => label.length > LONGEST_LABEL))
    throw new Refusal(400, `Keep each label to ${LONGEST_LABEL} characters.`);
  // Hex, because mail programs cut a link short at a final `-` or `_`.
  const issued = labels.map((label) => ({
    id: randomBytes(8).toString('hex'),
    label,
    secret: `aw${kind[0]}_${randomBytes(20).toString('hex')}`,
  }));
  await insertKeys(db, form, kind, issued);
  return issued;
}

function noSuchKey(id: string): Refusal {
  return new Refusal(404, `The form has no key or invitation with the id ${id}.`);
}

export async function revokeKey(db: Db, form: FormId, id: string): Promise<void> {
  if (!(await deleteKey(db, form, id))) throw noSuchKey(id);
}

/** Issues a key in place of another, which works for `GRACE_HOURS` more. */
export async function rotateKey(db: Db, form: FormId, id: string): Promise<IssuedKey> {
  const old = (await listKeys(db, form, 'key')).find((key) => key.id === id);
  if (!old) throw noSuchKey(id);
  const [issued] = await issueKeys(db, form, 'key', [old.label]);
  await setKeyExpiry(db, id, old.expiresAt ?? new Date(Date.now() + GRACE_HOURS * 3_600_000).toISOString());
  return issued!;
}
