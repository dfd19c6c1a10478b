import { sql, type Insertable } from 'kysely';
import { inBatches } from '../batches.ts';
import { isTurnedAway, type Outcome } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { createId } from '../id.ts';
import type { ChangeKind } from '../places/tables.ts';
import { reusedQuery } from '../reused-query.ts';
import type { Tables } from '../tables.ts';
import { RECEIPTS, type Destination } from './tables.ts';

type Receiver = Pick<Destination, 'id' | 'kind' | 'condition'>;

export interface Change {
  id: string;
  kind: ChangeKind;
  /** After it. */
  outcome: Outcome;
}

/** A submission's arrival, or one of its changes. */
interface Happening extends Partial<Change> {
  id: string;
  revision: number;
}

const receiversQuery = reusedQuery();

export function pending(
  { id, form }: Pick<Destination, 'id' | 'form'>,
  submissionId: string | null,
  now: Date,
): Insertable<Tables['deliveries']> {
  const at = now.toISOString();
  return {
    id: `msg_${createId(now.getTime())}`,
    form,
    destination_id: id,
    submission_id: submissionId,
    state: 'pending',
    queued_at: at,
    due_at: at,
  };
}

/** The form's destinations, and the lane of receipts if it has any, in one query. */
async function receiversOf(db: Db, form: FormId): Promise<Receiver[]> {
  const { rows } = await receiversQuery(db, [form, form], () =>
    db
      .selectFrom('destinations')
      .select(['id', 'kind', 'condition'])
      .where('form', '=', form)
      .unionAll(
        db
          .selectFrom('forms')
          .select([
            sql.lit(RECEIPTS).as('id'),
            sql.lit('mail' as const).as('kind'),
            sql.lit(null).as('condition'),
          ])
          .where('id', '=', form)
          .where('has_receipt', '=', sql.lit(1 as const)),
      ),
  );
  return rows;
}

/**
 * Programs get everything. The owner's mail and Slack are spared the people whom a study turned away. A condition
 * decides later, outside the intake's transaction.
 */
function isWanted({ id, kind, condition }: Receiver, { kind: change, outcome }: Happening): boolean {
  return kind === 'webhook' || id === RECEIPTS || condition !== null || !!change || !isTurnedAway(outcome);
}

async function queue(db: Db, form: FormId, receivers: Receiver[], happenings: Happening[]): Promise<boolean> {
  const now = new Date();
  const rows = receivers.flatMap((receiver) =>
    happenings
      .filter((happening) => isWanted(receiver, happening))
      .map(({ id, kind = null, revision }) => ({
        ...pending({ id: receiver.id, form }, id, now),
        event: kind,
        revision,
      })),
  );
  for (const some of inBatches(rows)) await db.insertInto('deliveries').values(some).execute();
  return rows.length > 0;
}

/** Each as it is now, with the number of its changes. Spam is left out. */
function standingsOf(db: Db, ids: string[]): Promise<Happening[]> {
  return db
    .selectFrom('submissions')
    .select((eb) => [
      'id',
      'outcome',
      eb
        .selectFrom('submission_events')
        .select(({ fn }) => fn.countAll<number>().as('total'))
        .whereRef('submission_id', '=', 'submissions.id')
        .where('change', 'is not', null)
        .$asScalar()
        .$notNull()
        .as('revision'),
    ])
    .where('id', 'in', ids)
    .where('status', '<>', 'spam')
    .orderBy('seq')
    .execute();
}

/**
 * Call it in the transaction that stores the submissions. A disabled destination's deliveries wait for it.
 * Tells whether it queued any.
 */
export async function queueDeliveries(
  db: Db,
  form: FormId,
  arrivals: { id: string; outcome: Outcome }[],
): Promise<boolean> {
  if (arrivals.length === 0) return false;
  const receivers = await receiversOf(db, form);
  if (receivers.length === 0) return false;
  const happenings = arrivals.map(({ id, outcome }) => ({ id, outcome, revision: 0 }));
  return queue(db, form, receivers, happenings);
}

/**
 * For submissions that have left spam, before the timeline says so. One whose status has changed before
 * was queued then, or on arrival. The timeline tells this even after the log is pruned.
 * `altered` are those of them that come back with another outcome.
 */
export async function queueRestored(db: Db, form: FormId, ids: string[], altered: Change[]): Promise<void> {
  if (ids.length === 0) return;
  const changes = await db
    .selectFrom('submission_events')
    .select('submission_id')
    .where('submission_id', 'in', ids)
    .where('to_status', 'is not', null)
    .execute();
  const queued = new Set(changes.map((change) => change.submission_id));
  const fresh = ids.filter((id) => !queued.has(id));
  if (fresh.length > 0) await queue(db, form, await receiversOf(db, form), await standingsOf(db, fresh));
  await queueChanges(
    db,
    form,
    altered.filter(({ id }) => queued.has(id)),
  );
}

/** Call it in the transaction that changes the submissions, once the timeline has the changes. */
export async function queueChanges(db: Db, form: FormId, changes: Change[]): Promise<void> {
  const receivers = changes.length > 0 ? await receiversOf(db, form) : [];
  if (receivers.length === 0) return;
  const bySubmission = Map.groupBy(changes, ({ id }) => id);
  for (const ids of inBatches([...bySubmission.keys()])) {
    const happenings = (await standingsOf(db, ids)).flatMap(({ id, revision }) =>
      bySubmission.get(id)!.map((change, index, all) => ({
        ...change,
        revision: revision - (all.length - 1 - index),
      })),
    );
    await queue(db, form, receivers, happenings);
  }
}

/** Gives the delivery's id. */
export async function queueTest(db: Db, destination: Destination): Promise<string> {
  const row = pending(destination, null, new Date());
  await db.insertInto('deliveries').values(row).execute();
  return row.id;
}
