/** Invitations that came from a list: rows of `form_keys` with an address, and the mail about them. */
import { sql, type Updateable } from 'kysely';
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';
import type { Delivery } from '../deliveries/tables.ts';
import { inviteKey, newKeyId } from '../form-keys.ts';
import type { FormId } from '../forms/id.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import type { Tables } from '../tables.ts';

export interface Invitee {
  email: string;
  label: string;
  locale: string;
  /** By the keys of hidden fields. */
  values: Record<string, string>;
}

/** An invitation that has not ended. It has no time of answering, which would tell whose answers are whose. */
export interface Invitation {
  id: string;
  label: string;
  email: string | null;
  locale: string | null;
  createdAt: string;
  /** When the mail server first took a mail for it. */
  mailedAt: string | null;
  remindedAt: string | null;
  hasAnswered: boolean;
  /** Only of a response that was given under `anonymous: false`. */
  submissionId?: string;
  /** For as long as the log keeps it. */
  lastMail?: Pick<Delivery, 'event' | 'state' | 'outcome'>;
}

function addressHash(email: string): string {
  return hashSecret(email.toLowerCase());
}

/** The newest first, and then by name. Answering changes nobody's place. */
export async function listInvitations(db: Db, form: FormId, ids?: string[]): Promise<Invitation[]> {
  if (ids?.length === 0) return [];
  const lastMail = sql<number>`(select max(seq) from deliveries where about = keys.id)`;
  const rows = await db
    .selectFrom('form_keys as keys')
    .leftJoin('deliveries as mail', (join) => join.on('mail.seq', '=', lastMail))
    .select(['keys.id', 'label', 'email', 'keys.locale', 'created_at as createdAt', 'is_named'])
    .select([
      'mailed_at as mailedAt',
      'reminded_at as remindedAt',
      'mail.event',
      'mail.state',
      'mail.outcome',
    ])
    .select((eb) =>
      eb
        .selectFrom('submissions')
        .select('submissions.id')
        .whereRef('submissions.form', '=', 'keys.form')
        .where('idempotency_key', '=', sql<string>`${sql.lit(inviteKey(''))} || keys.id`)
        .as('response'),
    )
    .where('keys.form', '=', form)
    .where('kind', '=', 'invite')
    .where('ended_by', 'is', null)
    .$if(ids !== undefined, (query) => query.where('keys.id', 'in', ids!))
    .orderBy('created_at', 'desc')
    .orderBy('label')
    .orderBy('email')
    .orderBy('keys.id')
    .execute();
  return rows.map(({ response, is_named, event, state, outcome, ...invitation }) => ({
    ...invitation,
    hasAnswered: response !== null,
    submissionId: is_named && response ? response : undefined,
    lastMail: state ? { event, state, outcome } : undefined,
  }));
}

/** For each address: its invitation, `ended` where it only had one, or nothing. At most a batch of them. */
export async function earlierInvitations(
  db: Db,
  form: FormId,
  emails: string[],
): Promise<(Invitation | 'ended' | undefined)[]> {
  const hashes = emails.map(addressHash);
  const rows = await db
    .selectFrom('form_keys')
    .select(['id', 'address_hash', 'ended_by'])
    .where('form', '=', form)
    .where('address_hash', 'in', hashes)
    .execute();
  const hashOf = new Map(rows.map((row) => [row.id, row.address_hash]));
  const found = new Map<string | null | undefined, Invitation | 'ended'>(
    rows.map((row) => [row.address_hash, 'ended']),
  );
  const working = rows.filter((row) => !row.ended_by).map(({ id }) => id);
  for (const each of await listInvitations(db, form, working)) found.set(hashOf.get(each.id), each);
  return hashes.map((hash) => found.get(hash));
}

function columnsOf(
  { email, label, locale, values }: Invitee,
  now: string,
): Updateable<Tables['form_keys']> & { label: string } {
  const listed = Object.keys(values).length > 0 ? JSON.stringify(values) : null;
  return { email, label, locale, listed, address_hash: addressHash(email), invited_at: now };
}

/** Gives their ids. None has a link yet: each mail makes its own as it is sent. */
export async function insertInvitees(
  db: Db,
  form: FormId,
  people: Invitee[],
  now: string,
): Promise<string[]> {
  const rows = people.map((person) => ({
    ...columnsOf(person, now),
    id: newKeyId(),
    form,
    kind: 'invite' as const,
    hash: hashSecret(newSecret()),
    created_at: now,
  }));
  for (const batch of inBatches(rows)) await db.insertInto('form_keys').values(batch).execute();
  return rows.map(({ id }) => id);
}

export async function updateInvitee(db: Db, id: string, person: Invitee, now: string): Promise<void> {
  await db.updateTable('form_keys').set(columnsOf(person, now)).where('id', '=', id).execute();
}

export async function markReminded(db: Db, ids: string[], now: string): Promise<void> {
  await db.updateTable('form_keys').set({ reminded_at: now }).where('id', 'in', ids).execute();
}

export async function listedValuesOf(db: Db, id: string): Promise<Invitee['values']> {
  const row = await db.selectFrom('form_keys').select('listed').where('id', '=', id).executeTakeFirst();
  return JSON.parse(row?.listed ?? '{}') as Invitee['values'];
}

/** One more secret that opens the invitation. */
export async function addLink(db: Db, id: string, secret: string): Promise<void> {
  await db
    .insertInto('invitation_links')
    .values({ hash: hashSecret(secret), key_id: id })
    .execute();
}

/** Before an invitation ends: the one that replaces it is the same person's. */
export async function carryInvitee(db: Db, from: string, to: string): Promise<void> {
  const person = await db
    .selectFrom('form_keys')
    .select(['email', 'address_hash', 'locale', 'listed', 'invited_at', 'mailed_at', 'reminded_at'])
    .where('id', '=', from)
    .executeTakeFirstOrThrow();
  await db.updateTable('form_keys').set(person).where('id', '=', to).execute();
}
