import type { SendResult } from './leases.ts';
import { PrivateAddressError } from './public-addresses.ts';

const TIMEOUT_MS = 15_000;

/** An error's message may quote the address or the receiver, so only its code is kept. */
export function summaryOf(error: unknown): string {
  if (error instanceof PrivateAddressError) return error.message;
  const { code, name, responseCode } = error as NodeJS.ErrnoException & { responseCode?: number };
  return responseCode ? `SMTP ${responseCode}` : `Not sent (${code ?? name})`;
}

/** Gives a receiver its time, and makes a result of whatever goes wrong. */
export async function attempt(
  interruption: AbortSignal,
  transmit: (signal: AbortSignal) => Promise<SendResult>,
  isFinal?: (error: unknown) => boolean,
): Promise<SendResult> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    return await transmit(AbortSignal.any([interruption, timeout]));
  } catch (error) {
    if (interruption.aborted) return { result: 'interrupted', summary: 'The server stopped' };
    if (timeout.aborted) return { result: 'failed', summary: `No answer in ${TIMEOUT_MS / 1000} seconds` };
    return { result: isFinal?.(error) ? 'refused' : 'failed', summary: summaryOf(error) };
  }
}
