import { setTimeout as sleep } from 'node:timers/promises';
import { formatDiagnostic, isError } from '../syntax/diagnostic.ts';
import type { SourceFile } from '../definition/folder.ts';
import { Refusal } from '../errors/refusal.ts';
import { checkFileName, writeContentFile } from './content-folder.ts';
import { putDraft, removeDraft } from '../store/drafts.ts';
import { plainText, revisionOf } from './text.ts';
import { readEdit, type EditingServices, type WorkingCopy } from './working-copy.ts';
import type { Actor } from '../store/accounts/person.ts';

export interface Edit extends SourceFile {
  /** `revisionOf` the text that the edit began from. If it has changed since, the save is refused with 409. */
  revision: string;
  /** The text takes account of the deployed file as it is now. */
  isMerged?: boolean;
}

const RELOAD_MS = 3000;
const REMEMBERED_SAVES = 100;

/** `extension` is for a form that has no file yet. */
export function editOf({ current, handle }: WorkingCopy, text: string, extension = '.yaml'): SourceFile {
  const file = current?.file ?? handle + extension;
  checkFileName(handle, file);
  return { file, text: plainText(text) };
}

/** Writes the content file under `astro dev`, and a draft anywhere else. Text with an error is refused. */
export async function saveSource(
  { site, catalogue, store }: EditingServices,
  copy: WorkingCopy,
  { revision, isMerged, ...edit }: Edit,
  actor: Actor,
): Promise<{ live: boolean }> {
  const { workspace, original, draft } = copy;
  const errors = readEdit(copy, edit).diagnostics.filter(isError);
  if (errors[0]) throw new Refusal(400, `Nothing was saved. ${formatDiagnostic(errors[0])}.`);

  const stale = new Refusal(
    409,
    `Nothing was saved, because ${edit.file} changed while you were editing it.`,
  );
  // The same save again, as after a double click, loses nothing.
  const isRepeat = edit.text === copy.current?.text;
  if (revision !== revisionOf(copy.current?.text) && !isRepeat) throw stale;

  const isOriginal = revisionOf(original?.text) === revisionOf(edit.text);
  if (site.contentFolder) {
    if (isOriginal) return { live: true };
    const before = catalogue.all();
    if (!writeContentFile(site.contentFolder, edit, original)) throw stale;
    // The loader's watcher takes the file up. Waiting for that lets the next request see the change.
    const deadline = Date.now() + RELOAD_MS;
    while (catalogue.all() === before && Date.now() < deadline) await sleep(20);
    return { live: true };
  }
  if (isOriginal) {
    if (draft && !(await removeDraft(store.db, draft))) throw stale;
    return { live: true };
  }
  const [base = '', ...saves] = draft && !isMerged ? draft.ancestors : [revisionOf(original?.text)];
  if (draft) saves.push(revisionOf(draft.text));
  const saved = {
    ...edit,
    workspace,
    handle: copy.handle,
    ancestors: [base, ...saves.slice(-REMEMBERED_SAVES)],
    savedBy: actor.name,
    viaAgent: !!actor.viaAgent,
    savedAt: new Date().toISOString(),
  };
  if (!(await putDraft(store.db, saved, draft))) throw stale;
  return { live: false };
}
