/** Mail to people. It shares the outbox with destinations, in two lanes that serve every form. */
import { sql, type SqlBool } from 'kysely';
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { pending } from './outbox.ts';
import { LANES, LISTS, RECEIPTS, type Delivery, type LetterKind } from './tables.ts';

export interface NewMail {
  kind: LetterKind;
  /** One address. */
  to: string;
  /** The form's first language when absent. */
  locale?: string;
  /** The id of what it tells of, such as an invitation. */
  about: string;
  /** The owner's own words. They stay in the log, so they hold no secret. */
  data?: Record<string, string | number | boolean>;
}

export function isToPerson({ destination_id }: Pick<Delivery, 'destination_id'>): boolean {
  return LANES.includes(destination_id);
}

/** Call it in the transaction of what the mails tell of. Each is worded when it is sent. Gives their ids. */
export async function queueMail(db: Db, form: FormId, mails: NewMail[]): Promise<string[]> {
  const now = new Date();
  const rows = mails.map(({ kind, to, locale, about, data }) => ({
    ...pending({ id: LISTS, form }, null, now),
    event: kind,
    recipient: to,
    locale: locale ?? null,
    about,
    data: data ? JSON.stringify(data) : null,
  }));
  for (const batch of inBatches(rows)) await db.insertInto('deliveries').values(batch).execute();
  return rows.map(({ id }) => id);
}

/** Deletes the mail about these, sent or not, and its addresses with it. */
export async function forgetMail(db: Db, about: string[]): Promise<void> {
  for (const batch of inBatches(about))
    await db.deleteFrom('deliveries').where('about', 'in', batch).execute();
}

/** Those of the ids that the log still has. */
export async function loggedAmong(db: Db, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const rows = await db.selectFrom('deliveries').select('id').where('id', 'in', ids).execute();
  return new Set(rows.map(({ id }) => id));
}

/** Whether the limits let a mail about this submission through to this address before. */
export async function wasMailed(db: Db, { submission_id, seq }: Delivery, address: string): Promise<boolean> {
  const earlier = await db
    .selectFrom('deliveries')
    .select('id')
    .where('submission_id', '=', submission_id)
    .where('seq', '<', seq)
    .where('recipient', '=', address)
    .where('is_allowed', '=', 1)
    .executeTakeFirst();
  return earlier !== undefined;
}

/** Tells the address that an edit replaced. However often the edit's own mail is tried, this is queued once. */
export async function queueReaddressed(db: Db, edit: Delivery, address: string): Promise<void> {
  const { id, form, submission_id, revision } = edit;
  const row = pending({ id: RECEIPTS, form }, submission_id, new Date());
  await db
    .insertInto('deliveries')
    .values({ ...row, id: `${id}-old`, event: 'readdressed', revision, recipient: address })
    .onConflict((conflict) => conflict.column('id').doNothing())
    .execute();
}

/** A mail that tells of a submission as it no longer is, or an invitation or reminder that a newer one replaces. */
const IS_OUTDATED = sql<SqlBool>`(revision < (select count(*) from submission_events as later
    where later.submission_id = deliveries.submission_id and later.change is not null)
  or exists (select 1 from deliveries as newer
    where newer.about = deliveries.about and newer.event = deliveries.event and newer.seq > deliveries.seq))`;

export async function outdatedAmong(db: Db, mails: Delivery[]): Promise<Set<string>> {
  if (mails.length === 0) return new Set();
  const ids = mails.map(({ id }) => id);
  const rows = await db
    .selectFrom('deliveries')
    .select('id')
    .where('id', 'in', ids)
    .where(IS_OUTDATED)
    .execute();
  return new Set(rows.map(({ id }) => id));
}

/**
 * Sends one mail again or, with no id, all in a state. It is the owner's choice, so the limits do not hold it back.
 * Gives their number; one that is in flight or outdated is left alone.
 */
export async function resendMail(
  db: Db,
  form: FormId,
  { id, state }: { id?: string; state: Delivery['state'] },
): Promise<number> {
  const now = new Date().toISOString();
  const { numUpdatedRows } = await db
    .updateTable('deliveries')
    .set({ state: 'pending', queued_at: now, due_at: now, attempts: 0, outcome: null, is_allowed: 1 })
    .$if(state === 'delivered', (query) => query.set({ resent_at: now }))
    .where('form', '=', form)
    .where('destination_id', 'in', LANES)
    .where('state', '=', state)
    .where('lease', 'is', null)
    .$if(id !== undefined, (query) => query.where('id', '=', id!))
    .where((eb) => eb.not(IS_OUTDATED))
    .executeTakeFirst();
  return Number(numUpdatedRows);
}
