import { atVersion } from '../../catalogue/versions.ts';
import { recordNotShown } from '../../engine/not-shown.ts';
import { recall } from '../../engine/recall.ts';
import { cutAfter, firstToHold, screenedAt, stepsPassed, type EarlyEnd } from '../../engine/screening.ts';
import { isTurnedAway, type StoredSubmission } from '../../engine/submission.ts';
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

type Cut = Pick<EarlyEnd<unknown>, 'step' | 'verdict'>;

/** The live version's quotas count, as in the write. The store is asked only once one of them is known to match. */
async function overQuotaAt(
  { store, log }: Services,
  { current: { quotas = [] }, formId }: Post,
  verdict: Verdict,
  step?: number,
): Promise<Cut | undefined> {
  if (!firstToHold(verdict, quotas, step)) return undefined;
  const fills = (await store.placesOf(formId).catch(storeDown(log))).quotas;
  const full = new Set(fills.flatMap(({ key, taken, limit }) => (taken >= limit ? key : [])));
  const end = firstToHold(
    verdict,
    quotas.filter(({ key }) => full.has(key)),
    step,
  );
  return end && { step: end.step, verdict: { ...end.verdict, fullQuota: end.ending.key } };
}

/** A retry ends where its first try did, whichever quotas are full now. */
function overQuotaAgain(verdict: Verdict, { outcome, notShown }: StoredSubmission): Cut | undefined {
  for (const step of outcome === 'over_quota' ? stepsPassed(verdict) : []) {
    const cut = cutAfter(verdict, step);
    if (recordNotShown(cut) === notShown) return { step, verdict: cut };
  }
  return undefined;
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
  let end: Cut | undefined = screened;
  // An edit may hold a place in a full quota, which only the store can tell.
  if (!end && !post.editing && (step !== undefined || verdict.faults.length > 0)) {
    end = post.firstTry
      ? overQuotaAgain(verdict, post.firstTry)
      : await overQuotaAt(services, post, verdict, step);
  }
  if (!end) return undefined;
  Object.assign(verdict, end.verdict);
  return { outcome: screened ? 'screened' : 'over_quota', step: end.step };
}

/** If the response with this id ended early, makes the verdict that response's, so a second try gets the same ending. */
export async function recallEnding(
  services: Services,
  { current, definition, formId, localised }: Post,
  verdict: Verdict,
  id: string,
): Promise<Accepted | undefined> {
  if (!(definition.screenOut ?? definition.quotas ?? current.quotas)) return undefined;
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
  // One with no secret was found by an Idempotency-Key, which a stranger may have chosen too.
  const id = post.start?.secret && post.start.submissionId;
  return id ? recallEnding(services, post, verdict, id) : undefined;
}
