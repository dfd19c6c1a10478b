import { aboutFile, type Diagnostic } from '../syntax/diagnostic.ts';
import type { SourceFile } from '../definition/folder.ts';
import { handleOf } from '../definition/handle.ts';
import { examine, type Examined } from '../check/examine.ts';
import { readDefinition } from '../definition/read.ts';
import { code } from '../syntax/phrases.ts';
import type { Services } from '../services/services.ts';
import { workspaceWith, findOwnedForm } from '../catalogue/owned-forms.ts';
import { readContentFile } from './content-folder.ts';
import { liveSource } from './deployed.ts';
import { findDraft, listDrafts, type FormDraft } from '../store/drafts.ts';
import { plainText, revisionOf } from './text.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import type { FileShelf } from '../check/file-shelf.ts';
import { filesInFolder } from '../definition/files-on-disk.ts';
import { shelfOf } from './files/shelf.ts';

export type EditingServices = Pick<Services, 'site' | 'catalogue' | 'store'>;

/** All that one workspace may know of a handle's text. */
export interface WorkingCopy {
  workspace: string;
  handle: string;
  /** The content file under `astro dev`, or else the live text, published or deployed. */
  original?: SourceFile;
  draft?: FormDraft;
  /** Whichever of the two an edit starts from. */
  current?: SourceFile;
  /** The handle is another workspace's, or differs from one in use only by letter case. */
  isTaken: boolean;
  /** Those that its text may use. */
  types: SiteTypes;
  /** The files that its text may name, as they are now. */
  shelf: () => Promise<FileShelf>;
}

export async function workingCopy(
  services: EditingServices,
  workspace: string,
  handle: string,
): Promise<WorkingCopy> {
  const { site, store } = services;
  const { types } = services.catalogue;
  const draft = await findDraft(store.db, workspace, handle);
  const found = site.contentFolder
    ? readContentFile(site.contentFolder, handle)
    : await liveSource(store.db, site, handle);
  // A file on disk can be ahead of the forms that are served.
  const onDisk =
    site.contentFolder && found
      ? readDefinition(found.text, found.file, types, filesInFolder(site.contentFolder)).definition
      : undefined;
  const owner = onDisk?.workspace ?? (await workspaceWith(services, handle));
  const isTaken =
    found || owner !== undefined
      ? owner !== workspace || (!!found && handleOf(found.file) !== handle)
      : !draft && (await hasRival(services, handle));
  const original = isTaken ? undefined : found;
  const edited = draft ?? original;
  const current = edited && { file: (original ?? edited).file, text: plainText(edited.text) };
  const shelf = (): Promise<FileShelf> => shelfOf(store.db, { workspace, handle }, site.contentFolder);
  return { workspace, handle, original, draft, current, isTaken, types, shelf };
}

async function hasRival({ store }: EditingServices, handle: string): Promise<boolean> {
  const drafted = (await listDrafts(store.db)).map((draft) => draft.handle);
  const known = [...(await store.listHandles()), ...drafted];
  return known.some((other) => other.toLowerCase() === handle.toLowerCase());
}

/** Whether a new form may have the handle. */
export async function isHandleFree(services: EditingServices, copy: WorkingCopy): Promise<boolean> {
  return !copy.current && !copy.isTaken && !(await findOwnedForm(services, copy.workspace, copy.handle));
}

export function handleFrom(name: string, longest: number): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['form'];
  return words.join('-').slice(0, longest).replace(/-$/, '');
}

/** A deploy has changed, added or removed the file since the draft was begun. */
export function hasDiverged({ draft, original }: WorkingCopy): boolean {
  return !!draft && ![revisionOf(draft.text), ...draft.ancestors].includes(revisionOf(original?.text));
}

/** The build's own reading, and the two rules that keep an edit inside its workspace. */
export async function readEdit(
  { workspace, handle, isTaken, types, shelf }: WorkingCopy,
  { file, text }: SourceFile,
  wanted?: Parameters<typeof examine>[2],
): Promise<Examined> {
  const examined = await examine({ file, text }, types, wanted, await shelf());
  const { definition, diagnostics, workspaceAt } = examined;
  const faults: Diagnostic[] = [];
  if (isTaken)
    faults.push(aboutFile('error', file, `the handle ${code(handle)} is already taken`, 'choose another'));
  if (definition && definition.workspace !== workspace) {
    const message = `this would put the form in the workspace ${code(definition.workspace)}, and the Studio cannot move one`;
    const fix = `write ${code(`workspace: ${workspace}`)}`;
    faults.push({ ...aboutFile('error', file, message, fix), ...workspaceAt });
  }
  return {
    ...examined,
    definition: faults.length > 0 ? undefined : definition,
    diagnostics: [...faults, ...diagnostics],
  };
}
