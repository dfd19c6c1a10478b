import { hash } from 'node:crypto';
import type { Fault } from '../../engine/faults.ts';
import type { Input } from '../../engine/input.ts';
import { judge } from '../../engine/judge.ts';
import type { Answers, Channel } from '../../engine/submission.ts';
import { unknownKeys } from '../../engine/unknown-keys.ts';
import type { FullEdition } from '../../i18n/localise.ts';
import { SERVER_ENGINE } from '../engine.ts';
import { Refusal } from '../refusal.ts';
import { storeDown, type Services } from '../services.ts';

export interface Offer {
  edition: FullEdition;
  input: Input;
  channel: Channel;
  /** Makes the idempotency key, given a digest of the answers. */
  keyFor?: (digest: string) => string;
}

export interface Receipt {
  id: string;
  repeated: boolean;
  answers: Answers;
}

function badAnswers(faults: Fault[]): Refusal {
  const fields = faults.slice(0, 5).map((fault) => fault.field);
  const more = faults.length > fields.length ? ` and ${faults.length - fields.length} more` : '';
  return new Refusal(400, `Some answers are missing or wrong: ${fields.join(', ')}${more}.`, { faults });
}

/** The one path of a submission, from any channel. It resolves only when the answers are durable. */
export async function accept({ store, log }: Services, offer: Offer): Promise<Receipt> {
  const { edition, input, channel, keyFor } = offer;
  const { form, locale } = edition;
  const { answers, faults } = judge(SERVER_ENGINE, edition, input);
  faults.push(...unknownKeys(SERVER_ENGINE.types, form, input));
  if (faults.length > 0) throw badAnswers(faults);

  // The judge gives answers in the form's order, so equal answers have equal text in every encoding.
  const digest = keyFor && hash('sha256', JSON.stringify(answers), 'base64url');
  const idempotency = digest ? { key: keyFor(digest), digest } : undefined;
  const result = await store
    .addSubmission({
      form: form.handle,
      version: form.version,
      channel,
      locale,
      status: 'new',
      answers,
      idempotency,
    })
    .catch((error: unknown) => {
      throw storeDown(log, error);
    });
  if (result.outcome === 'conflict') {
    throw new Refusal(422, 'This Idempotency-Key was already used with other answers.', {
      notice: 'alreadySent',
    });
  }
  return { id: result.id, repeated: result.outcome === 'repeated', answers };
}
