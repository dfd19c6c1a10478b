import type { Messages } from '../engine/localised-form.ts';
import { fillCounted, type SlotValues } from '../engine/plurals.ts';
import type { Fault } from '../engine/faults.ts';
import type { MessageName } from '../i18n/en.ts';
import type { Log } from './log.ts';

interface RefusalDetails {
  faults?: Fault[];
  /** The message that tells a visitor the same in their language. */
  notice?: MessageName;
  /** For the slots of that message. */
  values?: SlotValues;
  /** The visitor's, where a value is a count. */
  locale?: string;
  headers?: Record<string, string>;
}

/** A request that is turned down. Its message is one sentence for a programmer. */
export class Refusal extends Error {
  readonly status: number;
  readonly details: RefusalDetails;

  constructor(status: number, message: string, details: RefusalDetails = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export function noticeOf(
  { details: { notice, values = {}, locale = 'en' } }: Refusal,
  messages: Messages,
): string | undefined {
  return notice && fillCounted(messages[notice]!, values, locale);
}

/** For the `catch` of a call to the store. The cause goes to the log. The caller learns only that trying again is right. */
export function storeDown(log: Log): (error: unknown) => never {
  return (error) => {
    log.error({ err: error }, 'The store did not answer');
    throw new Refusal(503, 'The store is not answering; send the same request again shortly.', {
      notice: 'notSent',
      headers: { 'Retry-After': '5' },
    });
  };
}

export function tooLarge(limit: string): Refusal {
  return new Refusal(413, `The body is over the limit of ${limit}.`, { notice: 'tooLarge' });
}
