/** The builder's posts. */
import type { Action } from './protocol.ts';

/** Long enough for a whole large form on a slow line. */
const TIMEOUT_MS = 45_000;
/** A browser lets a post outlive its page only if all such posts come to less than 64 KiB. */
const LONGEST_KEPT_ALIVE = 10_000;

/** Rejects with a `Failure`. */
export type Post = <Reply>(action: Action, body: object) => Promise<Reply>;

export class Failure extends Error {
  /** 0 where no reply came. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }

  /** The same request may well work later. */
  get isPassing(): boolean {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** `always` goes into every post. */
export function lineTo(urls: Record<Action, string>, always: object): Post {
  return async <Reply>(action: Action, fields: object) => {
    const body = JSON.stringify({ ...always, ...fields });
    const response = await fetch(urls[action], {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body,
      keepalive: action === 'sync' && body.length < LONGEST_KEPT_ALIVE,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => undefined);
    // A proxy's page, or a reply that was cut short, is no JSON.
    const reply = (await response?.json().catch(() => undefined)) as { error?: string } | undefined;
    if (response?.ok && reply) return reply as Reply;
    if (!response || response.ok) throw new Failure(0, 'The server cannot be reached.');
    throw new Failure(response.status, reply?.error ?? `The server answered ${response.status}.`);
  };
}
