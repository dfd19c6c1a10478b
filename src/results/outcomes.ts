import type { Definition } from '../engine/form.ts';
import { OUTCOMES, type Outcome } from '../engine/submission.ts';
import type { Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import { countsByOutcome, type OutcomeCounts } from '../store/submissions/by-outcome.ts';
import { isNarrowed, type Filter } from './filter.ts';

export const OUTCOME_NAMES: Record<Outcome, string> = {
  complete: 'Complete',
  screened: 'Screened out',
  over_quota: 'Over quota',
  waiting: 'Waiting',
  cancelled: 'Cancelled',
};

/** Whether a response can be other than complete. An owner can also cancel one of any form. */
export function hasOutcomes({ waitlist, editable, screenOut, quotas }: Definition): boolean {
  return !!(waitlist ?? editable ?? screenOut ?? quotas);
}

/** The outcomes other than `complete` that some submission has. */
export function othersIn(counts: OutcomeCounts): Outcome[] {
  return OUTCOMES.filter((outcome) => outcome !== 'complete' && counts[outcome] > 0);
}

/** How many of each outcome pass the rest of the filter, where the store can tell without a scan. */
export async function knownOutcomes(
  db: Db,
  form: FormId,
  { outcome, ...rest }: Filter,
): Promise<OutcomeCounts | undefined> {
  return isNarrowed(rest) ? undefined : countsByOutcome(db, form);
}
