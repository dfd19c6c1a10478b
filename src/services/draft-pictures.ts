/**
 * A draft's pictures are not public, and the preview's sandbox sends no cookie. So the preview gets each at an address
 * with a pass, which opens that one picture for a day or two.
 */
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Definition } from '../engine/form.ts';
import { PICTURES_PATH } from '../engine/referred.ts';
import { sharedSecret } from '../store/accounts/installation.ts';
import type { Db } from '../store/db.ts';

export const PASS_PARAMETER = 'pass';

const DAY_MS = 24 * 60 * 60 * 1000;

const secrets = new WeakMap<Db, string>();

async function secretOf(db: Db): Promise<string> {
  if (!secrets.has(db)) secrets.set(db, await sharedSecret(db));
  return secrets.get(db)!;
}

/** It stays the same all day, so the browser keeps the picture from one keystroke to the next. */
function passFor(secret: string, digest: string, daysAgo: number): string {
  const day = Math.floor(Date.now() / DAY_MS) - daysAgo;
  return createHmac('sha256', secret).update(`draft-picture ${digest} ${day}`).digest('hex').slice(0, 32);
}

export async function isPassFor(db: Db, digest: string, pass: string): Promise<boolean> {
  if (!/^[\da-f]{32}$/.test(pass)) return false;
  const secret = await secretOf(db);
  return [0, 1].some((daysAgo) =>
    timingSafeEqual(Buffer.from(pass), Buffer.from(passFor(secret, digest, daysAgo))),
  );
}

/** A copy for showing only. An address that the author typed gets no pass, whatever it looks like. */
export async function withPicturePasses(db: Db, definition: Definition): Promise<Definition> {
  if (!definition.files) return definition;
  const own = new Set(Object.values(definition.files));
  const secret = await secretOf(db);
  return JSON.parse(JSON.stringify(definition), (key, value: unknown) => {
    if (key !== 'src' || typeof value !== 'string' || !value.startsWith(PICTURES_PATH)) return value;
    const [digest = ''] = value.slice(PICTURES_PATH.length).split('.');
    return own.has(digest) ? `${value}?${PASS_PARAMETER}=${passFor(secret, digest, 0)}` : value;
  }) as Definition;
}
