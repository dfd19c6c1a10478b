import { randomUUID } from 'node:crypto';

/**
 * A version 7 UUID: the time keeps an index compact, and 74 random bits keep the id unguessable.
 * Node has `randomUUIDv7` only from 24.16.
 */
export function createId(epochMs: number): string {
  const time = epochMs.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
