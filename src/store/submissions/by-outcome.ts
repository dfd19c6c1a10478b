import { sql } from 'kysely';
import { OUTCOMES, type Outcome } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { countSubmissions } from './counts.ts';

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

/** Spam aside. */
export async function countsByOutcome(db: Db, form: FormId): Promise<OutcomeCounts> {
  const others = await db.selectFrom('outcome_counts').selectAll().where('form', '=', form).execute();
  const counts = { ...noOutcomes(), complete: await countSubmissions(db, form) };
  for (const { outcome, total } of others) {
    counts[outcome] = total;
    // A deletion may come between the two reads.
    counts.complete = Math.max(0, counts.complete - total);
  }
  return counts;
}
