import { Refusal } from '../../errors/refusal.ts';
import type { Post } from '../post.ts';
import type { Services } from '../../services/services.ts';
import { forgetUnclaimedUploads } from '../../store/submissions/uploads.ts';
import type { FormId } from '../../store/forms/id.ts';

export type UploadServices = Pick<Services, 'store' | 'files' | 'log'>;

export function fileNotStored({ log }: Pick<Services, 'log'>, error: unknown): Refusal {
  log.error({ err: error }, 'An upload could not be written');
  return new Refusal(503, 'The file could not be stored; send the same request again shortly.', {
    notice: 'notSent',
    headers: { 'Retry-After': '5' },
  });
}

/** Their records must be gone already, so that no submission can claim a file that is about to be removed. */
export async function removeFiles({ files, log }: UploadServices, ids: string[]): Promise<void> {
  for (const id of ids) {
    await files.remove(id).catch((err: unknown) => log.warn({ err, id }, 'An upload could not be removed'));
  }
}

/** Removes those of a form's uploads that no submission has claimed. */
export async function discardUploads(services: UploadServices, form: FormId, ids: string[]): Promise<void> {
  if (ids.length > 0) await removeFiles(services, await forgetUnclaimedUploads(services.store.db, form, ids));
}

/** Removes the files that a post brought, but for those that were submitted or that a page still refers to. */
export async function discardLeftovers(
  services: UploadServices,
  post: Post,
  shown: string[] = [],
): Promise<void> {
  const ids = post.storedFiles.filter((id) => !shown.includes(id));
  // The sweep of abandoned uploads takes whatever fails here.
  await discardUploads(services, post.formId, ids).catch((err: unknown) =>
    services.log.warn({ err }, 'The files of a refused post could not be removed'),
  );
}
