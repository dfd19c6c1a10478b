/** Short-lived values, encrypted with a key that only a browser holds. A copy of the store cannot read them. */
import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import type { Db } from './db.ts';

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

function derive(key: string, use: 'id' | 'cipher'): Buffer {
  return createHmac('sha256', key).update(use).digest();
}

/** It tells nothing of the key. */
export function sealedId(key: string): string {
  return derive(key, 'id').toString('hex');
}

export function seal(key: string, value: unknown): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, derive(key, 'cipher'), iv);
  const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return Buffer.concat([iv, cipher.getAuthTag(), text]).toString('base64');
}

export function unseal(key: string, sealed: string): unknown {
  const bytes = Buffer.from(sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, derive(key, 'cipher'), bytes.subarray(0, IV_BYTES));
  decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
  const text = Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]);
  return JSON.parse(text.toString());
}

/** Takes the key's place for a time, with a value or still without. Of several who race, one gets true. */
export async function claimSealed(db: Db, key: string, seconds: number, value?: unknown): Promise<boolean> {
  const now = Date.now();
  await db.deleteFrom('sealed_values').where('expires_at', '<=', new Date(now).toISOString()).execute();
  const claimed = await db
    .insertInto('sealed_values')
    .values({
      id: sealedId(key),
      sealed: value === undefined ? null : seal(key, value),
      expires_at: new Date(now + seconds * 1000).toISOString(),
    })
    .onConflict((conflict) => conflict.column('id').doNothing())
    .returning('id')
    .execute();
  return claimed.length > 0;
}

export async function fillSealed(db: Db, key: string, value: unknown): Promise<void> {
  await db
    .updateTable('sealed_values')
    .set({ sealed: seal(key, value) })
    .where('id', '=', sealedId(key))
    .execute();
}

export async function dropSealed(db: Db, key: string): Promise<void> {
  await db.deleteFrom('sealed_values').where('id', '=', sealedId(key)).execute();
}

/** Nothing where there is no claim, and no `value` where it is not filled yet. */
export async function readSealed(db: Db, key: string): Promise<{ value?: unknown } | undefined> {
  const row = await db
    .selectFrom('sealed_values')
    .select('sealed')
    .where('id', '=', sealedId(key))
    .where('expires_at', '>', new Date().toISOString())
    .executeTakeFirst();
  return row && (row.sealed === null ? {} : { value: unseal(key, row.sealed) });
}
