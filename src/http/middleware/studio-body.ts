/** The Studio's limits on a body and a query. Hono's `bodyLimit` would wait for a slow body without end. */
import { Refusal } from '../../errors/refusal.ts';
import { ALLOWANCES, KIB, MIB, type Allowance } from '../../studio/allowances.ts';
import { encodingOf, readBytes } from '../body/bytes.ts';
import type { Middleware } from '../context.ts';
import { readUpload } from './studio-upload.ts';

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

export function sizeOfJson(body: Uint8Array): Size {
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
  if (allowance.format === 'file')
    return encodingOf(request) === 'multipart'
      ? readUpload(request, allowance)
      : readPost(request, ALLOWANCES.ordinary);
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

export function readWithin(allowance: Allowance): Middleware {
  return async (context, next) => {
    context.set('admitted', { ...context.get('admitted'), ...(await readPost(context.req.raw, allowance)) });
    await next();
  };
}

/** It has no prototype, so a name finds only what was sent. It is measured as a browser would encode it. */
export function readQuery(request: Request): Record<string, string> {
  const { search, searchParams } = new URL(request.url);
  if (search.length > QUERY_BYTES)
    throw new Refusal(414, `The address is over the limit of ${QUERY_BYTES / KIB} KiB.`);
  return Object.assign(Object.create(null) as object, Object.fromEntries(searchParams));
}
