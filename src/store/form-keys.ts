/** Issued keys and invitations. Only a hash is kept, so each is shown once. */
import { sql, type SelectQueryBuilder } from 'kysely';
import { inTransaction, type Db } from './db.ts';
import type { FormId } from './forms/id.ts';
import { findFirstTry } from './retries.ts';
import type { Tables } from './tables.ts';
import { hashSecret } from './secrets.ts';

export type KeyKind = 'key' | 'invite';

export interface StoredKey {
  id: string;
  formId: FormId;
  kind: KeyKind;
  label: string;
  createdAt: string;
  /** Set on a key that was rotated. */
  expiresAt: string | null;
}

/** A key of a form that is served. */
export interface FormKey extends StoredKey {
  /** The form's handle. */
  form: string;
}

export interface IssuedKey extends Pick<StoredKey, 'id' | 'label'> {
  secret: string;
}

const ROWS_PER_INSERT = 500;
const COLUMNS = [
  'form_keys.id',
  'form_keys.form as formId',
  'kind',
  'label',
  'created_at as createdAt',
  'expires_at as expiresAt',
] as const;

/** An invitation is its submission's idempotency key, so the store's unique index lets it be used once. */
export function inviteKey(id: string): string {
  return `invite:${id}`;
}

/** The id of the invitation that an idempotency key stands for, if any. */
export function inviteIn(key: string): string | undefined {
  const prefix = inviteKey('');
  return key.startsWith(prefix) ? key.slice(prefix.length) : undefined;
}

/** All of them, or none. */
export function insertKeys(db: Db, form: FormId, kind: KeyKind, keys: IssuedKey[]): Promise<void> {
  const now = new Date().toISOString();
  const rows = keys.map(({ secret, ...key }) => ({
    ...key,
    form,
    kind,
    hash: hashSecret(secret),
    created_at: now,
  }));
  return inTransaction(db, async (transaction) => {
    while (rows.length > 0)
      await transaction.insertInto('form_keys').values(rows.splice(0, ROWS_PER_INSERT)).execute();
  });
}

function unexpired(db: Db): SelectQueryBuilder<Tables, 'form_keys', StoredKey> {
  return db
    .selectFrom('form_keys')
    .select(COLUMNS)
    .where((eb) => eb.or([eb('expires_at', 'is', null), eb('expires_at', '>', new Date().toISOString())]));
}

export async function findKey(db: Db, secret: string): Promise<StoredKey | undefined> {
  if (!/^aw[ki]_[\da-f]{40}$/.test(secret)) return undefined;
  return unexpired(db).where('hash', '=', hashSecret(secret)).executeTakeFirst();
}

/** The newest first. */
export async function listKeys(
  db: Db,
  form: FormId,
  kind: KeyKind,
): Promise<(StoredKey & { usedAt: string | null })[]> {
  return unexpired(db)
    .leftJoin('submissions', (join) =>
      join
        .onRef('submissions.form', '=', 'form_keys.form')
        .on('idempotency_key', '=', sql<string>`${sql.lit(inviteKey(''))} || form_keys.id`),
    )
    .select('submitted_at as usedAt')
    .where('form_keys.form', '=', form)
    .where('kind', '=', kind)
    .orderBy('created_at', 'desc')
    .orderBy('label')
    .execute();
}

export async function isUsed(db: Db, { id, formId }: FormKey): Promise<boolean> {
  return !!(await findFirstTry(db, formId, inviteKey(id)));
}

/** Before submissions are deleted: with its submission gone, an invitation would work again. */
export async function revokeInvitesOf(db: Db, form: FormId, submissionIds: string[]): Promise<void> {
  const prefix = inviteKey('');
  const used = db
    .selectFrom('submissions')
    .select(sql<string>`substr(idempotency_key, ${sql.lit(prefix.length + 1)})`.as('id'))
    .where('id', 'in', submissionIds)
    .where('idempotency_key', 'like', `${prefix}%`);
  await db
    .deleteFrom('form_keys')
    .where('form', '=', form)
    .where('kind', '=', 'invite')
    .where('id', 'in', used)
    .execute();
}

/** False when the form has no such key. */
export async function deleteKey(db: Db, form: FormId, id: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('form_keys')
    .where('form', '=', form)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

export async function setKeyExpiry(db: Db, id: string, expiresAt: string): Promise<void> {
  await db.updateTable('form_keys').set({ expires_at: expiresAt }).where('id', '=', id).execute();
}
