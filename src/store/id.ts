import { randomUUID } from 'node:crypto';

/** The rows of a batch share their time. */
let latest = { epochMs: NaN, prefix: '' };

/**
 * A version 7 UUID: the time keeps an index compact, and 74 random bits keep the id unguessable.
 * Node has `randomUUIDv7` only from 24.16.
 */
export function createId(epochMs: number): string {
  if (epochMs !== latest.epochMs) {
    const time = epochMs.toString(16).padStart(12, '0');
    latest = { epochMs, prefix: `${time.slice(0, 8)}-${time.slice(8)}-7` };
  }
  return latest.prefix + randomUUID().slice(15);
}
