/** Where a text that is read apart finds the files that it names. */
import { filesInFolder } from '../definition/files-on-disk.ts';
import type { Definition } from '../engine/form.ts';
import type { Db } from '../store/db.ts';
import { readContent } from '../store/referred/contents.ts';
import { NO_SUCH_FILE, type FileSource } from '../syntax/referred-files.ts';
import { heldContent, type ContentLoader } from './contents-apart.ts';

/** The part of a shelf that is plain data. */
export interface ShelfIndex {
  /** A folder on disk, which is tried first. Only a command and `astro dev` have one. */
  folder?: string;
  /** By name. */
  digests: Map<string, string>;
}

export interface FileShelf extends ShelfIndex {
  load: ContentLoader;
}

export const EMPTY_SHELF: FileShelf = { digests: new Map(), load: () => undefined };

/** The files of one stored version. */
export function shelfOfVersion(db: Db, { files = {} }: Definition): FileShelf {
  return { digests: new Map(Object.entries(files)), load: (digest) => readContent(db, digest) };
}

/** Inside a job of `runWithContents`. */
export function filesOnShelf({ folder, digests }: ShelfIndex): FileSource {
  const disk = folder === undefined ? undefined : filesInFolder(folder);
  return (name, maxBytes) => {
    const onDisk = disk?.(name, maxBytes) ?? NO_SUCH_FILE;
    const digest = digests.get(name);
    if (onDisk !== NO_SUCH_FILE || digest === undefined) return onDisk;
    return heldContent(digest) ?? NO_SUCH_FILE;
  };
}
