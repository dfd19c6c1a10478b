import type { BrokenRule, Fault } from '../../engine/faults.ts';
import { fittedFault } from '../../fields/wording.ts';
import type { Form } from '../../engine/form.ts';
import { isBlank, isRecord, listOf, type Input } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { Answers, FileReference } from '../../engine/submission.ts';
import { brokenFileRule } from '../../fields/file/accept.ts';
import { traitsOf } from '../../fields/types.ts';
import type { Post } from '../post.ts';
import { Refusal, storeDown, tooLarge } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import type { Upload } from '../../store/store.ts';
import { filledSlots, storedName, takesFiles, type FileSlot } from './file-fields.ts';
import { isUploadId } from '../../store/files/storage.ts';

/** Holds a refused file's place in a post, since its path is settled only when the instances are numbered. */
export class RefusedFile {
  readonly brokenRule: BrokenRule;

  constructor(brokenRule: BrokenRule) {
    this.brokenRule = brokenRule;
  }
}

export function uploadExpired(): Refusal {
  return new Refusal(400, 'An upload has expired; send the file again.', { notice: 'uploadFailed' });
}

/** An upload comes back as its id, its reference, or the reference as JSON text. Only the id is believed. */
function idOf(value: unknown): string | undefined {
  let id = isRecord(value) ? value.id : value;
  if (typeof value === 'string') id = /"id"\s*:\s*"([^"]{36})"/.exec(value)?.[1] ?? value.trim();
  return isUploadId(id) ? id : undefined;
}

async function findUploads(
  { store, log }: Services,
  ids: string[],
): Promise<Map<string | undefined, Upload>> {
  if (ids.length === 0) return new Map();
  if (ids.length > LIMITS.bodyEntries) throw tooLarge(`${LIMITS.bodyEntries} values`);
  const uploads = await store.getUploads([...new Set(ids)]).catch(storeDown(log));
  return new Map(uploads.map((upload) => [upload.id, upload]));
}

/** A signature that is drawn or typed names no file yet, and is the judge's to read. */
function namesFiles({ field, holder }: FileSlot & { holder: Input }, posted: ReadonlySet<unknown>): boolean {
  const { picture } = traitsOf(field);
  const sent = holder[field.key];
  return !picture || picture.isStored(sent) || listOf(sent).some((value) => posted.has(value));
}

/**
 * Replaces each file answer in `input` by the store's record of it, and takes out those that have none.
 * `posted` holds the references to the files that came in this request.
 */
export async function resolveReferences(
  services: Services,
  post: Post,
  input: Input,
  posted: ReadonlySet<unknown>,
): Promise<Fault[]> {
  const { localised, formId } = post;
  const named = new Set<string | undefined>();
  const faults: Fault[] = [];
  const withFiles = filledSlots(localised.form, input).filter((slot) => namesFiles(slot, posted));
  const slots = withFiles.map((slot) => {
    const sent = listOf(slot.holder[slot.field.key]);
    const refused = sent.find((value) => value instanceof RefusedFile);
    if (refused) faults.push(fittedFault(localised, slot.field, slot.path, refused.brokenRule));
    const values = sent.filter((value) => !isBlank(value) && !(value instanceof RefusedFile));
    for (const value of values) named.add(idOf(value));
    const replacement = !slot.field.multiple && values.find((value) => posted.has(value));
    return { ...slot, ids: [...new Set((replacement ? [replacement] : values).map(idOf))] };
  });
  const uploads = await findUploads(services, slots.flatMap(({ ids }) => ids).filter(isUploadId));
  post.namedFiles = [...named].filter(isUploadId).slice(0, LIMITS.bodyEntries);
  for (const slot of slots) {
    const { field, path, holder } = slot;
    const kept: FileReference[] = [];
    for (const upload of slot.ids.map((id) => uploads.get(id))) {
      const belongs = upload?.form === formId && upload.field === storedName(slot);
      // The file may have come under another version's limits.
      const brokenRule =
        belongs && upload.type !== traitsOf(field).picture?.type && brokenFileRule(field, upload);
      if (!belongs || brokenRule) faults.push(fittedFault(localised, field, path, brokenRule || ['invalid']));
      else kept.push({ id: upload.id, name: upload.name, type: upload.type, size: upload.size });
    }
    if (!field.multiple && kept.length > 1) faults.push(fittedFault(localised, field, path, ['max', 1]));
    holder[field.key] = kept.length === 0 ? '' : field.multiple ? kept : kept[0];
  }
  return faults;
}

/** The ids of the uploads that answers hold once their references are resolved. */
export function uploadsIn(form: Pick<Form, 'pages'>, answers: Input): string[] {
  if (!takesFiles(form)) return [];
  const files = filledSlots(form, answers).flatMap(({ holder, field }) => listOf(holder[field.key]));
  const ids = files.filter(isRecord).flatMap((file) => (file as Partial<FileReference>).id ?? []);
  return [...new Set(ids)];
}

/** The answers as text to hash. A file stands for its content, because a retry uploads it under a new id. */
export async function digestText(
  services: Services,
  form: Pick<Form, 'pages'>,
  answers: Answers,
): Promise<string> {
  const uploads = await findUploads(services, uploadsIn(form, answers));
  return JSON.stringify(answers, (key, value: unknown) =>
    key === 'id' ? (uploads.get(value as string)?.sha256 ?? value) : value,
  );
}
