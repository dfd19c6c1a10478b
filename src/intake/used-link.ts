/** Nobody can change a hidden answer, so one that is `unique` and taken is refused before the submit. */
import type { Fault } from '../engine/faults.ts';
import type { Definition } from '../engine/form.ts';
import { hasContent, type Input } from '../engine/input.ts';
import { judge } from '../engine/judge.ts';
import { linkInput } from '../engine/opening.ts';
import { singleUseKeys } from '../engine/personal-link.ts';
import { own } from '../engine/submission.ts';
import type { Verdict } from '../engine/verdict.ts';
import { storeDown, type Refusal } from '../errors/refusal.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import type { Services } from '../services/services.ts';
import { listedIn } from './listed-values.ts';
import type { Post } from './post.ts';
import { refusalFor } from './shortfall.ts';
import { forgetPartial } from './turns/partial.ts';

/** The fault of a refusal that no other answer can mend, since it is about the link. */
export function linkFaultOf({ details }: Refusal, { form }: FullLocalisedForm): Fault | undefined {
  const keys = singleUseKeys(SERVER_ENGINE.types, form);
  return details.faults?.find(({ field, code }) => code === 'unique' && keys.includes(field));
}

/** Advice, as the write decides. A field that holds only its default may yet be set by the site's script. */
async function whyTaken(
  { store, log }: Services,
  live: Definition,
  verdict: Verdict,
): Promise<Refusal | undefined> {
  const given = singleUseKeys(SERVER_ENGINE.types, live).flatMap((key) => {
    const answer = own(verdict.answers, key);
    const isGiven = answer !== undefined && hasContent(own(verdict.input, key));
    return isGiven && verdict.slots.get(key)?.type?.isFromLink ? [[key, answer] as const] : [];
  });
  if (given.length === 0) return undefined;
  const answers = JSON.stringify(Object.fromEntries(given));
  const taken = await store.takenAmong(store.formIdOf(live), answers).catch(storeDown(log));
  return taken.length > 0 ? refusalFor(verdict, taken) : undefined;
}

/** For a page that opens with this input. */
export async function whyLinkUsed(
  services: Services,
  live: Definition,
  localised: FullLocalisedForm,
  input: Input,
): Promise<Refusal | undefined> {
  const isGiven = singleUseKeys(SERVER_ENGINE.types, live).some((key) => hasContent(own(input, key)));
  return isGiven ? whyTaken(services, live, judge(SERVER_ENGINE, localised, input)) : undefined;
}

/** For a page's request, which names its link and has no answers. */
export function whyLinkOfPostUsed(
  services: Services,
  post: Post,
  link: string,
): Promise<Refusal | undefined> {
  const { current, localised, invitee } = post;
  const listed = invitee && listedIn(localised.form, invitee.listed);
  return whyLinkUsed(services, current, localised, {
    ...linkInput(SERVER_ENGINE, localised, link),
    ...listed,
  });
}

/** For a page turn. The response that holds the value may be edited, or sent again. */
export async function refuseUsedLink(services: Services, post: Post, verdict: Verdict): Promise<void> {
  const { editing, start, current } = post;
  const refusal = editing || start?.isSpent ? undefined : await whyTaken(services, current, verdict);
  if (!refusal) return;
  // This response can never be stored, so it keeps no answers and holds no condition.
  if (start) {
    await Promise.all([forgetPartial(services, post), services.store.releaseStart(start.id)]).catch(
      storeDown(services.log),
    );
  }
  throw refusal;
}
