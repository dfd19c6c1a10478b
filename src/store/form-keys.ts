/** Issued keys and invitations. Only a hash is kept, so each is shown once. */
import { hash, randomBytes } from 'node:crypto';
import { sql, type Kysely, type SelectQueryBuilder } from 'kysely';
import { Refusal } from '../errors/refusal.ts';
import type { FormId } from './forms.ts';
import { findFirstTry } from './retries.ts';
import type { Tables } from './tables.ts';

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

export const MOST_AT_ONCE = 10_000;
/** Time to put the new key into whatever uses the old one. */
export const GRACE_HOURS = 24;
const LONGEST_LABEL = 200;
const ROWS_PER_INSERT = 500;
const COLUMNS = [
  'form_keys.id',
  'form_keys.form as formId',
  'kind',
  'label',
  'created_at as createdAt',
  'expires_at as expiresAt',
] as const;

type Db = Kysely<Tables>;

/** An invitation is its submission's idempotency key, so the store's unique index lets it be used once. */
export function inviteKey(id: string): string {
  return `invite:${id}`;
}

/** The id of the invitation that an idempotency key stands for, if any. */
export function inviteIn(key: string): string | undefined {
  const prefix = inviteKey('');
  return key.startsWith(prefix) ? key.slice(prefix.length) : undefined;
}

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
  const now = new Date().toISOString();
  const rows = issued.map(({ id, label, secret }) => ({
    id,
    form,
    kind,
    label,
    hash: hash('sha256', secret),
    created_at: now,
  }));
  await db.transaction().execute(async (transaction) => {
    for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
      await transaction
        .insertInto('form_keys')
        .values(rows.slice(start, start + ROWS_PER_INSERT))
        .execute();
    }
  });
  return issued;
}

function current(db: Db): SelectQueryBuilder<Tables, 'form_keys', StoredKey> {
  return db
    .selectFrom('form_keys')
    .select(COLUMNS)
    .where((eb) => eb.or([eb('expires_at', 'is', null), eb('expires_at', '>', new Date().toISOString())]));
}

export async function findKey(db: Db, secret: string): Promise<StoredKey | undefined> {
  if (!/^aw[ki]_[\da-f]{40}$/.test(secret)) return undefined;
  return current(db).where('hash', '=', hash('sha256', secret)).executeTakeFirst();
}

/** The newest first. */
export async function listKeys(
  db: Db,
  form: FormId,
  kind: KeyKind,
): Promise<(StoredKey & { usedAt: string | null })[]> {
  return current(db)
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

function noSuchKey(id: string): Refusal {
  return new Refusal(404, `The form has no key or invitation with the id ${id}.`);
}

export async function revokeKey(db: Db, form: FormId, id: string): Promise<void> {
  const { numDeletedRows } = await db
    .deleteFrom('form_keys')
    .where('form', '=', form)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (!numDeletedRows) throw noSuchKey(id);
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

/** Issues a key in place of another, which works for `GRACE_HOURS` more. */
export async function rotateKey(db: Db, form: FormId, id: string): Promise<IssuedKey> {
  const old = (await listKeys(db, form, 'key')).find((key) => key.id === id);
  if (!old) throw noSuchKey(id);
  const [issued] = await issueKeys(db, form, 'key', [old.label]);
  const expiresAt = old.expiresAt ?? new Date(Date.now() + GRACE_HOURS * 3_600_000).toISOString();
  await db.updateTable('form_keys').set({ expires_at: expiresAt }).where('id', '=', id).execute();
  return issued!;
}
