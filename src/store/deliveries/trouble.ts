/** Which destinations fail. It is read from the outbox, so it cannot fall out of step with it. */
import { sql, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import type { Tables } from '../tables.ts';
import { LANES, type Destination } from './tables.ts';

/** A submission that was tried and has not arrived. In the words of the index `deliveries_stuck`, so that it is used. */
const IS_STUCK = sql<SqlBool>`attempts > 0 and state <> 'delivered' and submission_id is not null`;

export interface Trouble {
  /** How many submissions were tried and have not arrived. */
  stuck: number;
  /** Of the latest attempt among them. */
  outcome: string;
  attemptedAt: string;
}

function failing(db: Db): SelectQueryBuilder<Tables, 'destinations', { form: FormId }> {
  return db
    .selectFrom('destinations')
    .select('form')
    .where((eb) =>
      eb('disabled_at', 'is not', null).or(
        eb.exists(
          eb
            .selectFrom('deliveries')
            .select('destination_id')
            .whereRef('destination_id', '=', 'destinations.id')
            .where(IS_STUCK),
        ),
      ),
    );
}

/** The forms with a destination that is disabled, or that a submission has not reached. One query for them all. */
export async function failingForms(db: Db, workspace: string): Promise<Set<FormId>> {
  const forms = db.selectFrom('forms').select('id').where('workspace', '=', workspace);
  const rows = await failing(db).where('form', 'in', forms).execute();
  return new Set(rows.map(({ form }) => form));
}

export async function isFailing(db: Db, form: FormId): Promise<boolean> {
  // One refused address is no trouble, but mail that is being retried is. The `|| ''` makes the search start from what is due.
  const retriedMail = db
    .selectFrom('deliveries')
    .select('form')
    .where('destination_id', 'in', LANES)
    .where('due_at', '>', '')
    .where('attempts', '>', 0)
    .where(sql`form || ''`, '=', form);
  return !!(await failing(db).where('form', '=', form).unionAll(retriedMail).limit(1).executeTakeFirst());
}

export async function troubleOf(db: Db, { id }: Destination): Promise<Trouble | undefined> {
  const stuck = db.selectFrom('deliveries').where('destination_id', '=', id).where(IS_STUCK);
  const latest = await stuck
    .select(['outcome', 'attempted_at'])
    .orderBy('attempted_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!latest) return undefined;
  const { total } = await stuck
    .select(({ fn }) => fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  return { stuck: total, outcome: latest.outcome!, attemptedAt: latest.attempted_at! };
}

/** Tries at once what has not reached a destination. Gives their number; one in flight is left alone. */
export async function retryStuck(db: Db, { id }: Destination): Promise<number> {
  const now = new Date().toISOString();
  const { numUpdatedRows } = await db
    .updateTable('deliveries')
    .set({ state: 'pending', queued_at: now, due_at: now, attempts: 0 })
    .where('destination_id', '=', id)
    .where('lease', 'is', null)
    .where(IS_STUCK)
    .executeTakeFirst();
  return Number(numUpdatedRows);
}
