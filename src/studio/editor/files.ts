/** The lists and pictures of the form that is being edited. */
import { makeZip } from 'client-zip';
import mime from 'mime';
import type { SourceFile } from '../../definition/folder.ts';
import { describeFormat } from '../../definition/format.ts';
import { takeFromShelf } from '../../editing/files/shelf.ts';
import { addUpload, refuseFile } from '../../editing/files/upload.ts';
import type { WorkingCopy } from '../../editing/working-copy.ts';
import { isRecord } from '../../engine/input.ts';
import { Refusal } from '../../errors/refusal.ts';
import { PICTURE_HEADERS } from '../../render/headers.ts';
import { formatOf } from '../../syntax/pictures/inspect.ts';
import type { FileKind } from '../../syntax/readers/control.ts';
import { nameFault, tidyName } from '../../syntax/readers/files.ts';
import { megabytes } from '../../syntax/readers/sizes.ts';
import { digestOf } from '../../syntax/referred-files.ts';
import { attachment } from '../attachment.ts';
import type { UploadReply } from '../builder/saving/protocol.ts';
import { notFound } from '../guard.ts';
import { copyOf, type EditorVisit } from './state.ts';

function kindsIn(part: unknown): FileKind[] {
  if (Array.isArray(part)) return part.flatMap(kindsIn);
  if (!isRecord(part)) return [];
  return part.kind === 'file' && 'extensions' in part
    ? [part as unknown as FileKind]
    : kindsIn(Object.values(part));
}

/** Each kind of file that some key takes, by its noun. */
const KINDS = new Map(kindsIn(describeFormat()).map((kind) => [kind.noun, kind]));

async function ownCopy(visit: EditorVisit): Promise<WorkingCopy> {
  const copy = await copyOf(visit);
  if (!copy.current) throw notFound();
  return copy;
}

export async function uploadFile(visit: EditorVisit): Promise<Response> {
  const { body, file, db, person, services } = visit;
  const kind = KINDS.get(body.get('kind') ?? '');
  if (!kind || !file) throw new Refusal(400, 'The post needs a kind of file, and then the file.');
  // As with the builder's other posts, a tab that was left open must not work in another's name.
  if (body.get('person') !== person.id) throw new Refusal(401, 'Someone else is signed in on this device.');
  if (!file.bytes) {
    const fault = { problem: 'is too large', fix: `keep a ${kind.noun} to ${megabytes(kind.maxBytes)}` };
    throw refuseFile(file.name, fault, 413);
  }
  const upload = { name: file.name, bytes: file.bytes, kind };
  const name = await addUpload(db, await ownCopy(visit), upload, services.site.contentFolder);
  return Response.json({ name } satisfies UploadReply);
}

/** A picture to show, or a list to save. */
export async function showFile(visit: EditorVisit): Promise<Response> {
  const copy = await ownCopy(visit);
  if (!visit.query.name) throw new Refusal(400, 'The address names no file.');
  const name = tidyName(visit.query.name);
  const kind = KINDS.values().find((each) => !nameFault(name, each));
  const bytes = kind && (await takeFromShelf(await copy.shelf(), name));
  if (!bytes) throw notFound();
  const body = bytes as Uint8Array<ArrayBuffer>;
  const format = kind.isPicture && formatOf(bytes);
  if (!format) return attachment(name, body);
  const headers = { ...PICTURE_HEADERS, 'Cache-Control': 'private, no-cache', ETag: `"${digestOf(bytes)}"` };
  if (visit.request.headers.get('if-none-match') === headers.ETag)
    return new Response(null, { status: 304, headers });
  return new Response(body, { headers: { ...headers, 'Content-Type': mime.getType(format)! } });
}

/** A name may lead up out of the definition's folder, and no entry of a zip may. So the definition lies that deep. */
function folderFor(names: string[]): string {
  const depth = Math.max(...names.map((name) => name.split('/').lastIndexOf('..') + 1));
  const usual = ['surveys', 'content'];
  return Array.from({ length: depth }, (_, index) => `${usual[index] ?? 'site'}/`)
    .reverse()
    .join('');
}

/** The definition with the files that it names, each where the text expects it. */
export async function zipWithFiles(
  copy: WorkingCopy,
  { file, text }: SourceFile,
  names: string[],
): Promise<Response> {
  const shelf = await copy.shelf();
  const folder = folderFor(names);
  async function* members(): AsyncGenerator<{ name: string; input: Uint8Array | string }> {
    yield { name: folder + file, input: text };
    for (const name of names)
      yield { name: tidyName(folder + name), input: (await takeFromShelf(shelf, name))! };
  }
  return attachment(`${copy.handle}.zip`, makeZip(members()), { 'Content-Type': 'application/zip' });
}
