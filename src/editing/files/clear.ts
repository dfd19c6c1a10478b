/** Clears the files that nothing refers to. A version's stay for as long as the version does. */
import { runHourly } from '../../services/hourly.ts';
import type { Services } from '../../services/services.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { findDraft } from '../../store/drafts.ts';
import type { FormName } from '../../store/forms.ts';
import { clearUnusedContents } from '../../store/referred/contents.ts';
import {
  draftsWithFilesUnusedSince,
  listDraftFiles,
  putDraftFiles,
  removeDraftFiles,
} from '../../store/referred/draft-files.ts';
import { mentionsIn } from './shelf.ts';

const HOUR_MS = 60 * 60 * 1000;
const DAY_MS = 24 * HOUR_MS;

/** For so long Undo can bring back a file that the draft no longer names. */
const UNDO_MS = 7 * DAY_MS;

async function reviewDraft(db: Db, form: FormName, now: number): Promise<void> {
  const files = await listDraftFiles(db, form);
  const isMentioned = mentionsIn((await findDraft(db, form.workspace, form.handle))?.text ?? '');
  const named = files.filter(isMentioned);
  const stale = [...new Set(files).difference(new Set(named))].filter(
    ({ usedAt }) => Date.parse(usedAt) < now - UNDO_MS,
  );
  await putDraftFiles(db, form, named);
  await removeDraftFiles(
    db,
    form,
    stale.map(({ name }) => name),
  );
}

export async function clearUnusedFiles(db: Db, now = Date.now(), signal?: AbortSignal): Promise<void> {
  for (const form of await draftsWithFilesUnusedSince(db, new Date(now - DAY_MS))) {
    if (signal?.aborted) return;
    await inTransaction(db, (transaction) => reviewDraft(transaction, form, now));
  }
  await clearUnusedContents(db, new Date(now - HOUR_MS), signal);
}

/** Runs now and every hour. The result stops that. */
export function startClearingFiles({ store, log }: Pick<Services, 'store' | 'log'>): () => Promise<void> {
  return runHourly((signal) =>
    clearUnusedFiles(store.db, Date.now(), signal).catch((err: unknown) =>
      log.warn({ err }, 'Unused lists and pictures could not be cleared'),
    ),
  );
}
