import { hash, randomBytes } from 'node:crypto';

export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

/** A secret is random and long, so a fast hash is enough to make a copy of the store useless. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}
