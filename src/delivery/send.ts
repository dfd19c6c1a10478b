import { createHmac } from 'node:crypto';
import { publicSubmission, type StoredSubmission } from '../engine/submission.ts';
import { isToPerson } from '../store/deliveries/mail.ts';
import { handleIn } from '../store/forms.ts';
import { attempt } from './attempt.ts';
import type { SendResult } from './leases.ts';
import { noticeFor } from './notice.ts';
import { postJson } from './post.ts';
import { revisionOf } from './revision.ts';
import { slackMessage } from './slack.ts';
import type { Delivery, Destination } from '../store/deliveries/tables.ts';
import type { DeliveryServices } from './services.ts';

/** `sequence` rises with each change, so a receiver can tell an earlier event that is sent again. */
function eventOf({ form, event, revision, queued_at }: Delivery, submission?: StoredSubmission): object {
  if (!submission) return { type: 'webhook.test', timestamp: queued_at, data: { form: handleIn(form) } };
  const rest = { sequence: revision, data: publicSubmission(submission) };
  if (!event) return { type: 'submission.created', timestamp: submission.submittedAt, ...rest };
  const type = event === 'cancelled' ? 'submission.cancelled' : 'submission.updated';
  return { type, timestamp: submission.updatedAt, change: event, ...rest };
}

/** Signed as the Standard Webhooks specification says. */
function signedEvent(
  { secret }: Destination,
  delivery: Delivery,
  submission?: StoredSubmission,
): { body: string; headers: Record<string, string> } {
  const { id } = delivery;
  const body = JSON.stringify(eventOf(delivery, submission));
  const seconds = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret!.replace(/^whsec_/, ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${seconds}.${body}`).digest('base64');
  const headers = { 'webhook-id': id, 'webhook-timestamp': seconds, 'webhook-signature': `v1,${signature}` };
  return { body, headers };
}

/** Makes one attempt. It rejects only when the store does, which is no fault of the receiver's. */
export async function send(
  services: DeliveryServices,
  destination: Destination,
  delivery: Delivery,
  interruption: AbortSignal,
): Promise<SendResult> {
  if (isToPerson(delivery))
    return (await import('./letters/send-letter.ts')).sendLetter(services, delivery, interruption);
  const { store, settings } = services;
  const { kind, target } = destination;
  const { id, submission_id } = delivery;
  const revision = submission_id ? await revisionOf(store, submission_id, delivery.revision) : undefined;
  if (submission_id && !revision) return { result: 'failed', summary: 'The submission is deleted' };
  const notice =
    kind === 'webhook' ? undefined : await noticeFor(services, delivery, revision, destination.condition);
  return attempt(interruption, async (signal) => {
    if (kind === 'mail') {
      const { bodyOf, sendMail } = await import('./mail.ts');
      const { title: subject, replyTo } = notice!;
      return sendMail(settings.mail, { to: target, id, subject, text: bodyOf(notice!), replyTo, signal });
    }
    const content = notice
      ? { body: JSON.stringify(slackMessage(notice)) }
      : signedEvent(destination, delivery, revision?.submission);
    return postJson(target, { ...content, signal, allowPrivate: settings.allowPrivateWebhooks });
  });
}
