/** An edit is a post like any other, but for whose it is, what it may not touch, and its last step. */
import { atVersion } from '../../catalogue/versions.ts';
import { assignedAmong } from '../../engine/factors.ts';
import { fieldsOf, type Definition } from '../../engine/form.ts';
import type { Input } from '../../engine/input.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { recordNotShown } from '../../engine/not-shown.ts';
import { isGiven } from '../../engine/opening.ts';
import { own, type Answers, type Outcome, type StoredSubmission } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { Refusal, storeDown } from '../../errors/refusal.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import type { Services } from '../../services/services.ts';
import { changeAnswers } from '../../store/places/change.ts';
import { withinGrace } from '../grace.ts';
import { localiseAsDeclared, type Declared, type OpenedResponse, type Post } from '../post.ts';
import { refusalFor } from '../shortfall.ts';
import { digestText, uploadExpired, uploadsIn } from '../uploads/references.ts';
import { hasEnded, noResponse, openResponse, revisionOf, whyNoChange } from './response.ts';
import type { Availability } from '../availability.ts';
import { placesShown } from '../vacancies.ts';

/** A response that was sent with no seed still needs one order for every page of its edit. */
export function seedOfEdit({ seed, id }: StoredSubmission): string {
  return seed ?? id;
}

/** The secret stands in for a key or an invitation, and the response keeps its order and what was assigned to it. */
export async function openEdit(
  services: Services,
  opened: OpenedResponse,
  { version, locale, channel }: Declared,
  base?: string,
): Promise<Post> {
  const { live: current, formId, submission } = opened;
  const declared = { version, locale, channel, seed: seedOfEdit(submission) };
  const definition = await atVersion(services, current, version ?? current.version);
  const post = await withinGrace(services, {
    declared,
    current,
    formId,
    definition,
    localised: localiseAsDeclared(definition, declared),
    editing: { ...opened, base, refusal: whyNoChange(services, opened) },
    storedFiles: [],
  });
  const assigned = assignedAmong(post.definition, submission.answers);
  return assigned ? { ...post, localised: { ...post.localised, assigned } } : post;
}

/** Nothing unless the secret opens one of this form's responses. Its holder needs no key, and no free place. */
export async function availabilityToEditor(
  services: Services,
  form: Definition,
  secret: string | undefined,
): Promise<Availability | undefined> {
  const opened = secret ? await openResponse(services, secret).catch(() => undefined) : undefined;
  if (opened?.live !== form) return undefined;
  return { closed: whyNoChange(services, opened), places: await placesShown(services, form) };
}

/** What the person could not choose at first, they cannot change now. A locked field with a default holds that. */
export function withStoredValues({ form }: LocalisedForm, input: Input, stored: Answers): Input {
  const given = fieldsOf(form).filter((field) => isGiven(ANSWER_TYPES, field));
  const kept = given.map(({ key, locked, default: fixed }) => [
    key,
    locked && fixed !== undefined ? undefined : own(stored, key),
  ]);
  return { ...input, ...(Object.fromEntries(kept) as Input) };
}

/** A page gets 409. Its script then posts the form, and the reply lists the answers that differ. */
function overtaken({ declared: { channel = 'api' } }: Post): Refusal {
  const message = 'The response has changed since that revision was read; read it again.';
  return new Refusal(channel === 'api' ? 412 : 409, message, { notice: 'editConflict' });
}

/** For a page turn, so that nobody goes on through answers that have been replaced. */
export function whyOvertaken(post: Post): Refusal | undefined {
  const { editing } = post;
  return editing?.base && editing.base !== revisionOf(editing.submission.answers)
    ? overtaken(post)
    : undefined;
}

export function isOvertaken({ details }: Refusal): boolean {
  return details.notice === 'editConflict';
}

/** A file that is sent again gets a new id, and is still the same answer. */
async function isUnchanged(services: Services, post: Post, answers: Answers): Promise<boolean> {
  const { form } = post.localised;
  const stored = post.editing!.submission.answers;
  return (await digestText(services, form, answers)) === (await digestText(services, form, stored));
}

/** Stores valid answers in place of the earlier ones, and gives the outcome. A repeat writes nothing. */
export async function storeEdit(
  services: Services,
  post: Post,
  verdict: Verdict,
  { endedAs, viaAgent }: { endedAs?: 'screened'; viaAgent: boolean },
): Promise<Outcome> {
  const { formId, localised, declared, outdated } = post;
  const { submission, base, refusal = outdated } = post.editing!;
  const { answers } = verdict;
  // Before any refusal, so that the retry of an edit that came in time succeeds.
  if (submission.outcome !== 'cancelled' && (await isUnchanged(services, post, answers))) {
    verdict.answers = submission.answers;
    return submission.outcome;
  }
  if (refusal) throw refusal;
  const result = await changeAnswers(services.store.db, formId, submission.id, {
    version: localised.form.version,
    locale:
      declared.locale || !localised.form.locales.includes(submission.locale)
        ? localised.locale
        : submission.locale,
    answers,
    notShown: recordNotShown(verdict),
    uploads: uploadsIn(localised.form, answers),
    endedAs,
    viaAgent,
    isBase: (stored) => base === undefined || revisionOf(stored) === base,
  }).catch(storeDown(services.log));

  switch (result.kind) {
    case 'changed':
    case 'same':
      return result.outcome;
    case 'ended':
      throw hasEnded(result.outcome);
    case 'short':
      throw refusalFor(verdict, result.shortfall);
    case 'missing':
      throw noResponse();
    case 'missing-upload':
      throw uploadExpired();
    case 'stale':
      throw overtaken(post);
  }
}
