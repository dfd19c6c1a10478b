/** What becomes of a form's invitations and reminders in the outbox. */
import type { SelectQueryBuilder } from 'kysely';
import type { Db } from '../db.ts';
import { LISTS, type Delivery } from '../deliveries/tables.ts';
import type { FormId } from '../forms/id.ts';
import type { Tables } from '../tables.ts';

/** The log is pruned, and whether a person was mailed must outlast it. */
export async function markMailed(db: Db, { destination_id, about }: Delivery, at: string): Promise<void> {
  if (destination_id !== LISTS) return;
  await db
    .updateTable('form_keys')
    .set({ mailed_at: at })
    .where('id', '=', about)
    .where('mailed_at', 'is', null)
    .execute();
}

/** Ends the wait of those that are to be tried again. */
export async function hurryMail(db: Db, form: FormId, now: string): Promise<void> {
  await db
    .updateTable('deliveries')
    .set({ due_at: now })
    .where('form', '=', form)
    .where('destination_id', '=', LISTS)
    .where('due_at', '>', now)
    .where('lease', 'is', null)
    .execute();
}

function mailSince(db: Db, form: FormId, since: string): SelectQueryBuilder<Tables, 'deliveries', object> {
  return db
    .selectFrom('deliveries')
    .where('form', '=', form)
    .where('destination_id', '=', LISTS)
    .where((eb) =>
      eb.or([eb('state', '=', 'pending'), eb('queued_at', '>=', since), eb('attempted_at', '>=', since)]),
    );
}

export interface MailTally {
  delivered: number;
  /** They wait, and have not been tried since then. */
  untried: number;
  /** They were tried, and will be again. */
  retrying: number;
  /** They will not be sent. */
  ended: number;
}

/** Of the mail that waits, or was queued or tried since then. */
export async function tallyMail(db: Db, form: FormId, since: string): Promise<MailTally> {
  const rows = await mailSince(db, form, since)
    .select(({ fn }) => [
      'state',
      fn.countAll<number>().as('total'),
      fn.countAll<number>().filterWhere('attempted_at', '>=', since).as('tried'),
    ])
    .groupBy('state')
    .execute();
  const of = (state: Delivery['state']): { total: number; tried: number } =>
    rows.find((row) => row.state === state) ?? { total: 0, tried: 0 };
  const { total, tried } = of('pending');
  const ended = of('failed').total + of('withheld').total;
  return { delivered: of('delivered').total, untried: total - tried, retrying: tried, ended };
}

/** Those of the same mail that have an outcome other than success. */
export function troubledMail(
  db: Db,
  form: FormId,
  since: string,
): Promise<Pick<Delivery, 'recipient' | 'state' | 'outcome'>[]> {
  return mailSince(db, form, since)
    .select(['recipient', 'state', 'outcome'])
    .where('state', '<>', 'delivered')
    .where('outcome', 'is not', null)
    .orderBy('seq')
    .execute();
}
