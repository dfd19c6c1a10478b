import type { ArgsDef, CommandDef, ParsedArgs } from 'citty';
import type { Definition } from '../engine/form.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import type { Addressing } from '../config/urls.ts';
import { readSettings, type Settings } from '../config/settings.ts';
import type { Build } from '../catalogue/build-output.ts';
import { formsWithHandle, registerForm, type FormId } from '../store/forms.ts';
import { inTransaction } from '../store/db.ts';
import { findLive } from '../store/publishing/live.ts';
import type { Store } from '../store/store.ts';
import { CONTENT_FOLDER } from './content-folder.ts';
import { mentionOthers, notInWorkspace, FORM_ARGS, type FormArgs } from './form-args.ts';
import { parseWorkspace } from './workspace.ts';
import { readBuiltSite } from './built-site.ts';
import { withStore } from './with-store.ts';
import { keepContents, type ContentLookup } from '../store/referred/contents.ts';
import { digestsOf } from '../store/referred/version-files.ts';
import { withLists } from '../store/forms/versions.ts';

export interface FormContext {
  form: Definition;
  formId: FormId;
  site: Addressing;
  types: SiteTypes;
  store: Store;
  settings: Settings;
}

interface Sources {
  built?: Build;
  store: Store;
  types: SiteTypes;
}

interface Found {
  form: Definition;
  /** Its files, where the store may not have them. */
  contents?: ContentLookup;
}

/** A handle's definitions: a published one, then those in the built site, the store and the content folder. */
async function* definitionsOf(handle: string, { built, store, types }: Sources): AsyncGenerator<Found> {
  const live = await findLive(store.db, handle);
  if (live?.isPublished) yield { form: (await store.getVersion(live.form, live.version))! };
  for (const form of built?.catalogue.findAll([handle]) ?? [])
    yield { form, contents: built?.catalogue.builtContents };
  for (const { id } of await formsWithHandle(store.db, handle))
    yield* (await store.listVersions(id)).slice(0, 1).map((form) => ({ form }));
  const { readFolder } = await import('../definition/folder.ts');
  const { definitions, contents } = readFolder(CONTENT_FOLDER, { types });
  for (const form of definitions) if (form.handle === handle) yield { form, contents };
}

async function findDefinition(args: FormArgs, sources: Sources): Promise<Found> {
  const wanted = args.workspace === undefined ? undefined : parseWorkspace(args.workspace);
  const others = new Set<string>();
  for await (const found of definitionsOf(args.handle.normalize(), sources)) {
    if (wanted === undefined || found.form.workspace === wanted) return found;
    others.add(found.form.workspace);
  }
  if (wanted !== undefined && others.size > 0) throw notInWorkspace(args.handle, wanted, [...others]);
  throw new Error(
    `Unknown form "${args.handle}". Run this in the folder of the site, with a file's name from ${CONTENT_FOLDER}.`,
  );
}

/** Finds a form in the built site, the store or the content folder, so a command works before the first start too. */
export async function withForm(args: FormArgs, act: (context: FormContext) => Promise<void>): Promise<void> {
  const settings = readSettings();
  const { built, types } = await readBuiltSite(settings);
  const site: Addressing = built?.site ?? { base: '', trailingSlash: 'ignore' };
  await withStore({}, async (store) => {
    const { form, contents } = await findDefinition(args, { built, store, types });
    if (contents) await keepContents(store.db, digestsOf([form]), contents);
    await withLists(store.db, form);
    const { id: formId } = await inTransaction(store.db, (db) => registerForm(db, form));
    if (args.workspace === undefined) await mentionOthers(store, form);
    await act({ form, formId, site, types, store, settings });
  });
}

/** A command that takes a form's handle and `--workspace`, before its own arguments. */
export function formCommand<const Args extends ArgsDef>(
  name: string,
  description: string,
  args: Args,
  act: (context: FormContext, args: ParsedArgs<Args>) => Promise<void>,
): CommandDef {
  return {
    meta: { name, description },
    args: { ...FORM_ARGS, ...args },
    run: ({ args: given }) =>
      withForm(given as FormArgs & ParsedArgs, (context) => act(context, given as ParsedArgs<Args>)),
  };
}
