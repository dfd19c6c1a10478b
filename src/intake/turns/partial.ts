import { LIMITS } from '../../engine/limits.ts';
import { recordNotShown } from '../../engine/not-shown.ts';
import { isAsked } from '../../engine/paging.ts';
import { cutAfter } from '../../engine/screening.ts';
import type { Answers } from '../../engine/submission.ts';
import type { Slot, Verdict } from '../../engine/verdict.ts';
import type { Services } from '../../services/services.ts';
import { dropPartialOf } from '../../store/studies/partials.ts';
import type { JudgedPost } from '../accept.ts';
import type { Post } from '../post.ts';
import { filledSlots, takesFiles } from '../uploads/file-fields.ts';
import { pageKeyOf } from './funnel.ts';

function isOwnAnswer(slot: Slot): boolean {
  const { field, value } = slot;
  if (value === undefined || !isAsked(slot) || field.value || field.locked || field.fields) return false;
  return JSON.stringify(value) !== JSON.stringify(field.default);
}

/** An upload that no submission claims is swept, so a partial cannot keep one. */
function withoutFiles({ localised: { form }, answers }: Verdict): Answers {
  if (!takesFiles(form)) return answers;
  const copy = structuredClone(answers);
  for (const { holder, field } of filledSlots(form, copy)) Reflect.deleteProperty(holder, field.key);
  return copy;
}

export async function forgetPartial({ store }: Services, { start }: Post): Promise<void> {
  if (start) await dropPartialOf(store.db, start.id);
}

async function write(services: Services, post: Post, judged: JudgedPost, step: number): Promise<unknown> {
  const { verdict, channel, isSpam } = judged;
  const answered = [...verdict.slots.values()].findLast(isOwnAnswer);
  if (isSpam || (!answered && step === 0)) return forgetPartial(services, post);
  // Someone who has gone back keeps what they gave further on.
  const cut = cutAfter(verdict, Math.max(step - 1, answered?.page ?? 0));
  const answers = JSON.stringify(withoutFiles(cut));
  if (answers.length > LIMITS.partialLength) return undefined;
  return services.store.keepPartial({
    form: post.formId,
    start: post.start!.id,
    version: post.definition.version,
    channel,
    locale: post.localised.locale,
    page: pageKeyOf(post, step),
    seed: judged.seed,
    notShown: recordNotShown(cut),
    answers,
  });
}

/** Only where the version that the person saw told them so, and the live one still asks for it. They go on even if it fails. */
export async function keepPartial(
  services: Services,
  post: Post,
  judged: JudgedPost,
  step: number,
): Promise<void> {
  if (!post.start || !post.definition.partials || !post.current.partials) return;
  await write(services, post, judged, step).catch((err: unknown) =>
    services.log.warn({ err }, 'Unfinished answers could not be kept'),
  );
}
