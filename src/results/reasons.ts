/** Why a response was turned away. */
import type { Definition } from '../engine/form.ts';
import { recall } from '../engine/recall.ts';
import { screenOutOf } from '../engine/screening.ts';
import type { StoredSubmission } from '../engine/submission.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';

type Row = Pick<StoredSubmission, 'answers' | 'submittedAt' | 'notShown' | 'fullQuota'> &
  Partial<Pick<StoredSubmission, 'outcome'>>;

export function canEndEarly({ screenOut, quotas }: Pick<Definition, 'screenOut' | 'quotas'>): boolean {
  return !!(screenOut ?? quotas);
}

/** The `when` of its screen-out, or the key of the quota that was full. `localised` is the version that was answered. */
export function reasonOf(localised: FullLocalisedForm, row: Row): string | undefined {
  if (row.outcome === 'over_quota') return row.fullQuota;
  if (row.outcome !== 'screened') return undefined;
  return screenOutOf(recall(SERVER_ENGINE, localised, row), localised.form.screenOut)?.when?.source;
}
