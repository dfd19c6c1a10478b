import type { Services } from '../services.ts';
import { forgetUnclaimedUploads } from '../store/discard-uploads.ts';
import type { FormId } from '../store/forms.ts';

export type Keepers = Pick<Services, 'store' | 'files' | 'log'>;

/** Their records must be gone already, so that no submission can claim a file that is about to be removed. */
export async function removeFiles({ files, log }: Keepers, ids: string[]): Promise<void> {
  for (const id of ids) {
    await files.remove(id).catch((err: unknown) => log.warn({ err, id }, 'An upload could not be removed'));
  }
}

/** Removes those of a form's uploads that no submission has claimed. */
export async function discardUploads(keepers: Keepers, form: FormId, ids: string[]): Promise<void> {
  if (ids.length > 0) await removeFiles(keepers, await forgetUnclaimedUploads(keepers.store.db, form, ids));
}
