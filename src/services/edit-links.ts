import { editSecretOf } from '../store/coming-back/edit-links.ts';
import type { Services } from './services.ts';

/**
 * The secret that opens a response of an editable form; `editUrl` makes a link of it. For an hour it is the one that
 * the sender got, and then a further one, which works too. Nothing once the response is deleted.
 */
export function editLinkOf(
  { store }: Pick<Services, 'store'>,
  submission: { id: string },
): Promise<string | undefined> {
  return editSecretOf(store.db, submission.id);
}
