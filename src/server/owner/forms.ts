import type { Definition } from '../../engine/form.ts';
import { localise } from '../../i18n/localise.ts';
import type { Services } from '../services.ts';

/** A form as its owners see it. One whose file is gone stays, as long as the store knows it. */
export interface OwnedForm {
  handle: string;
  name: string;
  workspace: string;
  /** Today's, or the last that was served. */
  definition: Definition;
  isLive: boolean;
}

type Sources = Pick<Services, 'site' | 'store'>;

function owned(definition: Definition, isLive: boolean): OwnedForm {
  const { handle, workspace } = definition;
  return { handle, name: localise(definition).form.name, workspace, definition, isLive };
}

/** Whatever its workspace. Callers that act for someone use `findForm`. */
export async function anyForm({ site, store }: Sources, handle: string): Promise<OwnedForm | undefined> {
  const live = site.definitions.find((definition) => definition.handle === handle);
  const definition = live ?? (await store.listVersions(handle))[0];
  return definition && owned(definition, !!live);
}

/** Another workspace's form is not told apart from one that does not exist. */
export async function findForm(
  sources: Sources,
  workspace: string,
  handle: string,
): Promise<OwnedForm | undefined> {
  const form = await anyForm(sources, handle.normalize());
  return form?.workspace === workspace ? form : undefined;
}

export async function formsOf(sources: Sources, workspace: string): Promise<OwnedForm[]> {
  const live = sources.site.definitions.map((definition) => owned(definition, true));
  const served = new Set(live.map(({ handle }) => handle));
  const gone = (await sources.store.listHandles()).filter((handle) => !served.has(handle));
  const retired = await Promise.all(gone.map((handle) => anyForm(sources, handle)));
  return [...live, ...retired]
    .filter((form): form is OwnedForm => form?.workspace === workspace)
    .sort((a, b) => a.handle.localeCompare(b.handle));
}
