import { encodingOf } from '../http/body/answers.ts';
import { readBytes } from '../http/body/bytes.ts';
import { Refusal } from '../errors/refusal.ts';

const KIB = 1024;
const MIB = 1024 * KIB;

/** What a route takes in a post. */
export interface Allowance {
  format: 'fields' | 'json';
  bytes: number;
  /** Each costs memory however short it is. */
  values: number;
  /** Tells whoever sent more what would fit. */
  advice: string;
}

/** Stated in docs/limits.md. A browser sends up to nine bytes for a character. */
export const ALLOWANCES = {
  ordinary: {
    format: 'fields',
    bytes: 16 * KIB,
    values: 200,
    advice: 'Go back, and shorten what you typed.',
  },
  note: {
    format: 'fields',
    bytes: 256 * KIB,
    values: 200,
    advice: 'Go back, and shorten the note to 10,000 characters.',
  },
  invitations: {
    format: 'fields',
    bytes: 4 * MIB,
    values: 200,
    advice: 'Go back, and invite fewer people at a time.',
  },
  definition: {
    format: 'fields',
    bytes: 8 * MIB,
    values: 200,
    advice: 'A definition can have 2 MiB at most. Go back, and shorten it.',
  },
  toolCall: { format: 'json', bytes: 64 * KIB, values: 1000, advice: 'Shorten the arguments.' },
  toolWrite: {
    format: 'json',
    bytes: 4 * MIB,
    values: 100_000,
    advice: 'Shorten the arguments, or make so large a form in its file.',
  },
} satisfies Record<string, Allowance>;

/** As much as Node takes in a request's head. */
const QUERY_BYTES = 16 * KIB;

const [QUOTE, BACKSLASH, AMPERSAND] = Buffer.from('"\\&');
const OPENS_A_VALUE = new Set(Buffer.from(',[{'));
const ESCAPED_IN_HTML = new Set(Buffer.from('"\'<>`\0'));

interface Size {
  bytes: number;
  values: number;
}

/**
 * A mark that HTML escapes counts as the three bytes in which a browser sends it. So a page that
 * shows the text again is at most twice the route's limit.
 */
function sizeOfFields(body: Uint8Array): Size {
  const size = { bytes: body.length, values: 1 };
  for (const byte of body) {
    if (byte === AMPERSAND) size.values++;
    else if (ESCAPED_IN_HTML.has(byte)) size.bytes += 2;
  }
  return size;
}

function sizeOfJson(body: Uint8Array): Size {
  let values = 1;
  let isInText = false;
  for (let index = 0; index < body.length; index++) {
    const byte = body[index]!;
    if (byte === QUOTE) isInText = !isInText;
    else if (byte === BACKSLASH) index++;
    else if (!isInText && OPENS_A_VALUE.has(byte)) values++;
  }
  return { bytes: body.length, values };
}

function tooMuch({ bytes, values, advice }: Allowance, what: keyof Size): Refusal {
  const size = bytes < MIB ? `${bytes / KIB} KiB` : `${bytes / MIB} MiB`;
  const limit = what === 'bytes' ? size : `${values.toLocaleString('en')} values`;
  return new Refusal(413, `Nothing was done, because this is over the limit of ${limit}. ${advice}`);
}

/** A post's content, which is parsed only once it is known to be within the allowance. */
export async function readPost(
  request: Request,
  allowance: Allowance,
): Promise<{ body?: URLSearchParams; json?: unknown }> {
  const bytes = await readBytes(request, allowance.bytes).catch((error: unknown) => {
    throw error instanceof Refusal && error.status === 413 ? tooMuch(allowance, 'bytes') : error;
  });
  const isJson = encodingOf(request) === 'json';
  if (isJson !== (allowance.format === 'json')) return {};
  const size = isJson ? sizeOfJson(bytes) : sizeOfFields(bytes);
  for (const what of ['bytes', 'values'] as const)
    if (size[what] > allowance[what]) throw tooMuch(allowance, what);
  const text = new TextDecoder().decode(bytes);
  if (!isJson) return { body: new URLSearchParams(text) };
  try {
    return { json: JSON.parse(text) };
  } catch {
    throw new Refusal(400, 'The body is not valid JSON.');
  }
}

/** It has no prototype, so a name finds only what was sent. It is measured as a browser would encode it. */
export function readQuery(request: Request): Record<string, string> {
  const { search, searchParams } = new URL(request.url);
  if (search.length > QUERY_BYTES)
    throw new Refusal(414, `The address is over the limit of ${QUERY_BYTES / KIB} KiB.`);
  return Object.assign(Object.create(null) as object, Object.fromEntries(searchParams));
}
