import { Refusal } from '../../errors/refusal.ts';

/** The longest wait for the next part of a body. */
export const PATIENCE_MS = 10_000;
const LEAST_BYTES_PER_SECOND = 200;

/** Waiting uses patience up and bytes earn it back, so a slow link passes and a trickle does not. */
export function patienceAfter(patience: number, waitedMs: number, bytes: number): number {
  return Math.min(PATIENCE_MS, patience - waitedMs + (bytes * 1000) / LEAST_BYTES_PER_SECOND);
}

function tooSlow(): Refusal {
  return new Refusal(
    408,
    `The body stopped for ${PATIENCE_MS / 1000} seconds, or came at under ${LEAST_BYTES_PER_SECOND} bytes a second.`,
    { notice: 'notSent', headers: { Connection: 'close' } },
  );
}

export function inTime<T>(arrival: Promise<T>, patience = PATIENCE_MS): Promise<T> {
  return new Promise((resolve, reject) => {
    // The socket keeps the process alive, and Node sets and clears such a timer more cheaply.
    const timer = setTimeout(() => reject(tooSlow()), patience).unref();
    void arrival.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
