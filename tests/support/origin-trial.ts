import { generateKeyPairSync, sign } from 'node:crypto';

const { publicKey, privateKey } = generateKeyPairSync('ed25519');
const VERSION = Buffer.of(3);
const DAY_MS = 24 * 60 * 60 * 1000;

/** The key that signs this test file's tokens, as `--origin-trial-public-key` takes it. */
export const originTrialPublicKey = Buffer.from(publicKey.export({ format: 'jwk' }).x!, 'base64url').toString(
  'base64',
);

interface Claims {
  origin: string;
  /** A date, or seconds since 1970. By default a year from now. */
  expiry?: Date | number;
  feature?: string;
  isSubdomain?: boolean;
}

/** A token that a browser from `launchBrowser({ webmcp: 'trial' })` accepts. */
export function signOriginTrialToken({ expiry = new Date(Date.now() + 365 * DAY_MS), ...claims }: Claims) {
  const seconds = expiry instanceof Date ? Math.floor(expiry.getTime() / 1000) : expiry;
  const payload = Buffer.from(JSON.stringify({ feature: 'WebMCP', ...claims, expiry: seconds }));
  const length = Buffer.alloc(4);
  length.writeUInt32BE(payload.length);
  const signature = sign(null, Buffer.concat([VERSION, length, payload]), privateKey);
  return Buffer.concat([VERSION, signature, length, payload]).toString('base64');
}
