/** Reads the builder's posts, on the server. */
import { extname } from 'node:path';
import { z } from 'zod';
import type { SourceFile } from '../../../definition/folder.ts';
import { editOf } from '../../../editing/save.ts';
import { revisionOf } from '../../../editing/text.ts';
import type { WorkingCopy } from '../../../editing/working-copy.ts';
import { Refusal } from '../../../errors/refusal.ts';
import type { EditorVisit } from '../../editor/state.ts';
import { spliced } from './protocol.ts';

const offset = z.int().nonnegative();

export const TEXT_REQUEST = z.object({
  person: z.string(),
  file: z.string(),
  revision: z.string(),
  change: z.object({ start: offset, end: offset, text: z.string() }).optional(),
  text: z.string().optional(),
});

type Posted = z.infer<typeof TEXT_REQUEST>;

export function readPosted<Post extends Posted>(visit: EditorVisit, shape: z.ZodType<Post>): Post {
  const { data, error } = shape.safeParse(visit.json);
  if (error) {
    const [{ path, message }] = error.issues as [z.core.$ZodIssue];
    throw new Refusal(400, `This is not what the builder sends, at “${path.join('.')}”: ${message}.`);
  }
  // On a shared device, a tab that was left open must not work in the name of whoever signs in next.
  if (data.person !== visit.person.id) throw new Refusal(401, 'Someone else is signed in on this device.');
  return data;
}

/** Nothing, where it is told as a change to a text that is no longer the saved one. */
export function postedText(copy: WorkingCopy, post: Posted): SourceFile | undefined {
  const { revision, change, text, file } = post;
  if (text !== undefined) return editOf(copy, text, extname(file));
  const saved = copy.current?.text;
  if (saved === undefined || revision !== revisionOf(saved)) return undefined;
  if (change && (change.start > change.end || change.end > saved.length))
    throw new Refusal(400, 'The change lies outside the saved text.');
  return editOf(copy, change ? spliced(saved, change) : saved);
}
