/** Which files the text of one workspace's form may name. */
import type { FileShelf } from '../../check/file-shelf.ts';
import { filesInFolder } from '../../definition/files-on-disk.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { ReferredFile } from '../../engine/referred.ts';
import type { Db } from '../../store/db.ts';
import { formsWithHandle, type FormName } from '../../store/forms.ts';
import { readVersion } from '../../store/forms/versions.ts';
import { findLive } from '../../store/publishing/live.ts';
import { readContent } from '../../store/referred/contents.ts';
import { listDraftFiles } from '../../store/referred/draft-files.ts';
import { listVersionFiles } from '../../store/referred/version-files.ts';

/** Those of every version that the form has had in this workspace, the oldest first. */
export async function filesOfVersions(db: Db, { workspace, handle }: FormName): Promise<ReferredFile[]> {
  const form = (await formsWithHandle(db, handle)).find((each) => each.workspace === workspace);
  return form ? listVersionFiles(db, form.id) : [];
}

async function liveFiles(db: Db, { workspace, handle }: FormName): Promise<[string, string][]> {
  const live = await findLive(db, handle);
  const definition =
    live?.workspace === workspace ? await readVersion(db, live.form, live.version) : undefined;
  return Object.entries(definition?.files ?? {});
}

/**
 * A name means the live version's file, or else the draft's upload, or else the latest version's that had it. Under
 * `astro dev`, `folder` stands for every version, so that what passes here passes in a build.
 */
export async function shelfOf(db: Db, form: FormName, folder?: string): Promise<FileShelf> {
  const earlier = folder === undefined ? await filesOfVersions(db, form) : [];
  const stored = [...earlier, ...(await listDraftFiles(db, form))];
  const live = earlier.length > 0 ? await liveFiles(db, form) : [];
  const digests = new Map([...stored.map(({ name, digest }): [string, string] => [name, digest]), ...live]);
  return { folder, digests, load: (digest) => readContent(db, digest) };
}

/** The bytes that a tidied name stands for. */
export async function takeFromShelf(
  { folder, digests, load }: FileShelf,
  name: string,
): Promise<Uint8Array | undefined> {
  const onDisk = folder === undefined ? undefined : filesInFolder(folder)(name, LIMITS.referredBytes);
  if (onDisk instanceof Uint8Array) return onDisk;
  const digest = digests.get(name);
  return digest === undefined ? undefined : load(digest);
}

/** Errs towards yes, and needs no reading, so it holds for a text with any fault. YAML may fold a line at a space. */
export function mentionsIn(text: string): (file: { name: string }) => boolean {
  const squeezed = (words: string): string => words.normalize().replace(/[\s\\']+/g, '');
  const whole = squeezed(text);
  return ({ name }) => whole.includes(squeezed(name));
}
