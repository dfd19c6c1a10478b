/** Issued keys and invitations. Only a hash is kept, so each is shown once. One that has ended stays, to tell why. */
import { randomBytes } from 'node:crypto';
import { sql, type SelectQueryBuilder, type Updateable } from 'kysely';
import { inBatches } from './batches.ts';
import type { Db } from './db.ts';
import type { FormId } from './forms/id.ts';
import { findFirstTry } from './retries.ts';
import type { Tables } from './tables.ts';
import { hashSecret } from './secrets.ts';
import { addChores } from './erasure/chores.ts';

export type KeyKind = 'key' | 'invite';

export type KeyEnding = NonNullable<Tables['form_keys']['ended_by']>;

export interface StoredKey {
  id: string;
  formId: FormId;
  kind: KeyKind;
  label: string;
  createdAt: string;
  /** Set on a key that was rotated, and on any that has ended. */
  expiresAt: string | null;
  endedBy: KeyEnding | null;
}

export interface ListedKey extends StoredKey {
  usedAt: string | null;
  email: string | null;
}

/** With what a post needs of an invitation. */
export interface FoundKey extends StoredKey {
  /** What its list gave to hidden fields. */
  listed?: Record<string, string>;
  isNamed: boolean;
}

/** A key of a form that is served. */
export interface FormKey extends FoundKey {
  /** The form's handle. */
  form: string;
}

export interface IssuedKey extends Pick<StoredKey, 'id' | 'label'> {
  secret: string;
}

const COLUMNS = [
  'form_keys.id',
  'form_keys.form as formId',
  'kind',
  'label',
  'created_at as createdAt',
  'expires_at as expiresAt',
  'ended_by as endedBy',
] as const;

export function newKeyId(): string {
  return randomBytes(8).toString('hex');
}

/** Hex, because mail programs cut a link short at a final `-` or `_`. */
export function newKeySecret(kind: KeyKind): string {
  return `aw${kind[0]}_${randomBytes(20).toString('hex')}`;
}

/** An invitation is its submission's idempotency key, so the store's unique index lets it be used once. */
export function inviteKey(id: string): string {
  return `invite:${id}`;
}

/** The id of the invitation that an idempotency key stands for, if any. */
export function inviteIn(key: string): string | undefined {
  const prefix = inviteKey('');
  return key.startsWith(prefix) ? key.slice(prefix.length) : undefined;
}

/** Call it in a transaction. */
export async function insertKeys(db: Db, form: FormId, kind: KeyKind, keys: IssuedKey[]): Promise<void> {
  const now = new Date().toISOString();
  const rows = keys.map(({ secret, ...key }) => ({
    ...key,
    form,
    kind,
    hash: hashSecret(secret),
    created_at: now,
  }));
  for (const some of inBatches(rows)) await db.insertInto('form_keys').values(some).execute();
}

/** Also one that has ended: see `endingOf`. */
export async function findKey(db: Db, secret: string): Promise<FoundKey | undefined> {
  if (!/^aw[ki]_[\da-f]{40}$/.test(secret)) return undefined;
  const hash = hashSecret(secret);
  const keys = db.selectFrom('form_keys').select([...COLUMNS, 'listed', 'is_named']);
  const mailed = db.selectFrom('invitation_links').select('key_id').where('hash', '=', hash);
  const row =
    (await keys.where('hash', '=', hash).executeTakeFirst()) ??
    (await keys.where('id', 'in', mailed).executeTakeFirst());
  if (!row) return undefined;
  const { listed, is_named, ...key } = row;
  return {
    ...key,
    listed: listed ? (JSON.parse(listed) as FoundKey['listed']) : undefined,
    isNamed: !!is_named,
  };
}

/** Why it works no more, if it does not. */
export function endingOf({ endedBy, expiresAt }: StoredKey): KeyEnding | undefined {
  return endedBy ?? (expiresAt && Date.parse(expiresAt) <= Date.now() ? 'replaced' : undefined);
}

function working(db: Db, form: FormId): SelectQueryBuilder<Tables, 'form_keys', ListedKey> {
  return db
    .selectFrom('form_keys')
    .select([...COLUMNS, 'email'])
    .select((eb) =>
      eb
        .selectFrom('submissions')
        .select('submitted_at')
        .whereRef('submissions.form', '=', 'form_keys.form')
        .where('idempotency_key', '=', sql<string>`${sql.lit(inviteKey(''))} || form_keys.id`)
        .as('usedAt'),
    )
    .where('form_keys.form', '=', form)
    .where('ended_by', 'is', null)
    .where((eb) => eb.or([eb('expires_at', 'is', null), eb('expires_at', '>', new Date().toISOString())]));
}

/** Those that have not ended, the newest first. */
export function listKeys(db: Db, form: FormId, kind: KeyKind): Promise<ListedKey[]> {
  return working(db, form).where('kind', '=', kind).orderBy('created_at', 'desc').orderBy('label').execute();
}

/** Unless it has ended. */
export function getKey(db: Db, form: FormId, id: string): Promise<ListedKey | undefined> {
  return working(db, form).where('form_keys.id', '=', id).executeTakeFirst();
}

/** In place of all that says who a person is. */
export const NOBODY = { label: '', email: null, locale: null, listed: null };

function ending(cause: KeyEnding): Updateable<Tables['form_keys']> {
  return { ...NOBODY, ended_by: cause, expires_at: new Date().toISOString() };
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
    .updateTable('form_keys')
    .set(ending('used'))
    .where('form', '=', form)
    .where('kind', '=', 'invite')
    .where('id', 'in', used)
    .execute();
  await db.deleteFrom('deliveries').where('about', 'in', used).execute();
}

/** Its mail goes with it, sent or not. False when the form has no such key, or it was ended before. */
export async function endKey(db: Db, form: FormId, id: string, cause: KeyEnding): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('form_keys')
    .set(ending(cause))
    .where('form', '=', form)
    .where('id', '=', id)
    .where('ended_by', 'is', null)
    .executeTakeFirstOrThrow();
  if (Number(numUpdatedRows) === 0) return false;
  await db.deleteFrom('deliveries').where('about', '=', id).execute();
  await addChores(db);
  return true;
}

export async function setKeyExpiry(db: Db, id: string, expiresAt: string): Promise<void> {
  await db.updateTable('form_keys').set({ expires_at: expiresAt }).where('id', '=', id).execute();
}
