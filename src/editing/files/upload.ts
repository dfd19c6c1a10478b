/** Gives a draft a file. A name never gets other bytes, so a replacement changes the text, and Undo is only text too. */
import { existsSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { runApart } from '../../check/apart.ts';
import type { FileShelf } from '../../check/file-shelf.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { ReferredFile } from '../../engine/referred.ts';
import { Refusal } from '../../errors/refusal.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { cleanFileName } from '../../store/files/file-name.ts';
import { keepContents } from '../../store/referred/contents.ts';
import { listDraftFiles, putDraftFiles, removeDraftFiles } from '../../store/referred/draft-files.ts';
import { inspectPicture } from '../../syntax/pictures/inspect.ts';
import type { FileKind } from '../../syntax/readers/control.ts';
import { nameFault, sizeFault } from '../../syntax/readers/files.ts';
import { megabytes } from '../../syntax/readers/sizes.ts';
import { digestOf, type FileFault } from '../../syntax/referred-files.ts';
import { handleFrom, type WorkingCopy } from '../working-copy.ts';
import { mentionsIn, shelfOf } from './shelf.ts';

/** For one draft: what a form may have, and as much again for Undo. Stated in docs/limits.md. */
const ROOM = { files: 2 * LIMITS.referredFiles, bytes: 2 * LIMITS.referredBytes };

/** Of the folder and of the file, in bytes. With a number and an extension they fit the limit of a name. */
const PART_BYTES = 100;

/** Windows keeps these names for devices, whatever their extension. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

export interface Upload {
  /** As the person's device has it. */
  name: string;
  bytes: Uint8Array;
  kind: FileKind;
}

export function refuseFile(name: string, { problem, fix }: FileFault, status = 400): Refusal {
  const words = `${problem}. ${fix[0]!.toUpperCase()}${fix.slice(1)}.`;
  return new Refusal(status, `${cleanFileName(name)} ${words.replaceAll('`', '')}`);
}

function namePart(words: string): string {
  const slug = handleFrom(words.normalize(), Infinity);
  const { read } = new TextEncoder().encodeInto(slug, new Uint8Array(PART_BYTES));
  return DEVICE.test(slug) ? `${slug}-file` : slug.slice(0, read);
}

/** A picture's is that of its true format. */
async function extensionOf({ name, bytes, kind }: Upload): Promise<string> {
  const own = extname(name).toLowerCase();
  const fault = sizeFault(bytes.length, kind) ?? (kind.isPicture ? undefined : nameFault(`file${own}`, kind));
  if (fault) throw refuseFile(name, fault);
  if (!kind.isPicture) return own;
  const facts = await runApart(import.meta.url, inspectHere, bytes);
  if ('problem' in facts) throw refuseFile(name, facts);
  return `.${facts.format}`;
}

export function inspectHere(bytes: Uint8Array): ReturnType<typeof inspectPicture> {
  return inspectPicture(bytes);
}

/** Two names that differ only in case are one file on macOS and Windows. */
function freeName({ folder, digests }: FileShelf, stem: string, extension: string, digest: string): string {
  const taken = new Set(digests.keys().map((name) => name.toLowerCase()));
  for (let number = 1; ; number++) {
    const name = `${stem}${number > 1 ? `-${number}` : ''}${extension}`;
    if (folder !== undefined && existsSync(join(folder, name))) continue;
    if (digests.get(name) === digest || !taken.has(name)) return name;
  }
}

/** What the text no longer names goes first, the oldest of it before the rest. */
async function makeRoom(db: Db, copy: WorkingCopy, size: number): Promise<void> {
  const files = await listDraftFiles(db, copy);
  const used = { files: files.length + 1, bytes: files.reduce((sum, file) => sum + file.size, size) };
  const fits = (): boolean => used.files <= ROOM.files && used.bytes <= ROOM.bytes;
  if (fits()) return;
  const isMentioned = mentionsIn(copy.current?.text ?? '');
  const dropped: string[] = [];
  for (const file of files) {
    if (fits()) break;
    if (isMentioned(file)) continue;
    dropped.push(file.name);
    used.files -= 1;
    used.bytes -= file.size;
  }
  if (!fits())
    throw new Refusal(413, `This draft’s files fill its ${megabytes(ROOM.bytes)}. Remove some first.`);
  await removeDraftFiles(db, copy, dropped);
}

/** Gives the name by which the text can refer to it. The same upload again gives the same name. */
export async function addUpload(db: Db, copy: WorkingCopy, upload: Upload, folder?: string): Promise<string> {
  const { bytes } = upload;
  const extension = await extensionOf(upload);
  const stem = `${namePart(copy.handle)}/${namePart(parse(cleanFileName(upload.name)).name)}`;
  const digest = digestOf(bytes);
  await keepContents(db, [digest], new Map([[digest, bytes]]));
  return inTransaction(db, async (transaction) => {
    await makeRoom(transaction, copy, bytes.length);
    const name = freeName(await shelfOf(transaction, copy, folder), stem, extension, digest);
    await putDraftFiles(transaction, copy, [{ name, digest }]);
    return name;
  });
}

/** Stores files that came with a text, such as an import's, ready for `putDraftFiles`. */
export async function storeFiles(db: Db, byName: ReadonlyMap<string, Uint8Array>): Promise<ReferredFile[]> {
  const contents = new Map(byName.values().map((bytes) => [digestOf(bytes), bytes]));
  await keepContents(db, contents.keys(), contents);
  return Array.from(byName, ([name, bytes]) => ({ name, digest: digestOf(bytes) }));
}

/** The stored files that a copy's text names, for a new draft that is made from it. */
export async function filesNamedIn({ current, shelf }: WorkingCopy): Promise<ReferredFile[]> {
  const { digests } = await shelf();
  return Array.from(digests, ([name, digest]) => ({ name, digest })).filter(mentionsIn(current?.text ?? ''));
}
