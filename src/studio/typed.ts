/**
 * Keeps what was typed into a post whose session had ended. The sign-in page carries it, so a stranger writes nothing
 * to the store. After the sign-in, the page that it was typed on gets it as its `body`, and nothing is sent again.
 */
import { claimSealed, readSealed } from '../store/sealed-values.ts';
import { newSecret } from '../store/secrets.ts';
import { ALLOWANCES, KIB } from './allowances.ts';
import type { Visit } from './route.ts';

export const TYPED = 'typed';

/** The fields that their pages fill in from `body`. A list, so that no password or secret is ever among them. */
const FIELDS = new Set(['note', 'status', 'label', 'labels', 'pasted', 'subject', 'message']);
const KEPT_SECONDS = 10 * 60;
/** The rest of a sign-in's post needs room too. */
const LONGEST = ALLOWANCES.ordinary.bytes - 2 * KIB;

function typedIn(body: URLSearchParams): [string, string][] {
  return [...body].filter(([name, value]) => FIELDS.has(name) && value.trim());
}

/** Empty if nothing was typed, and undefined if it is too long to carry. */
export function packTyped(body: URLSearchParams): string | undefined {
  const pairs = typedIn(body);
  const packed = pairs.length > 0 ? Buffer.from(pairs.flat().join('\0')).toString('base64url') : '';
  return packed.length <= LONGEST ? packed : undefined;
}

function unpack(packed: string): URLSearchParams {
  const parts = Buffer.from(packed, 'base64url').toString().split('\0');
  const pairs = parts.flatMap((name, at) => (at % 2 ? [] : [[name, parts[at + 1] ?? '']]));
  return new URLSearchParams(typedIn(new URLSearchParams(pairs)));
}

/** Once the sign-in has worked. Gives the address, with the key to what the sign-in carried. */
export async function withTyped({ services, body }: Visit, address: string): Promise<string> {
  const packed = body.get(TYPED);
  if (!packed) return address;
  const [url, key] = [new URL(address, 'http://studio.invalid'), newSecret()];
  await claimSealed(services.store.db, `${key} ${url.pathname}`, KEPT_SECONDS, packed);
  url.searchParams.set(TYPED, key);
  return url.pathname + url.search;
}

export async function restoreTyped({ services, request, query, body }: Visit): Promise<URLSearchParams> {
  if (request.method !== 'GET' || !query[TYPED]) return body;
  const kept = await readSealed(services.store.db, `${query[TYPED]} ${new URL(request.url).pathname}`);
  return kept?.value ? unpack(kept.value as string) : body;
}
