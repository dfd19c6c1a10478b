import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatDiagnostic, isError } from '../syntax/diagnostic.ts';
import type { SourceFile } from '../definition/folder.ts';
import { Refusal } from '../errors/refusal.ts';
import { checkFileName, writeContentFile } from './content-folder.ts';
import type { Db } from '../store/db.ts';
import { putDraft, removeDraft } from '../store/drafts.ts';
import { plainText, revisionOf } from './text.ts';
import { ancestorsAfter } from './ancestors.ts';
import { hasDiverged, readEdit, type EditingServices, type WorkingCopy } from './working-copy.ts';
import type { Actor } from '../store/accounts/person.ts';
import { takeFromShelf } from './files/shelf.ts';
import { localDigest, writeReferredFile } from './files/write.ts';

export interface Edit extends SourceFile {
  /** `revisionOf` the text that the edit began from. If it has changed since, the save is refused with 409. */
  revision: string;
  /** The text takes account of the deployed file as it is now. */
  isMerged?: boolean;
}

const RELOAD_MS = 3000;

/** `extension` is for a form that has no file yet. */
export function editOf({ current, handle }: WorkingCopy, text: string, extension = '.yaml'): SourceFile {
  const file = current?.file ?? handle + extension;
  checkFileName(handle, file);
  return { file, text: plainText(text) };
}

function stale({ file }: Edit): Refusal {
  return new Refusal(409, `Nothing was saved, because ${file} changed while you were editing it.`);
}

/** Gives the names of the files that the text refers to. */
async function refuseFaultyOrStale(copy: WorkingCopy, edit: Edit): Promise<string[]> {
  const { diagnostics, referred } = await readEdit(copy, edit);
  const errors = diagnostics.filter(isError);
  if (errors[0]) throw new Refusal(400, `Nothing was saved. ${formatDiagnostic(errors[0])}.`);
  // The same save again, as after a double click, loses nothing.
  const isRepeat = edit.text === copy.current?.text;
  if (edit.revision !== revisionOf(copy.current?.text) && !isRepeat) throw stale(edit);
  return [...referred.keys()];
}

/** The folder's own files win over a draft's, so none is replaced. */
async function writeUploads(copy: WorkingCopy, names: string[], folder: string): Promise<void> {
  const shelf = await copy.shelf();
  mkdirSync(folder, { recursive: true });
  for (const name of names) {
    if (!shelf.digests.has(name) || localDigest(folder, name) !== undefined) continue;
    writeReferredFile(folder, name, (await takeFromShelf(shelf, name))!);
  }
}

/** Writes a draft, under `astro dev` too. Text with an error is refused. The live text needs no draft. */
export async function saveDraft(
  { store }: EditingServices,
  copy: WorkingCopy,
  edit: Edit,
  actor: Actor,
): Promise<{ live: boolean }> {
  await refuseFaultyOrStale(copy, edit);
  if (!(await keepDraft(store.db, copy, edit, actor))) throw stale(edit);
  return { live: revisionOf(copy.original?.text) === revisionOf(edit.text) };
}

/** Writes the content file under `astro dev`, and a draft anywhere else. Text with an error is refused. */
export async function saveSource(
  services: EditingServices,
  copy: WorkingCopy,
  edit: Edit,
  actor: Actor,
): Promise<{ live: boolean }> {
  const { site, catalogue, store } = services;
  const { original, draft } = copy;
  if (!site.contentFolder) return saveDraft(services, copy, edit, actor);
  const referred = await refuseFaultyOrStale(copy, edit);
  if (revisionOf(original?.text) !== revisionOf(edit.text)) {
    if (hasDiverged(copy) && !edit.isMerged) {
      throw new Refusal(
        409,
        `Nothing was saved, because ${edit.file} has changed since the draft was begun.`,
      );
    }
    await writeUploads(copy, referred, site.contentFolder);
    const before = catalogue.all();
    if (!writeContentFile(site.contentFolder, edit, original)) throw stale(edit);
    // The loader's watcher takes the file up. Waiting for that lets the next request see the change.
    const deadline = Date.now() + RELOAD_MS;
    while (catalogue.all() === before && Date.now() < deadline) await sleep(20);
  }
  if (draft) await removeDraft(store.db, draft);
  return { live: true };
}

/**
 * Makes this text the draft, whatever errors it has. The live text needs no draft.
 * Gives false, and changes nothing, when the stored draft is no longer the copy's.
 */
export async function keepDraft(
  db: Db,
  copy: WorkingCopy,
  { file, text, isMerged }: Omit<Edit, 'revision'>,
  actor: Actor,
): Promise<boolean> {
  const { workspace, handle, original, draft } = copy;
  const live = { revision: revisionOf(original?.text) };
  if (live.revision === revisionOf(text)) return !draft || removeDraft(db, draft);
  const knowsLive = isMerged || !hasDiverged(copy);
  const saved = {
    workspace,
    handle,
    file,
    text,
    ancestors: ancestorsAfter(draft, knowsLive ? live : undefined),
    base: knowsLive ? original && plainText(original.text) : draft?.base,
    savedBy: actor.name,
    viaAgent: !!actor.viaAgent,
    savedAt: new Date().toISOString(),
  };
  return putDraft(db, saved, draft);
}
