/** A Studio form that ends with one file. */
import { hash } from 'node:crypto';
import { ALLOWANCES, type Allowance } from '../../studio/allowances.ts';
import { tooLarge } from '../../errors/refusal.ts';
import type { Visit } from '../../studio/route.ts';
import { bodyChunks, drain } from '../body/bytes.ts';
import { readParts } from '../body/multipart.ts';

/** For the fields, the boundaries and the headers of the parts. */
const BESIDE_THE_FILE = ALLOWANCES.ordinary.bytes;

/** Gives nothing as soon as there is more than `most`. */
async function upTo(most: number, chunks: AsyncIterable<Uint8Array>): Promise<Buffer | undefined> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > most) return undefined;
    kept.push(chunk);
  }
  return Buffer.concat(kept);
}

async function* capped(request: Request, most: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  // With a limit of its own, it would refuse by the declared length, before the fields are read.
  for await (const chunk of bodyChunks(request, Infinity)) {
    if (size > most) throw tooLarge(`${most} bytes`);
    size += chunk.length;
    yield chunk;
  }
}

/** A file past the allowance is left unread, and the fields before it are given, so that the page can show them again. */
export async function readUpload(
  request: Request,
  allowance: Allowance,
): Promise<Pick<Visit, 'body' | 'file'>> {
  const { headers } = request;
  const most = allowance.bytes + BESIDE_THE_FILE;
  const isTooLong = Number(headers.get('content-length')) > most;
  const body = new URLSearchParams();
  let left: number = BESIDE_THE_FILE;
  try {
    for await (const { name, filename, content } of readParts(
      capped(request, most),
      headers.get('content-type')!,
    )) {
      if (filename !== undefined) {
        const bytes = isTooLong ? undefined : await upTo(allowance.bytes, content);
        // `once` tells posts apart by their fields.
        if (bytes) body.set(name, `${hash('sha256', bytes)} ${filename}`);
        return { body, file: { name: filename, bytes } };
      }
      const value = await upTo(left, content);
      if (!value || body.size >= allowance.values) throw tooLarge(`${BESIDE_THE_FILE} bytes beside the file`);
      left -= value.length;
      body.append(name, value.toString());
    }
    return { body };
  } finally {
    drain(request);
  }
}
