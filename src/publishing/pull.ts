/** Brings text from the store into a content folder. Each function gives its news, or throws the reason why not. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { SourceFile } from '../definition/folder.ts';
import { readDefinition } from '../definition/read.ts';
import { noteTaken } from '../editing/ancestors.ts';
import { readContentFile, writeContentFile } from '../editing/content-folder.ts';
import { revisionOf } from '../editing/text.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import { inTransaction, type Db } from '../store/db.ts';
import type { FormDraft } from '../store/drafts.ts';
import { findSource, listEntries } from '../store/publishing/history.ts';
import { findLive, listLive, putLive, type Live } from '../store/publishing/live.ts';
import { formatDiagnostic, isError } from '../syntax/diagnostic.ts';
import { examine } from '../check/examine.ts';
import { filesBeside } from '../definition/files-on-disk.ts';
import { shelfOf } from '../editing/files/shelf.ts';
import { getVersion } from '../store/forms/versions.ts';
import { listDraftFiles } from '../store/referred/draft-files.ts';
import { filesToPull, refuseChanged, writePulledFiles, type FileToPull } from './pull-files.ts';
import { textRevision } from './revision.ts';

export interface Destination {
  folder: string;
  /** Overwrite a file that has changes of its own. */
  force: boolean;
  /** Those of the project that the folder is in. */
  types: SiteTypes;
}

const REMEMBERED_PULLS = 100;

async function filesOf(db: Db, live: Live, folder: string): Promise<FileToPull[]> {
  return filesToPull(db, live, (await getVersion(db, live.form, live.version))?.files, folder);
}

async function holdsUndoneEdit(db: Db, live: Live, folder: string): Promise<boolean> {
  const local = revisionOf(readContentFile(folder, live.handle)?.text);
  if (local !== textRevision(live.revision)) return !!(await findSource(db, live.form, { revision: local }));
  // The pull itself says what is wrong with a file that cannot be compared.
  return filesOf(db, live, folder).then(
    (files) => files.some((file) => file.local === 'earlier'),
    () => true,
  );
}

/** After a rollback to the deployed file there is nothing to pull, unless the folder holds the edit that was undone. */
export async function publishedToPull(db: Db, folder: string): Promise<Live[]> {
  const wanted: Live[] = [];
  for (const live of await listLive(db, { isPublished: true })) {
    if (live.revision !== live.deployed || (await holdsUndoneEdit(db, live, folder))) wanted.push(live);
  }
  return wanted;
}

function refuseOtherWorkspace(
  path: string,
  local: SourceFile | undefined,
  workspace: string,
  what: string,
): void {
  const reading = local && readDefinition(local.text, local.file, undefined, filesBeside(path));
  const owner = reading?.definition?.workspace ?? workspace;
  if (owner === workspace) return;
  throw new Error(
    `${path} belongs to the workspace ${owner}, but ${what} is from ${workspace}. It was left alone.`,
  );
}

function changedMeanwhile(path: string): Error {
  return new Error(`${path} changed during the pull. It was left alone.`);
}

/** The draft's uploads, and the versions' files that the folder lacks or has as they once were. */
async function filesOfDraft(
  db: Db,
  draft: FormDraft,
  referred: Map<string, string>,
  folder: string,
): Promise<FileToPull[]> {
  const uploads = new Set((await listDraftFiles(db, draft)).map(({ digest }) => digest));
  const files = await filesToPull(db, draft, Object.fromEntries(referred), folder);
  return files.filter(({ local, digest }) => local !== 'changed' || uploads.has(digest));
}

export async function pullDraft(
  db: Db,
  draft: FormDraft,
  { folder, force, types }: Destination,
): Promise<string> {
  const local = readContentFile(folder, draft.handle);
  const path = join(folder, local?.file ?? draft.file);
  const isSameText = revisionOf(local?.text) === revisionOf(draft.text);
  if (!isSameText) refuseOtherWorkspace(path, local, draft.workspace, 'the draft');
  const { diagnostics, referred } = await examine(draft, types, {}, await shelfOf(db, draft));
  const files = await filesOfDraft(db, draft, referred, folder);
  if (!force) refuseChanged(files, folder, 'the draft');
  if (isSameText)
    return [...(await writePulledFiles(db, files, folder)), `${path} already matches its draft.`].join('\n');
  if (local && local.file.normalize() !== draft.file.normalize()) {
    throw new Error(`${path} has the handle of the draft ${draft.file}. Rename or remove it first.`);
  }
  // The builder saves half-finished work too, and such a file would stop the build.
  const fault = diagnostics.find(isError);
  if (fault && !force)
    throw new Error(
      `The draft has errors, such as ${formatDiagnostic(fault)}. Pass --force to write it anyway.`,
    );
  const live = await findLive(db, draft.handle);
  // A draft of published text has also seen the file that the published text replaces.
  const replaced =
    live?.isPublished && draft.ancestors.includes(textRevision(live.revision))
      ? [live.deployed, ...live.pulled].map(textRevision)
      : [];
  if (!force && ![...draft.ancestors, ...replaced].includes(revisionOf(local?.text))) {
    if (live && (await findSource(db, live.form, { revision: revisionOf(draft.text) })))
      return `${path} was left alone: its draft is only an earlier published version, which the history has too.`;
    const change = local
      ? 'has changes that the draft does not have'
      : 'was removed after the draft was begun';
    throw new Error(`${path} ${change}. Pass --force to write the draft anyway.`);
  }
  const news = await writePulledFiles(db, files, folder);
  if (!writeContentFile(folder, { file: local?.file ?? draft.file, text: draft.text }, local))
    throw changedMeanwhile(path);
  await noteTaken(db, draft);
  const saver = draft.savedBy + (draft.viaAgent ? ' through an agent' : '');
  news.push(`Wrote ${path}, saved by ${saver} at ${draft.savedAt}. It is a draft that nobody has published.`);
  return news.join('\n');
}

/** A deploy of this text then leaves an edit alone that is published after it. */
function notePulled(db: Db, { handle, revision }: Live): Promise<void> {
  return inTransaction(db, async (transaction) => {
    const live = await findLive(transaction, handle);
    if (!live?.isPublished || live.pulled.includes(revision)) return;
    await putLive(transaction, { ...live, pulled: [...live.pulled, revision].slice(-REMEMBERED_PULLS) });
  });
}

export async function pullPublished(db: Db, live: Live, { folder, force }: Destination): Promise<string> {
  const { handle, form, seq, version, workspace, deployed } = live;
  const source = await findSource(db, form, { seq });
  if (!source)
    throw new Error(
      `${handle} was rolled back to ${version}, whose text is not in the store. Restore its file from git.`,
    );
  const local = readContentFile(folder, handle);
  const [localPath, path] = [join(folder, local?.file ?? source.file), join(folder, source.file)];
  const isRenamed = !!local && local.file.normalize() !== source.file.normalize();
  const isSameText = local?.text === source.text && !isRenamed;
  if (!isSameText) refuseOtherWorkspace(localPath, local, workspace, 'the published form');
  const files = await filesOf(db, live, folder);
  if (!force) refuseChanged(files, folder, 'the published version');
  if (isSameText) {
    const news = await writePulledFiles(db, files, folder);
    await notePulled(db, live);
    return [...news, `${path} already matches the published version ${version}.`].join('\n');
  }
  // The history has each of these texts, so nothing is lost with the file.
  const kept = [deployed, ...(await listEntries(db, form)).map(({ revision }) => revision)];
  if (!force && !kept.map(textRevision).includes(revisionOf(local?.text))) {
    const change = local
      ? 'has changes that the published version does not have'
      : 'was removed after the last deploy';
    throw new Error(`${localPath} ${change}. Pass --force to write the published text anyway.`);
  }
  const news = await writePulledFiles(db, files, folder);
  // One handle has one file, so a change of format replaces the old one.
  if (isRenamed) rmSync(localPath);
  if (!writeContentFile(folder, source, isRenamed ? undefined : local, source.text))
    throw changedMeanwhile(path);
  await notePulled(db, live);
  const instead = isRenamed ? ` in place of ${local.file}` : '';
  news.push(
    `Wrote ${path}${instead}: version ${version}, published by ${live.actor ?? 'nobody known'} at ${live.at}.`,
  );
  return news.join('\n');
}
