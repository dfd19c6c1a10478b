import { hash } from 'node:crypto';
import type { Fault } from '../engine/faults.ts';
import { fieldsOf, flatten, isRepeat, shuffles, type Field } from '../engine/form.ts';
import type { Input } from '../engine/input.ts';
import { judge } from '../engine/judge.ts';
import { needingNoLink } from '../engine/required-link.ts';
import { LIMITS } from '../engine/limits.ts';
import { recordNotShown } from '../engine/not-shown.ts';
import { orderShown } from '../engine/order-shown.ts';
import { isSeed } from '../engine/shuffle.ts';
import { own, type Answers, type Channel, type Outcome } from '../engine/submission.ts';
import { unknownKeys } from '../engine/unknown-keys.ts';
import type { Engine, Verdict } from '../engine/verdict.ts';
import { Refusal, storeDown } from '../errors/refusal.ts';
import { editLinkOf } from '../services/edit-links.ts';
import type { Services } from '../services/services.ts';
import { newEditSecret } from '../store/coming-back/edit-links.ts';
import { sealedId } from '../store/sealed-values.ts';
import type { NewSubmission } from '../store/submissions/rows.ts';
import { whyNotTaken } from './availability.ts';
import { storeEdit, withStoredValues } from './coming-back/edit.ts';
import { alreadyFinished } from './coming-back/later.ts';
import { inviteUsed, noteNaming } from './form-access.ts';
import { listedIn } from './listed-values.ts';
import { StepMeter } from './meter.ts';
import type { Post } from './post.ts';
import { singleUseKey, startKey } from './retry-key.ts';
import { triedInEarlierWorkspace } from './retry.ts';
import { refusalFor } from './shortfall.ts';
import { durationOf, startSpent } from './starts/of-post.ts';
import { takesFiles } from './uploads/file-fields.ts';
import { digestText, uploadExpired, uploadsIn } from './uploads/references.ts';
import { handUploadsTo } from './uploads/marks.ts';
import { suggestOptions } from './lists/suggestions.ts';
import { storePictures } from './uploads/pictures.ts';

/** The answers of a post, as they were sent. */
export interface SentAnswers {
  /** Every file answer in it is the store's own record. */
  input: Input;
  /** Files that were refused, one fault a field. They are not in `input`. */
  faults: Fault[];
}

export interface JudgedPost {
  verdict: Verdict;
  channel: Channel;
  /** Set where the form ended before its last page. Otherwise the places decide the outcome. */
  endedAs?: 'screened' | 'over_quota';
  /** The seed of the shuffle that the person saw. */
  seed?: string;
  /** The honeypot was filled. The sender is not told. */
  isSpam: boolean;
  /** A funnel has its view already. */
  isViewCounted?: boolean;
  /** Makes the idempotency key, given a digest of the answers. */
  keyFor?: (digest: string) => Promise<string>;
}

export interface Accepted {
  id: string;
  /** The response was stored before this post, which is a retry or an edit. */
  repeated: boolean;
  outcome: Outcome;
  /** The secret that opens the response, where the form is editable. */
  edit?: string;
}

/** Gives the keys the order of these fields, in place, since slots refer to the instances' answers. */
function putInOrder(answers: Answers, fields: Field[]): void {
  for (const field of fields) {
    const answer = own(answers, field.key);
    if (answer === undefined) continue;
    Reflect.deleteProperty(answers, field.key);
    answers[field.key] = answer;
    if (isRepeat(field))
      for (const instance of answer as Answers[]) putInOrder(instance, flatten(field.fields));
  }
}

/** The engine's verdict, with what only the server can know: refused files and unknown keys. */
export function judgePost(
  { localised, firstTry, invitee, editing }: Post,
  { input, faults: refusedFiles }: SentAnswers,
  engine: Engine,
): Verdict {
  const listed = invitee && listedIn(localised.form, invitee.listed);
  const given = listed ? { ...input, ...listed } : input;
  const whole = editing ? withStoredValues(localised, given, editing.submission.answers) : given;
  const now = firstTry && Date.parse(firstTry.submittedAt);
  const asked = editing ? needingNoLink(engine.types, localised) : localised;
  const verdict = judge({ ...engine, meter: new StepMeter() }, asked, whole, now);
  // The verdict is still read once the answers are stored, when nothing may refuse them.
  verdict.engine.meter = undefined;
  if (localised.authored) putInOrder(verdict.answers, fieldsOf({ pages: localised.authored }));
  if (refusedFiles.length > 0) {
    for (const fault of refusedFiles) {
      const slot = verdict.slots.get(fault.field);
      if (slot?.shown) slot.fault = fault;
    }
    verdict.faults = [...verdict.slots.values()].flatMap((slot) => slot.fault ?? []);
  }
  suggestOptions(verdict);
  verdict.faults.push(...unknownKeys(verdict));
  return verdict;
}

function badAnswers(faults: Fault[]): Refusal {
  const fields = faults.slice(0, 5).map((fault) => fault.field);
  const more = faults.length > fields.length ? ` and ${faults.length - fields.length} more` : '';
  return new Refusal(400, `Some answers are missing or wrong: ${fields.join(', ')}${more}.`, {
    faults: faults.slice(0, LIMITS.namedFields),
  });
}

/** Also tells the verdict its outcome, which decides the ending. */
function acceptedAs(verdict: Verdict, accepted: Accepted): Accepted {
  verdict.outcome = accepted.outcome;
  return accepted;
}

async function acceptEdit(services: Services, post: Post, judged: JudgedPost): Promise<Accepted> {
  const { verdict, channel, endedAs } = judged;
  const { submission, secret, refusal = post.outdated } = post.editing!;
  if (verdict.faults.length > 0) throw refusal ?? badAnswers(verdict.faults);
  const outcome = await storeEdit(services, post, verdict, {
    endedAs: endedAs === 'screened' ? endedAs : undefined,
    viaAgent: channel === 'agent',
  });
  return acceptedAs(verdict, { id: submission.id, outcome, repeated: true, edit: secret });
}

type Encoded = NewSubmission & { answers: string; uploads: string[] };

/** It crosses to the store's thread key by key, so it has none for a feature that the form does not use. */
function submissionOf(post: Post, { verdict, channel, isSpam, seed, endedAs }: JudgedPost): Encoded {
  const { formId, current, definition, localised, start, resuming } = post;
  const submission: Encoded = {
    form: formId,
    version: localised.form.version,
    channel,
    locale: localised.locale,
    status: isSpam ? 'spam' : 'new',
    // The judge gives answers in the form's order, so equal answers have equal text in every encoding.
    answers: JSON.stringify(verdict.answers),
    notShown: recordNotShown(verdict),
    uploads: uploadsIn(localised.form, verdict.answers),
  };
  if (isSeed(seed) && shuffles(definition))
    Object.assign(submission, { seed, order: orderShown(verdict.engine.types, localised, seed, verdict) });
  if (start) Object.assign(submission, { start: start.id, duration: durationOf(post) });
  if (endedAs) Object.assign(submission, { outcome: endedAs, fullQuota: verdict.fullQuota });
  if (current.editable) submission.editSecret = newEditSecret();
  if (resuming) submission.resumed = sealedId(resuming);
  return submission;
}

function keyMakerOf(post: Post, { keyFor }: JudgedPost): JudgedPost['keyFor'] {
  const key = singleUseKey(post) ?? (keyFor ? undefined : startKey(post));
  return key ? async () => key : keyFor;
}

/** For a post whose key has been used with other answers. */
function conflictOf({ barred, invite, resuming }: Post, { keyFor }: JudgedPost): Refusal {
  if (barred) return barred;
  if (invite) return inviteUsed();
  if (resuming) return alreadyFinished();
  if (!keyFor) return startSpent();
  return new Refusal(422, 'This Idempotency-Key was already used with other answers.', {
    notice: 'alreadySent',
  });
}

async function acceptNew(services: Services, post: Post, judged: JudgedPost): Promise<Accepted> {
  const { verdict } = judged;
  const closed = whyNotTaken(services, post);
  if (verdict.faults.length > 0) throw closed ?? badAnswers(verdict.faults);
  const failed = storeDown(services.log);
  const submission = submissionOf(post, judged);
  // A closed form still asks the store, so that a retry of what it took in time gets its id.
  if (closed) submission.isClosed = true;

  const keyFor = keyMakerOf(post, judged);
  if (keyFor) {
    const { answers, uploads } = submission;
    const text =
      uploads.length > 0 ? await digestText(services, post.localised.form, verdict.answers) : answers;
    const digest = hash('sha256', text, 'base64url');
    submission.idempotency = { key: await keyFor(digest).catch(failed), digest };
    const earlier = await triedInEarlierWorkspace(services, post, submission.idempotency).catch(failed);
    if (earlier) return acceptedAs(verdict, { id: earlier.id, outcome: earlier.outcome, repeated: true });
  }
  if (post.invite) await noteNaming(services, post).catch(failed);

  const result = await services.store.addSubmission(submission).catch(failed);
  switch (result.kind) {
    case 'conflict':
      throw conflictOf(post, judged);
    case 'spent':
      throw startSpent();
    case 'closed':
      throw closed!;
    case 'short':
      throw refusalFor(verdict, result.shortfall, services);
    case 'missing-upload':
      throw uploadExpired();
    default: {
      const { id, outcome } = result;
      const repeated = result.kind === 'repeated';
      const { editSecret } = submission;
      const edit = editSecret && repeated ? await editLinkOf(services, result).catch(failed) : editSecret;
      return acceptedAs(verdict, { id, outcome, repeated, edit });
    }
  }
}

/** The one path of a submission, from any channel. It resolves only when the answers are durable. */
export async function accept(services: Services, post: Post, judged: JudgedPost): Promise<Accepted> {
  if (takesFiles(post.localised.form) && judged.verdict.faults.length === 0)
    await storePictures(services, post, judged.verdict);
  const accepted = await (post.editing ? acceptEdit : acceptNew)(services, post, judged);
  await handUploadsTo(services, post, accepted.id);
  return accepted;
}
