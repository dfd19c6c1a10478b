import { pipeline } from 'node:stream/promises';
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

async function* limited(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  // Cancelling would close the socket before the refusal is sent.
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    if ((size += chunk.length) > limit) throw tooLarge(`${limit} bytes`);
    yield chunk;
  }
}

async function readText(request: Request): Promise<string> {
  // HTTP holds a body to its declared length, and reading it whole is much cheaper than as a stream.
  const bytes = request.headers.has('content-length')
    ? await request.arrayBuffer()
    : Buffer.concat(await Array.fromAsync(limited(request, LIMITS.bodyBytes)));
  return utf8.decode(bytes);
}

async function readJson(request: Request): Promise<Input> {
  const body: unknown = JSON.parse(await readText(request));
  if (!isRecord(body)) throw new Refusal(400, 'The body must be one JSON object of answers, by field key.');
  return body;
}

async function readUrlEncoded(request: Request): Promise<Entry[]> {
  const text = await readText(request);
  if (/^\s*{/.test(text)) {
    throw new Refusal(400, 'The body looks like JSON; send it with “Content-Type: application/json”.');
  }
  return [...new URLSearchParams(text)];
}

async function readMultipart(request: Request): Promise<Entry[]> {
  const { Busboy } = await import('@fastify/busboy');
  const entries: Entry[] = [];
  const parser = new Busboy({
    headers: { 'content-type': request.headers.get('content-type')! },
    limits: { fieldSize: LIMITS.bodyBytes },
  });
  parser.on('field', (name, value) => entries.push([name, value]));
  parser.on('file', (name, stream, filename) => {
    if (filename) entries.push([name, { filename }]);
    stream.on('error', (error) => parser.destroy(error)).resume();
  });
  await pipeline(limited(request, LIMITS.bodyBytes), parser);
  return entries;
}

/** Every encoding gives the same shape, and the rest of the intake does not know which it was. */
export async function readBody(request: Request, encoding: Encoding | undefined): Promise<Input> {
  if (!encoding) {
    throw new Refusal(
      400,
      'The Content-Type must be application/json, application/x-www-form-urlencoded or multipart/form-data.',
    );
  }
  if (Number(request.headers.get('content-length')) > LIMITS.bodyBytes)
    throw tooLarge(`${LIMITS.bodyBytes} bytes`);
  try {
    if (encoding === 'json') return await readJson(request);
    const entries = await (encoding === 'multipart' ? readMultipart(request) : readUrlEncoded(request));
    if (entries.length > LIMITS.bodyEntries) throw tooLarge(`${LIMITS.bodyEntries} values`);
    return gather(entries);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const format = { json: 'JSON', urlencoded: 'URL-encoded text', multipart: 'multipart data' }[encoding];
    throw new Refusal(
      400,
      `The body is not valid ${format}: ${(error as Error).message.replace(/\.$/, '')}.`,
    );
  }
}
