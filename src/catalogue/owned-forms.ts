import type { Definition } from '../engine/form.ts';
import { localise } from '../i18n/localise.ts';
import { allForms, formsWithHandle, type FormId, type StoredForm } from '../store/forms.ts';
import { holdingsOf, isEmpty } from '../store/holdings.ts';
import type { Store } from '../store/store.ts';
import type { Catalogue } from './catalogue.ts';

/** A form as its owners see it. One whose file is gone, or now names another workspace, stays with its answers. */
export interface OwnedForm {
  /** The only way to what the store holds for it. */
  id: FormId;
  handle: string;
  name: string;
  workspace: string;
  /** Today's, or the last that was served. */
  definition: Definition;
  isLive: boolean;
}

export interface Sources {
  catalogue: Catalogue;
  store: Store;
}

async function owned({ catalogue, store }: Sources, form: StoredForm): Promise<OwnedForm | undefined> {
  const { id, handle, workspace, recency } = form;
  const served = catalogue.find(handle);
  const isLive = served?.workspace === workspace;
  // It was moved away, and nothing has come since.
  if (!isLive && recency === 0 && isEmpty(await holdingsOf(store.db, id))) return undefined;
  const definition = isLive ? served : (await store.listVersions(id))[0];
  return definition && { id, handle, name: localise(definition).form.name, workspace, definition, isLive };
}

/** The workspace whose file has the handle, or had it last. */
export async function workspaceWith(
  { catalogue, store }: Sources,
  handle: string,
): Promise<string | undefined> {
  const form =
    catalogue.find(handle) ?? (await formsWithHandle(store.db, handle)).find(({ recency }) => recency > 0);
  return form?.workspace;
}

/** Another workspace's form is not told apart from one that does not exist. */
export async function findOwnedForm(
  sources: Sources,
  workspace: string,
  handle: string,
): Promise<OwnedForm | undefined> {
  const namesakes = await formsWithHandle(sources.store.db, handle.normalize());
  const form = namesakes.find((each) => each.workspace === workspace);
  return form && owned(sources, form);
}

export async function formsOf(sources: Sources, workspace: string): Promise<OwnedForm[]> {
  const stored = (await allForms(sources.store.db)).filter((form) => form.workspace === workspace);
  const forms = await Promise.all(stored.map((form) => owned(sources, form)));
  return forms.filter((form) => form !== undefined).sort((a, b) => a.handle.localeCompare(b.handle));
}

/** What names the form in a command. Unless it is served, its handle alone may stand for another workspace's. */
export function formArguments({ handle, workspace, isLive }: OwnedForm): string {
  return isLive ? handle : `${handle} --workspace ${workspace}`;
}
