import { LIMITS } from '../../engine/limits.ts';
import { Refusal } from '../refusal.ts';

const FORMATS = { json: 'JSON', urlencoded: 'URL-encoded text', multipart: 'multipart data' };

export function tooLarge(what: string): Refusal {
  return new Refusal(413, `The body is over the limit of ${what}.`, { notice: 'tooLarge' });
}

export function malformed(encoding: keyof typeof FORMATS, reason: string): Refusal {
  return new Refusal(400, `The body is not valid ${FORMATS[encoding]}: ${reason.replace(/\.$/, '')}.`);
}

/** The body as it arrives. It fails only with a `Refusal`. A reader that stops early must then `drain`. */
export async function* bodyChunks(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge(`${limit} bytes`);
  try {
    // Cancelling would close the socket before the refusal is sent.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      if ((size += chunk.length) > limit) break;
      yield chunk;
    }
  } catch {
    throw new Refusal(400, 'The connection closed before the whole body had arrived.');
  }
  if (size > limit) throw tooLarge(`${limit} bytes`);
}

/** Left unread, the rest would block the next request on this connection. The sender may hang up instead. */
export function drain(request: Request): void {
  request.body?.pipeTo(new WritableStream()).catch(() => undefined);
}

export async function readBytes(request: Request, limit: number = LIMITS.bodyBytes): Promise<BufferSource> {
  const { headers } = request;
  if (Number(headers.get('content-length')) > limit) throw tooLarge(`${limit} bytes`);
  // HTTP holds a body to its declared length, and reading it whole is much cheaper than as a stream.
  if (headers.has('content-length')) return request.arrayBuffer();
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of bodyChunks(request, limit)) chunks.push(chunk);
  } catch (error) {
    drain(request);
    throw error;
  }
  return Buffer.concat(chunks);
}
