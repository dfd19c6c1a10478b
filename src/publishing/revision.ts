/** A revision in the history names a text and the files that it refers to, since a deploy may change either. */
import { hash } from 'node:crypto';
import type { SourceFile } from '../definition/folder.ts';
import { revisionOf } from '../editing/text.ts';
import type { Definition } from '../engine/form.ts';

/** A version whose text is not kept is named by itself. */
export function revisionFor({ version, files }: Definition, source: SourceFile | undefined): string {
  if (!source) return version;
  const text = revisionOf(source.text);
  return files ? `${text}.${hash('sha256', JSON.stringify(files)).slice(0, 24)}` : text;
}

/** The part that `revisionOf` gives, which is all that a draft knows. */
export function textRevision(revision: string): string {
  return revision.split('.')[0]!;
}
