import type { DestinationKind } from '../store/deliveries/tables.ts';

/** The rest between one attempt's end and the next one's start. Slack takes one message a second. */
export const GAP_MS: Record<DestinationKind, number> = { webhook: 0, slack: 1000, mail: 0 };

const HOUR_MS = 3_600_000;
const FIRST_WAIT_MS = 4000;
const LONGEST_WAIT_MS = 6 * HOUR_MS;
const LONGEST_RETRY_AFTER_MS = 24 * HOUR_MS;
export const RETRY_PERIOD_MS = 72 * HOUR_MS;

/** Seconds or an HTTP date. Anything else asks for no wait. */
export function askedWait(retryAfter: string, now: number): number {
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now;
  return Math.min(wait || 0, LONGEST_RETRY_AFTER_MS);
}

/** When to try again after this many failures, or undefined to give up. Times are epoch milliseconds. */
export function nextAttemptAt(
  { failures, queuedAt, retryAfter = '' }: { failures: number; queuedAt: number; retryAfter?: string },
  now: number,
): number | undefined {
  // After a long stop of the server, a first failure is not the last.
  if (now - queuedAt >= RETRY_PERIOD_MS && failures > 3) return undefined;
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS);
  return now + Math.max(backoff * (0.75 + Math.random() / 2), askedWait(retryAfter, now));
}
