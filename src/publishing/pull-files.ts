/** The lists and pictures that go with a pulled text. */
import { join } from 'node:path';
import { filesOfVersions } from '../editing/files/shelf.ts';
import { localDigest, writeReferredFile } from '../editing/files/write.ts';
import type { ReferredFile } from '../engine/referred.ts';
import type { Db } from '../store/db.ts';
import type { FormName } from '../store/forms.ts';
import { readContent } from '../store/referred/contents.ts';

export interface FileToPull extends ReferredFile {
  /** What the folder has under its name: nothing, what some version had, or changes that exist nowhere else. */
  local: 'absent' | 'earlier' | 'changed';
}

const NEWS = {
  absent: '',
  earlier: ' in place of an earlier version’s file',
  changed: ' in place of a file that had changes of its own',
};

/** Those of `files` that the folder does not have as they are. */
export async function filesToPull(
  db: Db,
  form: FormName,
  files: Record<string, string> = {},
  folder: string,
): Promise<FileToPull[]> {
  const kept = new Set((await filesOfVersions(db, form)).map(({ digest }) => digest));
  return Object.entries(files).flatMap(([name, digest]): FileToPull[] => {
    const found = localDigest(folder, name);
    if (found === digest) return [];
    return [
      { name, digest, local: found === undefined ? 'absent' : kept.has(found) ? 'earlier' : 'changed' },
    ];
  });
}

/** Call it before anything is written. `owner` is as in "the draft". */
export function refuseChanged(files: FileToPull[], folder: string, owner: string): void {
  const paths = files.filter(({ local }) => local === 'changed').map(({ name }) => join(folder, name));
  if (paths.length === 0) return;
  const [has, it] = paths.length === 1 ? ['has', 'it'] : ['have', 'them'];
  throw new Error(
    `${paths.join(', ')} ${has} changes that ${owner} does not have. Pass --force to replace ${it}.`,
  );
}

/** Gives a line of news for each. */
export async function writePulledFiles(db: Db, files: FileToPull[], folder: string): Promise<string[]> {
  const news: string[] = [];
  for (const { name, digest, local } of files) {
    const bytes = await readContent(db, digest);
    if (!bytes) throw new Error(`The store does not have ${name}. Restore it from git.`);
    writeReferredFile(folder, name, bytes);
    news.push(`Wrote ${join(folder, name)}${NEWS[local]}.`);
  }
  return news;
}
