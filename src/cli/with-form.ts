import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Definition } from '../engine/form.ts';
import { loadFieldTypes } from '../fields/custom/load.ts';
import { installFieldTypes } from '../fields/custom/registry.ts';
import type { Addressing } from '../render/urls.ts';
import { readSettings, type Settings } from '../server/settings.ts';
import { readSiteFile } from '../server/site-file.ts';
import { SITE_FILE } from '../server/site.ts';
import { openStore } from '../server/store/open.ts';
import type { Store } from '../server/store/store.ts';
import { CONTENT_FOLDER } from './content-folder.ts';

export const HANDLE = {
  type: 'positional',
  required: true,
  description: 'The name of the form’s file, without its extension',
} as const;

export interface FormContext {
  form: Definition;
  site: Addressing;
  store: Store;
  settings: Settings;
}

/** Finds a form in the built site, the store or the content folder, so a command works before the first start too. */
export async function withForm(handle: string, act: (context: FormContext) => Promise<void>): Promise<void> {
  const settings = readSettings();
  const builtFile = pathToFileURL(`dist/server/${SITE_FILE}`);
  const built = existsSync(builtFile) ? readSiteFile(builtFile) : undefined;
  await (built ? installFieldTypes(built.fieldTypes) : loadFieldTypes());
  const store = await openStore(settings.databaseUrl);
  try {
    const isIt = (definition: Definition): boolean => definition.handle === handle.normalize();
    const form =
      built?.definitions.find(isIt) ??
      (await store.listVersions(handle.normalize()))[0] ??
      (await import('../definition/folder.ts')).readFolder(CONTENT_FOLDER).definitions.find(isIt);
    if (!form)
      throw new Error(
        `Unknown form "${handle}". Run this in the folder of the site, with a file's name from ${CONTENT_FOLDER}.`,
      );
    await act({ form, site: built ?? { base: '', trailingSlash: 'ignore' }, store, settings });
  } finally {
    await store.close();
  }
}
