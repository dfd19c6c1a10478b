import { createHmac, timingSafeEqual } from 'node:crypto';
import { sharedSecret } from '../../store/accounts/installation.ts';
import type { Db } from '../../store/db.ts';
import { plainAddress } from '../address.ts';

/** In hex digits, because mail programs cut a link short at a final `-` or `_`. */
export const DIGEST_LENGTH = 32;

export type Signer = (use: 'mailbox' | 'unsubscribe' | 'dev', text: string) => string;

const secrets = new WeakMap<Db, string>();

/** The same on every instance of a store. */
export async function signerOf(db: Db): Promise<Signer> {
  const secret = secrets.get(db) ?? (await sharedSecret(db));
  secrets.set(db, secret);
  return (use, text) =>
    createHmac('sha256', secret).update(`mail ${use} ${text}`).digest('hex').slice(0, DIGEST_LENGTH);
}

/** All that the limits and the list of the unsubscribed keep of an address. */
export function mailboxOf(sign: Signer, address: string): string {
  return sign('mailbox', plainAddress(address));
}

export function isSame(given: string, expected: string): boolean {
  const [one, other] = [Buffer.from(given), Buffer.from(expected)];
  return one.length === other.length && timingSafeEqual(one, other);
}
