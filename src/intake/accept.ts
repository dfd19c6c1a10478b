import { hash } from 'node:crypto';
import type { Fault } from '../engine/faults.ts';
import type { Input } from '../engine/input.ts';
import { fieldsOf, shuffles } from '../engine/form.ts';
import { recordNotShown } from '../engine/not-shown.ts';
import { judge } from '../engine/judge.ts';
import { LIMITS } from '../engine/limits.ts';
import { isSeed } from '../engine/shuffle.ts';
import type { Channel, Outcome } from '../engine/submission.ts';
import { unknownKeys } from '../engine/unknown-keys.ts';
import type { Engine, Verdict } from '../engine/verdict.ts';
import { whyShut } from './availability.ts';
import { inviteKey } from '../store/form-keys.ts';
import { inviteUsed, noteNaming } from './form-access.ts';
import { listedIn } from './listed-values.ts';
import { StepMeter } from './meter.ts';
import { Refusal, storeDown } from '../errors/refusal.ts';
import type { Services } from '../services/services.ts';
import { digestText, uploadsIn } from './uploads/references.ts';
import type { Post } from './post.ts';
import { triedInEarlierWorkspace } from './retry.ts';
import { refusalFor } from './shortfall.ts';
import { editLinkOf } from '../services/edit-links.ts';
import { newEditSecret } from '../store/coming-back/edit-links.ts';
import { orderShown } from '../engine/order-shown.ts';
import { durationOf, startKey, startSpent } from './starts/of-post.ts';
import { sealedId } from '../store/sealed-values.ts';
import { storeEdit, withStoredValues } from './coming-back/edit.ts';
import { alreadyFinished } from './coming-back/later.ts';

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
  repeated: boolean;
  outcome: Outcome;
  /** The secret that opens the response, where the form is editable. */
  edit?: string;
}

/** The engine's verdict, with what only the server can know: refused files and unknown keys. */
export function judgePost(
  { localised, firstTriedAt, invitee, editing }: Post,
  { input, faults: refusedFiles }: SentAnswers,
  engine: Engine,
): Verdict {
  const listed = listedIn(localised.form, invitee?.listed);
  const given = listed ? { ...input, ...listed } : input;
  const whole = editing ? withStoredValues(localised, given, editing.submission.answers) : given;
  const verdict = judge({ ...engine, meter: new StepMeter() }, localised, whole, firstTriedAt);
  // The verdict is still read once the answers are stored, when nothing may refuse them.
  verdict.engine.meter = undefined;
  if (localised.authored) {
    const keys = fieldsOf({ pages: localised.authored }).map(({ key }) => key);
    const answered = keys.filter((key) => Object.hasOwn(verdict.answers, key));
    verdict.answers = Object.fromEntries(answered.map((key) => [key, verdict.answers[key]!]));
  }
  if (refusedFiles.length > 0) {
    for (const fault of refusedFiles) {
      const slot = verdict.slots.get(fault.field);
      if (slot?.shown) slot.fault = fault;
    }
    verdict.faults = [...verdict.slots.values()].flatMap((slot) => slot.fault ?? []);
  }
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

function accepted(
  verdict: Verdict,
  { id, outcome }: Omit<Accepted, 'repeated'>,
  repeated: boolean,
): Accepted {
  verdict.outcome = outcome;
  return { id, repeated, outcome };
}

async function acceptEdit(services: Services, post: Post, judged: JudgedPost): Promise<Accepted> {
  const { verdict, channel, endedAs } = judged;
  const { submission, secret, refusal = post.outdated } = post.editing!;
  if (verdict.faults.length > 0) throw refusal ?? badAnswers(verdict.faults);
  const outcome = await storeEdit(services, post, verdict, {
    endedAs: endedAs === 'screened' ? endedAs : undefined,
    viaAgent: channel === 'agent',
  });
  return { ...accepted(verdict, { id: submission.id, outcome }, true), edit: secret };
}

/** The one path of a submission, from any channel. It resolves only when the answers are durable, and tells the verdict its outcome. */
export async function accept(services: Services, post: Post, judged: JudgedPost): Promise<Accepted> {
  if (post.editing) return acceptEdit(services, post, judged);
  const { store, log } = services;
  const { current, formId, localised, invite, barred } = post;
  const { form, locale } = localised;
  const { verdict, channel } = judged;
  const seed = isSeed(judged.seed) && shuffles(post.definition) ? judged.seed : undefined;
  const { start } = post.declared;
  // Saved answers serve one response, from whichever device sends first.
  const resumed = post.resuming && sealedId(post.resuming);
  const onceKey = invite ? inviteKey(invite) : resumed && `resumed ${resumed}`;
  const ownKey = onceKey ?? (start && !judged.keyFor && startKey(start));
  const keyFor = ownKey ? async (): Promise<string> => ownKey : judged.keyFor;
  const { answers, faults } = verdict;
  const closed = barred ?? whyShut(services, current, locale) ?? post.outdated;
  if (faults.length > 0) throw closed ?? badAnswers(faults);

  // The judge gives answers in the form's order, so equal answers have equal text in every encoding.
  const json = JSON.stringify(answers);
  const uploads = uploadsIn(form, answers);
  const content = keyFor && uploads.length > 0 ? await digestText(services, form, answers) : json;
  const digest = keyFor && hash('sha256', content, 'base64url');
  const failed = storeDown(log);
  const idempotency = digest ? { key: await keyFor(digest).catch(failed), digest } : undefined;
  const earlier = idempotency && (await triedInEarlierWorkspace(services, post, idempotency).catch(failed));
  if (earlier) return accepted(verdict, earlier, true);
  if (invite) await noteNaming(services, post).catch(failed);
  const editSecret = current.editable && newEditSecret();
  const result = await store
    .addSubmission({
      form: formId,
      version: form.version,
      channel,
      locale,
      status: judged.isSpam ? 'spam' : 'new',
      answers: json,
      notShown: recordNotShown(verdict),
      seed,
      start: post.start?.id,
      outcome: judged.endedAs,
      duration: durationOf(post),
      order: seed ? orderShown(verdict.engine.types, localised, seed, verdict) : undefined,
      idempotency,
      // A closed form still asks the store, so that a retry of what it took in time gets its id.
      isClosed: !!closed,
      uploads,
      editSecret,
      resumed,
    })
    .catch(failed);

  switch (result.kind) {
    case 'conflict':
      if (barred) throw barred;
      if (invite) throw inviteUsed();
      if (resumed) throw alreadyFinished();
      if (ownKey) throw startSpent();
      throw new Refusal(422, 'This Idempotency-Key was already used with other answers.', {
        notice: 'alreadySent',
      });
    case 'spent':
      throw startSpent();
    case 'closed':
      throw closed!;
    case 'short':
      throw refusalFor(verdict, result.shortfall);
    case 'missing-upload':
      throw new Refusal(400, 'An upload has expired; send the file again.', { notice: 'uploadFailed' });
    case 'stored':
      return { ...accepted(verdict, result, false), edit: editSecret };
    case 'repeated': {
      const edit = editSecret && (await editLinkOf(services, result).catch(failed));
      return { ...accepted(verdict, result, true), edit };
    }
  }
}
