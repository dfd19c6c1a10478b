/** A signature that was drawn or typed becomes a file only as its response is stored, so none is left abandoned. */
import { hash, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { Answers, FileReference } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { storeDown } from '../../errors/refusal.ts';
import type { MadeFile } from '../../fields/traits.ts';
import { traitsOf } from '../../fields/types.ts';
import { cleanFileName } from '../../store/files/file-name.ts';
import type { Post } from '../post.ts';
import { fileNotStored, removeFiles, type UploadServices } from './discard.ts';
import { filledSlots, storedName, type FileSlot } from './file-fields.ts';

async function storePicture(
  services: UploadServices,
  post: Post,
  slot: FileSlot,
  { name, type, text }: MadeFile,
): Promise<FileReference> {
  const { files, store, log } = services;
  const content = Buffer.from(text);
  const file = { id: randomUUID(), name: cleanFileName(name), type, size: content.length };
  await files.put(file.id, Readable.from([content])).catch((error: unknown) => {
    throw fileNotStored(services, error);
  });
  try {
    const sha256 = hash('sha256', content);
    await store.addUpload({ ...file, form: post.formId, field: storedName(slot), sha256 });
  } catch (error) {
    await removeFiles(services, [file.id]);
    storeDown(log)(error);
  }
  // If the post is refused, or repeats an earlier one, the file goes with its other leftovers.
  post.storedFiles.push(file.id);
  return file;
}

/** Puts each file in the place of what it was made from, in a verdict that has no fault. */
export async function storePictures(services: UploadServices, post: Post, verdict: Verdict): Promise<void> {
  for (const slot of filledSlots(post.localised.form, verdict.answers)) {
    const { field, holder } = slot;
    const { picture } = traitsOf(field);
    const answer = holder[field.key] as Answers;
    if (!picture || picture.isStored(answer)) continue;
    holder[field.key] = await storePicture(services, post, slot, await picture.make(answer));
  }
}
