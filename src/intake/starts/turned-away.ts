/** Under a link that names a person, a start that ended early is not replaced. Any other makes way for the next person. */
import type { Definition } from '../../engine/form.ts';
import { fillsAny, personalKeys } from '../../engine/personal-link.ts';
import { recall } from '../../engine/recall.ts';
import { isTurnedAway, type StoredSubmission } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { atVersion } from '../../catalogue/versions.ts';
import { storeDown } from '../../errors/refusal.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import type { Services } from '../../services/services.ts';
import type { Start } from '../post.ts';

export function namesPerson(form: Definition, link: string): boolean {
  return link !== '' && fillsAny(link, personalKeys(SERVER_ENGINE.types, form));
}

/** The response that this start stored, if it keeps the link's person out. */
export async function turnedAwayUnder(
  { store, log }: Services,
  form: Definition,
  link: string,
  start: Start | undefined,
): Promise<StoredSubmission | undefined> {
  if (!start?.submissionId || !namesPerson(form, link)) return undefined;
  const stored = await store.getSubmissionOf(store.formIdOf(form), start.submissionId).catch(storeDown(log));
  return stored && isTurnedAway(stored.outcome) ? stored : undefined;
}

/** The response as the version that it answered has it, which gives the ending that it had. */
export async function asItEnded(
  services: Services,
  form: Definition,
  locale: string,
  stored: StoredSubmission,
): Promise<{ localised: FullLocalisedForm; verdict: Verdict }> {
  const localised = localise(await atVersion(services, form, stored.version), locale);
  return { localised, verdict: recall(SERVER_ENGINE, localised, stored) };
}
