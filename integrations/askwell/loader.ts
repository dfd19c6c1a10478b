import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AstroError } from 'astro/errors';
import type { Loader, LoaderContext } from 'astro/loaders';
import { z } from 'astro/zod';
import { formatDiagnostic, isError, type Diagnostic } from '../../src/syntax/diagnostic.ts';
import { readFolder, type Folder, type FolderCache } from '../../src/definition/folder.ts';
import type { Definition } from '../../src/engine/form.ts';
import { isSettledBy } from '../../src/definition/site-messages.ts';
import { shared } from './registry.ts';

export interface SurveyCollectionOptions {
  /** The folder that holds your definitions, relative to the project's root. Default: `content/surveys`. */
  base?: string;
}

export interface SurveyCollection {
  type: 'content_layer';
  loader: Loader;
  schema: z.ZodType<Definition>;
}

/** Saving a file or switching branches gives a burst of events, which make one reload. */
const QUIET_MS = 30;

/**
 * The content collection of your forms. An entry's `id` is the form's handle, and its `data` is the
 * checked definition.
 *
 * @example
 * export const collections = { surveys: surveyCollection() };
 */
export function surveyCollection({
  base = 'content/surveys',
}: SurveyCollectionOptions = {}): SurveyCollection {
  const cache: FolderCache = new Map();
  const load = async (context: LoaderContext): Promise<void> => {
    const root = fileURLToPath(context.config.root);
    const referred = new Set<string>();
    const reload = async (): Promise<void> => {
      const folder = readFolder(base, { root, cache, types: shared.types });
      for (const path of folder.referredPaths.difference(referred)) {
        referred.add(path);
        context.watcher?.add(path);
      }
      await sync(context, resolve(root, base), folder);
    };
    watch(context, resolve(root, base), referred, reload);
    await reload();
  };
  // The reader has checked the data, so the schema only carries its type.
  return { type: 'content_layer', loader: { name: 'askwell', load }, schema: z.custom<Definition>() };
}

async function sync(context: LoaderContext, path: string, folder: Folder): Promise<void> {
  const { store, logger, watcher } = context;
  const { definitions, diagnostics, files, sources, contents } = folder;
  const errors = diagnostics.filter(isError);
  const warnings = diagnostics.filter(
    (diagnostic) => !isError(diagnostic) && !isSettledBy(shared.messages, diagnostic),
  );
  for (const warning of warnings) logger.warn(formatDiagnostic(warning));
  if (errors.length > 0 && !watcher) throw buildFailure(errors);
  for (const error of errors) logger.error(formatDiagnostic(error));

  // While its author mends a file in dev, a form stays as it last was.
  const good = new Map(definitions.map((definition) => [definition.handle, definition]));
  const current = [...files.keys()]
    .map((handle) => good.get(handle) ?? (store.get(handle)?.data as Definition | undefined))
    .filter((definition) => definition !== undefined);

  // Writing to the store reloads open pages, and by then the server must know the new version.
  await shared.publish?.(current, { folder: path, sources, contents });
  for (const id of store.keys()) if (!files.has(id)) store.delete(id);
  for (const definition of current) {
    const filePath = files.get(definition.handle)?.replaceAll(sep, '/');
    store.set({ id: definition.handle, data: { ...definition }, digest: definition.version, filePath });
  }
}

function buildFailure(errors: Diagnostic[]): AstroError {
  const heading = `The survey definitions have ${errors.length} ${errors.length === 1 ? 'error' : 'errors'}:`;
  const error = new AstroError([heading, ...errors.map(formatDiagnostic)].join('\n'));
  error.name = 'DefinitionError';
  // The fault is in the author's files, and our stack would bury the list.
  error.stack = '';
  return error;
}

/** `referred` has the paths of the lists and pictures, which may lie outside the folder. */
function watch(
  { watcher, logger }: LoaderContext,
  dir: string,
  referred: Set<string>,
  reload: () => Promise<void>,
): void {
  if (!watcher) return;
  let timer: NodeJS.Timeout | undefined;
  let queue = Promise.resolve();
  const enqueue = (): void => {
    queue = queue
      .then(reload)
      .catch((error: unknown) => logger.error(`Could not reload the forms: ${String(error)}`));
  };
  watcher.add(dir);
  watcher.on('all', (_event, path) => {
    if (!(resolve(path) + sep).startsWith(dir + sep) && !referred.has(resolve(path).normalize())) return;
    clearTimeout(timer);
    timer = setTimeout(enqueue, QUIET_MS);
  });
}
