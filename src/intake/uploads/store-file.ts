import { createHash, randomUUID } from 'node:crypto';
import type { BrokenRule } from '../../engine/faults.ts';
import type { FileReference } from '../../engine/submission.ts';
import { brokenFileRule } from '../../fields/file/accept.ts';
import { Refusal, storeDown } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import type { FormId } from '../../store/forms.ts';
import { fileNotStored, removeFiles } from './discard.ts';
import { storedName, type FileSlot } from './file-fields.ts';
import { cleanFileName } from '../../store/files/file-name.ts';
import { HEAD_BYTES, identify } from './identify.ts';

export interface IncomingFile {
  name: string;
  /** Never closed here: the caller drains what a refusal leaves. */
  content: AsyncIterator<Uint8Array>;
}

export type StoreFileResult = { file: FileReference; brokenRule?: undefined } | { brokenRule: BrokenRule };

async function readHead(content: AsyncIterator<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for (let size = 0; size < HEAD_BYTES;) {
    const next = await content.next();
    if (next.done) break;
    chunks.push(next.value);
    size += next.value.length;
  }
  return Buffer.concat(chunks);
}

/** Checks one file as it arrives, and keeps it. `content` must fail only with a `Refusal`. */
export async function storeFile(
  { files, store, log }: Services,
  form: FormId,
  slot: FileSlot,
  { name: sentName, content }: IncomingFile,
): Promise<StoreFileResult> {
  const name = cleanFileName(sentName);
  const head = await readHead(content);
  const { type, name: trueName } = await identify(name, head.subarray(0, HEAD_BYTES));
  let size = 0;
  const wrongType =
    brokenFileRule(slot.field, { name: trueName, type, size }) ??
    brokenFileRule(slot.field, { name, type, size });
  if (wrongType) return { brokenRule: wrongType };

  const brokenSoFar = (): BrokenRule | undefined => brokenFileRule(slot.field, { name, type, size });
  const id = randomUUID();
  const hash = createHash('sha256');
  async function* measured(): AsyncGenerator<Uint8Array> {
    let next: IteratorResult<Uint8Array> = { value: head };
    for (; !next.done; next = await content.next()) {
      size += next.value.length;
      if (brokenSoFar()) throw new Error('The file is too large.');
      hash.update(next.value);
      yield next.value;
    }
  }

  try {
    await files.put(id, measured());
  } catch (error) {
    const brokenRule = brokenSoFar();
    if (brokenRule) return { brokenRule };
    if (error instanceof Refusal) throw error;
    throw fileNotStored({ log }, error);
  }
  const file = { id, name, type, size };
  try {
    await store.addUpload({ ...file, form, field: storedName(slot), sha256: hash.digest('hex') });
  } catch (error) {
    await removeFiles({ files, store, log }, [id]);
    storeDown(log)(error);
  }
  return { file };
}
