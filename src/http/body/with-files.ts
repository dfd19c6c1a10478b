import { fieldsOf } from '../../engine/form.ts';
import type { NamedValue } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { bodyChunks, drain } from './bytes.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { admit } from '../middleware/admit.ts';
import { Refusal, tooLarge } from '../../errors/refusal.ts';
import {
  capacity,
  findFileSlot,
  mostFiles,
  strayFile,
  type FileSlot,
} from '../../intake/uploads/file-fields.ts';
import { cleanFileName } from '../../store/files/file-name.ts';
import { readParts, type BodyPart } from './multipart.ts';
import { RefusedFile } from '../../intake/uploads/references.ts';
import { storeFile } from '../../intake/uploads/store-file.ts';

/** Room past the form's own limits, so that a file that is too large costs its sender no other answer. */
const SPARE_BYTES = 100_000_000;
const REQUEST_BYTES = 1_000_000_000;

export interface StreamedBody {
  entries: NamedValue[];
  /** Why files stopped being kept. The text was still read. */
  refusal?: Refusal;
}

/** Reads a multipart post, in which each file goes to storage as it arrives. */
export async function readStreamedBody(services: AppServices, post: HttpPost): Promise<StreamedBody> {
  const { request } = post;
  const { form } = post.localised;
  const body: StreamedBody = { entries: [] };
  const counts = new Map<string, number>();
  let admitted: Promise<unknown> | undefined;
  let textBytes = 0;

  function countText(bytes: number): void {
    if ((textBytes += bytes) > LIMITS.bodyBytes) throw tooLarge(`${LIMITS.bodyBytes} bytes of text`);
  }

  async function readText({ content }: BodyPart): Promise<string> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of content) {
      countText(chunk.length);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks).toString();
  }

  /** A sender who may not post must not fill the disk. */
  async function admitSender(): Promise<void> {
    try {
      await admit(services, post);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      body.refusal = error;
    }
  }

  async function takeFile(slot: FileSlot, name: string, content: AsyncIterator<Uint8Array>): Promise<void> {
    await (admitted ??= admitSender());
    if (body.refusal) return;
    if (post.storedFiles.length === LIMITS.bodyFiles) throw tooLarge(`${LIMITS.bodyFiles} files`);
    const { field, path } = slot;
    const count = counts.get(path) ?? 0;
    try {
      const stored =
        count < mostFiles(field)
          ? await storeFile(services, post.formId, slot, { name, content })
          : undefined;
      if (stored && !stored.brokenRule) {
        counts.set(path, count + 1);
        post.storedFiles.push(stored.file.id);
        body.entries.push([path, stored.file]);
      } else body.entries.push([path, new RefusedFile(stored?.brokenRule ?? ['max', count])]);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 503) throw error;
      body.refusal = error;
    }
  }

  const chunks = bodyChunks(request, Math.min(capacity(fieldsOf(form)) + SPARE_BYTES, REQUEST_BYTES));
  try {
    for await (const part of readParts(chunks, request.headers.get('content-type')!)) {
      const { name, filename } = part;
      countText(Buffer.byteLength(name + (filename ?? '')));
      if (filename === undefined) {
        body.entries.push([name, await readText(part)]);
        continue;
      }
      const first = await part.content.next();
      const slot = findFileSlot(form, name);
      // A file control that was left empty sends a file with no name and no bytes.
      if (first.done && !filename) body.entries.push([name, '']);
      else if (slot) await takeFile(slot, filename, resume(first, part.content));
      else body.entries.push([name, strayFile(cleanFileName(filename))]);
    }
  } finally {
    drain(request);
  }
  return body;
}

async function* resume<T>(first: IteratorResult<T>, rest: AsyncIterable<T>): AsyncGenerator<T> {
  if (!first.done) yield first.value;
  yield* rest;
}
