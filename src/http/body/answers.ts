import type { Fault } from '../../engine/faults.ts';
import { gather, isRecord, type NamedValue, type Input } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Refusal, tooLarge } from '../../errors/refusal.ts';
import type { SentAnswers } from '../../intake/accept.ts';
import { strayFile, takesFiles } from '../../intake/uploads/file-fields.ts';
import { resolveReferences } from '../../intake/uploads/references.ts';
import { malformed, readBytes, type Encoding } from './bytes.ts';
import type { AppServices, HttpPost } from '../context.ts';

export interface Body extends SentAnswers {
  /** Why the files could not be kept. The rest was read, so that a page can show it again. */
  refusal?: Refusal;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || !value) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(levels - 1, item));
}

async function readJson(request: Request): Promise<Input> {
  const body: unknown = JSON.parse(utf8.decode(await readBytes(request)));
  if (!isRecord(body)) throw new Refusal(400, 'The body must be one JSON object of answers, by field key.');
  for (const key in body) {
    if (!isDeeperThan(LIMITS.bodyDepth - 1, body[key])) continue;
    const name = key.slice(0, LIMITS.keyLength);
    throw new Refusal(
      400,
      `At “${name}”, the body is over the limit of ${LIMITS.bodyDepth} levels of nesting.`,
    );
  }
  return body;
}

async function readUrlEncoded(request: Request): Promise<NamedValue[]> {
  const text = utf8.decode(await readBytes(request));
  if (/^\s*{/.test(text)) {
    throw new Refusal(400, 'The body looks like JSON; send it with “Content-Type: application/json”.');
  }
  return [...new URLSearchParams(text)];
}

/** For a form that takes no files, whose posts are small enough to read whole. */
async function readMultipart(request: Request): Promise<NamedValue[]> {
  const headers = { 'Content-Type': request.headers.get('content-type')! };
  const parts = await new Response(await readBytes(request), { headers }).formData();
  // A file control that was left empty sends a file with no name and no bytes.
  return Array.from(parts, ([name, value]) =>
    typeof value === 'string' ? [name, value] : [name, value.name || value.size ? strayFile(value.name) : ''],
  );
}

export async function readWhole(request: Request, encoding: Encoding): Promise<Input> {
  try {
    if (encoding === 'json') return await readJson(request);
    const entries = await (encoding === 'multipart' ? readMultipart(request) : readUrlEncoded(request));
    if (entries.length > LIMITS.bodyEntries) throw tooLarge(`${LIMITS.bodyEntries} values`);
    return gather(entries);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw malformed(encoding, (((error as Error).cause ?? error) as Error).message);
  }
}

function firstOfEachField(faults: Fault[]): Fault[] {
  return Array.from(Map.groupBy(faults, (fault) => fault.field).values(), (group) => group[0]!);
}

async function readWithFiles(services: AppServices, post: HttpPost): Promise<Body> {
  // The parser and the signatures load only on a server that is sent files.
  const { readStreamedBody } = await import('./with-files.ts');
  const { entries, refusal } = await readStreamedBody(services, post);
  const input = gather(entries);
  const posted = new Set(entries.map(([, value]) => value).filter(isRecord));
  const faults = await resolveReferences(services, post, input, posted);
  return { input, faults: firstOfEachField(faults), refusal };
}

/**
 * Every encoding gives the same shape, and the rest of the intake does not know which it was.
 * It calls `admit` before it stores a file.
 */
export async function readBody(services: AppServices, post: HttpPost): Promise<Body> {
  const { request, encoding, localised } = post;
  if (!encoding) {
    throw new Refusal(
      400,
      'The Content-Type must be application/json, application/x-www-form-urlencoded or multipart/form-data.',
    );
  }
  if (!takesFiles(localised.form)) return { input: await readWhole(request, encoding), faults: [] };
  if (encoding === 'multipart') return readWithFiles(services, post);
  const input = await readWhole(request, encoding);
  return { input, faults: firstOfEachField(await resolveReferences(services, post, input, new Set())) };
}
