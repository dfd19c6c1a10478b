/** A file that is replaced, unticked or hidden before the submit is in no answer, but must still go with its response. */
import { passOnMarks } from '../../store/erasure/marks.ts';
import { sealedId } from '../../store/sealed-values.ts';
import { hashSecret } from '../../store/secrets.ts';
import type { Post } from '../post.ts';
import type { UploadServices } from './discard.ts';
import { takesFiles } from './file-fields.ts';

/** A page's script adds a number to its key when it sends changed answers. */
const RESENT = /(?<=^\d+(?:-\d+){4})_\d+$/;

/** All that tells this post's response from others. */
function marksOf({ declared, attempts = [], invite, resuming, editing }: Post): string[] {
  if (editing) return [editing.submission.id];
  const secrets = [declared.idempotencyKey?.replace(RESENT, ''), declared.start, invite, ...attempts];
  return [
    ...secrets.flatMap((secret) => (secret ? hashSecret(secret) : [])),
    ...(resuming ? [sealedId(resuming)] : []),
  ];
}

/** The post has succeeded either way, and the sweep takes whatever has no mark. */
async function mark(
  { store, log }: UploadServices,
  uploads: string[],
  from: string[],
  to: string[],
): Promise<void> {
  await passOnMarks(store.db, uploads, from, to).catch((err: unknown) =>
    log.warn({ err }, 'Uploads could not be tied to their response'),
  );
}

/** For a post that stores no answers yet. */
export async function markUploads(
  services: UploadServices,
  post: Post,
  uploads = post.namedFiles,
): Promise<void> {
  if (uploads?.length) await mark(services, uploads, [], marksOf(post));
}

/** `id` is that of the submission, or of the saved answers, that the post has stored. */
export async function handUploadsTo(services: UploadServices, post: Post, id: string): Promise<void> {
  if (!takesFiles(post.localised.form)) return;
  const marks = marksOf(post).filter((each) => each !== id);
  await mark(services, post.namedFiles ?? [], marks, [id]);
}
