import { LIMITS } from '../../engine/limits.ts';
import { Refusal, tooLarge } from '../../errors/refusal.ts';
import { inTime, patienceAfter, PATIENCE_MS } from './pace.ts';

/** Holds the body once `readBytes` has read it, for a retry that is judged again. */
export interface ReadRequest extends Request {
  received?: Buffer<ArrayBuffer>;
}

/** So few that the slowest link allowed brings them all in one wait. */
const SHORT_BODY_BYTES = 2000;

const FORMATS = { json: 'JSON', urlencoded: 'URL-encoded text', multipart: 'multipart data' };

export type Encoding = keyof typeof FORMATS;

export function encodingOf(request: Request): Encoding | undefined {
  const type = request.headers.get('content-type') ?? '';
  if (/^application\/([\w.-]+\+)?json\b/i.test(type)) return 'json';
  if (/^application\/x-www-form-urlencoded\b/i.test(type)) return 'urlencoded';
  return /^multipart\/form-data\b/i.test(type) ? 'multipart' : undefined;
}

export function malformed(encoding: Encoding, reason: string): Refusal {
  return new Refusal(400, `The body is not valid ${FORMATS[encoding]}: ${reason.replace(/\.$/, '')}.`);
}

/** The body as it arrives. It fails only with a `Refusal`. A reader that stops early must then `drain`. */
export async function* bodyChunks(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge(`${limit} bytes`);
  const reader = request.body?.getReader();
  if (!reader) return;
  try {
    for (let patience = PATIENCE_MS; ;) {
      const start = performance.now();
      const { value: chunk } = await inTime(reader.read(), patience);
      if (!chunk || (size += chunk.length) > limit) break;
      patience = patienceAfter(patience, performance.now() - start, chunk.length);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(400, 'The connection closed before the whole body had arrived.');
  } finally {
    // Cancelling would close the socket before the refusal is sent.
    reader.releaseLock();
  }
  if (size > limit) throw tooLarge(`${limit} bytes`);
}

/** Left unread, the rest would block the next request on this connection. The sender may hang up instead. */
export function drain(request: Request): void {
  request.body?.pipeTo(new WritableStream()).catch(() => undefined);
}

export async function readBytes(
  request: ReadRequest,
  limit: number = LIMITS.bodyBytes,
): Promise<Buffer<ArrayBuffer>> {
  const { headers } = request;
  if (Number(headers.get('content-length')) > limit) throw tooLarge(`${limit} bytes`);
  if (request.received) return request.received;
  // HTTP holds a body to its declared length, and reading it whole is much cheaper than as a stream.
  if (Number(headers.get('content-length') ?? Infinity) <= SHORT_BODY_BYTES)
    return (request.received = Buffer.from(await inTime(request.arrayBuffer())));
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of bodyChunks(request, limit)) chunks.push(chunk);
  } catch (error) {
    drain(request);
    throw error;
  }
  return (request.received = Buffer.concat(chunks));
}
