import type { Definition } from '../engine/form.ts';
import type { Db } from '../store/db.ts';
import { allForms, formsWithHandle } from '../store/forms.ts';
import { code } from '../syntax/phrases.ts';

/** Why the handle is not this workspace's to take. Ask again in the transaction that takes it. */
export async function whyTaken(db: Db, { handle, workspace }: Definition): Promise<string | undefined> {
  const [holder] = await formsWithHandle(db, handle);
  if (holder?.recency) {
    return holder.workspace === workspace
      ? undefined
      : `the handle ${code(handle)} belongs to another workspace`;
  }
  // Two files that differ only in case are one on macOS and Windows.
  const isRival = (other: string): boolean =>
    other !== handle && other.toLowerCase() === handle.toLowerCase();
  const rival = (await allForms(db)).find((form) => form.recency > 0 && isRival(form.handle));
  return rival && `the handle ${code(handle)} differs only in letter case from one that is in use`;
}
