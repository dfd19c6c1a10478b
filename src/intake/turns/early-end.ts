import { atVersion } from '../../catalogue/versions.ts';
import type { Quota } from '../../engine/form.ts';
import { recall } from '../../engine/recall.ts';
import { firstToHold, screenedAt, type EarlyEnd } from '../../engine/screening.ts';
import { isTurnedAway } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { storeDown } from '../../errors/refusal.ts';
import { localise } from '../../i18n/localise.ts';
import type { Services } from '../../services/services.ts';
import type { Accepted } from '../accept.ts';
import type { Post } from '../post.ts';

export interface End {
  outcome: 'screened' | 'over_quota';
  /** The last page that counts. */
  step: number;
}

/** The live version's quotas count, as in the write. The store is asked only once one of them is known to match. */
async function overQuotaAt(
  { store, log }: Services,
  { current: { quotas = [] }, formId, firstTriedAt }: Post,
  verdict: Verdict,
  step?: number,
): Promise<EarlyEnd<Quota> | undefined> {
  const matched = firstToHold(verdict, quotas, step);
  // A retry cannot be stored again, and must find its first try even if a place has come free since.
  if (!matched || firstTriedAt !== undefined) return matched;
  const fills = (await store.placesOf(formId).catch(storeDown(log))).quotas;
  const full = new Set(fills.flatMap(({ key, taken, limit }) => (taken >= limit ? key : [])));
  return firstToHold(
    verdict,
    quotas.filter(({ key }) => full.has(key)),
    step,
  );
}

/**
 * Whether the form ends on or before `step`, and if so cuts the verdict there. Without a step it is a submit, and one
 * that answers the whole form is left to the write, which decides about quotas exactly.
 */
export async function endEarly(
  services: Services,
  post: Post,
  verdict: Verdict,
  step?: number,
): Promise<End | undefined> {
  const { screenOut } = post.localised.form;
  const screened = screenOut && screenedAt(verdict, screenOut, step);
  // An edit may hold a place in a full quota, which only the store can tell.
  const asksQuotas =
    !screened && !post.editing && post.current.quotas && (step !== undefined || verdict.faults.length > 0);
  const end = asksQuotas ? await overQuotaAt(services, post, verdict, step) : screened;
  if (!end) return undefined;
  Object.assign(verdict, end.verdict);
  return { outcome: screened ? 'screened' : 'over_quota', step: end.step };
}

/** Where that response ended early, the verdict becomes its own, so that a second try reads the first one's ending. */
export async function recallEnding(
  services: Services,
  { current, definition, formId, localised }: Post,
  verdict: Verdict,
  id: string,
): Promise<Accepted | undefined> {
  if (!definition.screenOut && !current.quotas) return undefined;
  const stored = await services.store.getSubmissionOf(formId, id).catch(storeDown(services.log));
  if (!stored || !isTurnedAway(stored.outcome)) return undefined;
  const answered = localise(await atVersion(services, current, stored.version), localised.locale);
  Object.assign(verdict, recall(verdict.engine, answered, stored), { input: verdict.input });
  return { id, repeated: true, outcome: stored.outcome };
}

/** A start that has ended early stays ended, whatever is answered under it afterwards. */
export async function endedBefore(
  services: Services,
  post: Post,
  verdict: Verdict,
): Promise<Accepted | undefined> {
  const id = post.start?.submissionId;
  return id ? recallEnding(services, post, verdict, id) : undefined;
}
