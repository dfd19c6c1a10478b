import { sql } from 'kysely';
import { OUTCOMES, type Outcome } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { countsByStatus, totalOf } from './counts.ts';

export type OutcomeCounts = Record<Outcome, number>;

export function noOutcomes(): OutcomeCounts {
  return Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as OutcomeCounts;
}

/** A partial index is used only by a query that spells out its condition. */
export const NOT_COMPLETE = sql<boolean>`outcome <> 'complete'`;

/** Spam too. */
export async function hasIncomplete(db: Db, form: FormId): Promise<boolean> {
  const rows = db.selectFrom('submissions').where('form', '=', form).where(NOT_COMPLETE);
  return !!(await rows.select('outcome').limit(1).executeTakeFirst());
}

/** Spam aside. Those that are not complete are counted in their index alone, and only spam's rows are read. */
export async function countsByOutcome(db: Db, form: FormId): Promise<OutcomeCounts> {
  const byOutcome = db
    .selectFrom('submissions')
    .select(({ fn }) => ['outcome', fn.countAll<number>().as('count')])
    .where('form', '=', form)
    .groupBy('outcome');
  const others = await byOutcome.where(NOT_COMPLETE).execute();
  const statuses = await countsByStatus(db, form);
  const spam =
    others.length > 0 && statuses.spam > 0
      ? await byOutcome.where('status', '=', 'spam').where('status', '<>', sql.lit('new')).execute()
      : [];
  const counts = { ...noOutcomes(), complete: totalOf(statuses) };
  for (const { outcome, count } of others) {
    // A write may come between the reads.
    counts[outcome] = Math.max(0, count - (spam.find((each) => each.outcome === outcome)?.count ?? 0));
    counts.complete = Math.max(0, counts.complete - counts[outcome]);
  }
  return counts;
}
