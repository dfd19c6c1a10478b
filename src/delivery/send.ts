import { createHmac } from 'node:crypto';
import { publicSubmission, type StoredSubmission } from '../engine/submission.ts';
import { handleIn } from '../store/forms.ts';
import { PrivateAddressError } from './public-addresses.ts';
import type { SendResult } from './leases.ts';
import { noticeFor } from './notice.ts';
import { postJson } from './post.ts';
import { slackMessage } from './slack.ts';
import type { Delivery, Destination } from '../store/deliveries/tables.ts';
import type { DeliveryServices } from './services.ts';

const TIMEOUT_MS = 15_000;

/** Signed as the Standard Webhooks specification says. */
function signedEvent(
  { secret }: Destination,
  { id, form, queued_at }: Delivery,
  submission?: StoredSubmission,
): { body: string; headers: Record<string, string> } {
  const body = JSON.stringify(
    submission
      ? { type: 'submission.created', timestamp: submission.submittedAt, data: publicSubmission(submission) }
      : { type: 'webhook.test', timestamp: queued_at, data: { form: handleIn(form) } },
  );
  const seconds = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret!.replace(/^whsec_/, ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${seconds}.${body}`).digest('base64');
  const headers = { 'webhook-id': id, 'webhook-timestamp': seconds, 'webhook-signature': `v1,${signature}` };
  return { body, headers };
}

/** An error's message may quote the address or the receiver, so only its code is kept. */
export function summaryOf(error: unknown): string {
  if (error instanceof PrivateAddressError) return error.message;
  const { code, name, responseCode } = error as NodeJS.ErrnoException & { responseCode?: number };
  return responseCode ? `SMTP ${responseCode}` : `Not sent (${code ?? name})`;
}

/** Makes one attempt. It rejects only when the store does, which is no fault of the receiver's. */
export async function send(
  services: DeliveryServices,
  destination: Destination,
  delivery: Delivery,
  interruption: AbortSignal,
): Promise<SendResult> {
  const { store, settings } = services;
  const { kind, target } = destination;
  const submission = delivery.submission_id ? await store.getSubmission(delivery.submission_id) : undefined;
  if (delivery.submission_id && !submission)
    return { result: 'failed', summary: 'The submission is deleted' };
  const notice = kind === 'webhook' ? undefined : await noticeFor(services, delivery.form, submission);
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const signal = AbortSignal.any([interruption, timeout]);
  try {
    if (kind === 'mail') {
      const { bodyOf, sendMail } = await import('./mail.ts');
      const mail = { to: target, id: delivery.id, subject: notice!.title, text: bodyOf(notice!), signal };
      return await sendMail(settings.mail, mail);
    }
    const content = notice
      ? { body: JSON.stringify(slackMessage(notice)) }
      : signedEvent(destination, delivery, submission);
    return await postJson(target, { ...content, signal, allowPrivate: settings.allowPrivateWebhooks });
  } catch (error) {
    if (interruption.aborted) return { result: 'interrupted', summary: 'The server stopped' };
    const summary = timeout.aborted ? `No answer in ${TIMEOUT_MS / 1000} seconds` : summaryOf(error);
    return { result: 'failed', summary };
  }
}
