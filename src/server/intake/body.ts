import { gather, isRecord, type Entry, type Input } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Refusal } from '../refusal.ts';

export type Encoding = 'json' | 'urlencoded' | 'multipart';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function encodingOf(request: Request): Encoding | undefined {
  const type = request.headers.get('content-type') ?? '';
  if (/^application\/([\w.-]+\+)?json\b/i.test(type)) return 'json';
  if (/^application\/x-www-form-urlencoded\b/i.test(type)) return 'urlencoded';
  return /^multipart\/form-data\b/i.test(type) ? 'multipart' : undefined;
}

function tooLarge(what: string): Refusal {
  return new Refusal(413, `The body is over the limit of ${what}.`, { notice: 'tooLarge' });
}

async function readBytes(request: Request): Promise<BufferSource> {
  const { headers } = request;
  const limit = LIMITS.bodyBytes;
  if (Number(headers.get('content-length')) > limit) throw tooLarge(`${limit} bytes`);
  // HTTP holds a body to its declared length, and reading it whole is much cheaper than as a stream.
  if (headers.has('content-length')) return request.arrayBuffer();
  const body = request.body ?? new Blob().stream();
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would close the socket before the refusal is sent.
  for await (const chunk of body.values({ preventCancel: true })) {
    if ((size += chunk.length) > limit) break;
    chunks.push(chunk);
  }
  if (size <= limit) return Buffer.concat(chunks);
  // Left unread, the rest would block the next request on this connection. The sender may hang up instead.
  body.pipeTo(new WritableStream()).catch(() => undefined);
  throw tooLarge(`${limit} bytes`);
}

async function readJson(request: Request): Promise<Input> {
  const body: unknown = JSON.parse(utf8.decode(await readBytes(request)));
  if (!isRecord(body)) throw new Refusal(400, 'The body must be one JSON object of answers, by field key.');
  return body;
}

async function readUrlEncoded(request: Request): Promise<Entry[]> {
  const text = utf8.decode(await readBytes(request));
  if (/^\s*{/.test(text)) {
    throw new Refusal(400, 'The body looks like JSON; send it with “Content-Type: application/json”.');
  }
  return [...new URLSearchParams(text)];
}

/** The platform's parser refuses a malformed part, where streaming parsers skip it and so lose an answer. */
async function readMultipart(request: Request): Promise<Entry[]> {
  const headers = { 'Content-Type': request.headers.get('content-type')! };
  const parts = await new Response(await readBytes(request), { headers }).formData();
  // A file control that was left empty sends a file with no name and no bytes.
  return Array.from(parts, ([name, value]) =>
    typeof value === 'string'
      ? [name, value]
      : [name, value.name || value.size ? { filename: value.name } : ''],
  );
}

/** Every encoding gives the same shape, and the rest of the intake does not know which it was. */
export async function readBody(request: Request, encoding: Encoding | undefined): Promise<Input> {
  if (!encoding) {
    throw new Refusal(
      400,
      'The Content-Type must be application/json, application/x-www-form-urlencoded or multipart/form-data.',
    );
  }
  try {
    if (encoding === 'json') return await readJson(request);
    const entries = await (encoding === 'multipart' ? readMultipart(request) : readUrlEncoded(request));
    if (entries.length > LIMITS.bodyEntries) throw tooLarge(`${LIMITS.bodyEntries} values`);
    return gather(entries);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const format = { json: 'JSON', urlencoded: 'URL-encoded text', multipart: 'multipart data' }[encoding];
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new Refusal(400, `The body is not valid ${format}: ${message.replace(/\.$/, '')}.`);
  }
}
