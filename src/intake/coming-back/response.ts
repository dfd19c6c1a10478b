/** A stored response, as the holder of its edit link may see and end it. */
import { hash } from 'node:crypto';
import { isStanding, type Answers, type Outcome } from '../../engine/submission.ts';
import { Refusal, storeDown } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import { findByEditSecret } from '../../store/coming-back/edit-links.ts';
import { cancelSubmission } from '../../store/places/change.ts';
import { NOBODY } from '../../store/places/record.ts';
import { decodeSubmission } from '../../store/submissions/rows.ts';
import { whyShut } from '../availability.ts';
import type { OpenedResponse } from '../post.ts';

export function noResponse(): Refusal {
  const message = 'No response has this secret: it is incomplete, or the response was deleted.';
  return new Refusal(404, message, { notice: 'editUnknown' });
}

export function formGone(): Refusal {
  return new Refusal(410, 'The form that this link belongs to is no longer served.', { notice: 'gone' });
}

/** Reads only. A form that another workspace has taken over without a move is as good as gone. */
export async function openResponse(services: Services, secret: string): Promise<OpenedResponse> {
  const { store, catalogue, log } = services;
  const row = await findByEditSecret(store.db, secret).catch(storeDown(log));
  if (!row) throw noResponse();
  const submission = decodeSubmission(row);
  const live = catalogue.find(submission.form);
  if (!live || store.formIdOf(live) !== row.form) throw formGone();
  return { secret, submission, live, formId: row.form };
}

/** Names a set of answers, so that an edit can say which it began from. */
export function revisionOf(answers: Answers): string {
  return hash('sha256', JSON.stringify(answers)).slice(0, 16);
}

export function hasEnded(outcome: Outcome): Refusal {
  return new Refusal(409, `The response’s outcome is ${outcome}, so it can no longer be changed.`, {
    notice: outcome === 'cancelled' ? 'thanksCancelled' : 'editEnded',
  });
}

export function whyNoCancel({ live, submission }: OpenedResponse): Refusal | undefined {
  if (!isStanding(submission.outcome)) return hasEnded(submission.outcome);
  return live.editable
    ? undefined
    : new Refusal(403, 'The form is no longer editable.', { notice: 'editEnded' });
}

/** A full form is no reason: the response may hold one of its places. */
export function whyNoChange(services: Services, opened: OpenedResponse): Refusal | undefined {
  const shut = whyShut(services, opened.live, opened.submission.locale);
  return whyNoCancel(opened) ?? (shut && new Refusal(403, shut.message, { notice: 'editClosed' }));
}

/** A repeat changes nothing, and is no error. */
export async function cancelResponse(
  { store, log }: Services,
  opened: OpenedResponse,
  viaAgent: boolean,
): Promise<void> {
  const { formId, submission } = opened;
  if (submission.outcome === 'cancelled') return;
  const refusal = whyNoCancel(opened);
  if (refusal) throw refusal;
  const result = await cancelSubmission(store.db, formId, submission.id, { ...NOBODY, viaAgent }).catch(
    storeDown(log),
  );
  if (result.kind === 'missing') throw noResponse();
  if (result.kind === 'ended') throw hasEnded(result.outcome);
}
