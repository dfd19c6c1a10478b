import { readdirSync, statSync } from 'node:fs';
import { extname, join, relative, resolve } from 'node:path';
import type { Definition } from '../engine/form.ts';
import { aboutFile, type Diagnostic } from '../syntax/diagnostic.ts';
import { readSource } from './file.ts';
import { handleOf } from './handle.ts';
import { EXTENSIONS, readDefinition, type ReadResult } from './read.ts';
import { code, either } from '../syntax/phrases.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import { LIMITS } from '../engine/limits.ts';
import type { Contents } from '../engine/referred.ts';
import { digestOf, type FileSource } from '../syntax/referred-files.ts';
import { filesInFolder } from './files-on-disk.ts';

/** A definition as its author wrote it. `file` is a name, with no folder. */
export interface SourceFile {
  file: string;
  text: string;
}

export interface Folder {
  /** Those without an error, in the order of their file names. */
  definitions: Definition[];
  diagnostics: Diagnostic[];
  /** The file of every handle, faulty or not. */
  files: Map<string, string>;
  /** The text of each of `definitions`. */
  sources: SourceFile[];
  /** The bytes of the files that `definitions` refer to. */
  contents: Contents;
  /** The path of every file that was asked for, found or not. */
  referredPaths: Set<string>;
}

/** `source` is absent for a file that could not be read. */
type Reading = ReadResult & { source?: string; referredNames?: string[] };

/** Earlier readings by file. Pass the same one again with the same types, and only files that changed are parsed. */
export type FolderCache = Map<string, Reading>;

export interface FolderOptions {
  /** `dir` is resolved against this, and files are named relative to it. By default they are named under `dir`. */
  root?: string;
  cache?: FolderCache;
  types?: SiteTypes;
}

/** Drafts, hidden files and notes on the folder itself. */
export const IGNORED = /^[._]|^readme\.md$/i;
/** Likely meant as definitions, unlike the images and backups that may lie beside them. */
const NEAR_MISS = /\.(txt|toml|yam|jsonc|json5|mdx|markdown)$/i;

/** Reads every definition in a folder, and reports the faults of all of them. */
export function readFolder(dir: string, options: FolderOptions = {}): Folder {
  const { root } = options;
  const path = resolve(root ?? '', dir);
  const shown = root === undefined ? dir : relative(root, path);
  const folder: Folder = {
    definitions: [],
    diagnostics: [],
    files: new Map(),
    sources: [],
    contents: new Map(),
    referredPaths: new Set(),
  };
  const warn = (file: string, message: string, fix: string): void => {
    folder.diagnostics.push(aboutFile('warning', file, message, fix));
  };
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const fix = `create it, and add a definition such as ${code(join(shown, 'feedback.yaml'))}`;
    warn(shown, 'there is no such folder, so the site has no forms', fix);
    return folder;
  }

  const referred = filesInFolder(path, root);
  const taken = new Map<string, string>();
  const entries = readdirSync(path, { withFileTypes: true }).filter(({ name }) => !IGNORED.test(name));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const file = join(shown, entry.name);
    if (entry.isDirectory()) {
      // One that holds only lists and pictures is as it should be.
      if (holdsDefinitions(join(path, entry.name)))
        warn(file, 'subfolders are not read', 'move its definitions up, or start its name with `_`');
    } else if (EXTENSIONS.includes(extname(file).toLowerCase())) {
      const handle = handleOf(file);
      // Two pages that differ only in case are one file on macOS and Windows.
      const rival = taken.get(handle.toLowerCase());
      const reading = readFile(join(path, entry.name), file, referred, options);
      const { definition, diagnostics, source, contents = [], referredNames = [] } = reading;
      for (const name of referredNames) folder.referredPaths.add(resolve(path, name));
      if (rival === undefined) {
        taken.set(handle.toLowerCase(), entry.name);
        folder.files.set(handle, file);
        if (definition) folder.definitions.push(definition);
        if (definition && source) folder.sources.push({ file: entry.name, text: source });
        for (const [digest, bytes] of contents) folder.contents.set(digest, bytes);
      } else {
        const message = `the handle ${code(handle)} is already taken by ${code(rival)}`;
        folder.diagnostics.push(aboutFile('error', file, message, 'rename or remove one of the two files'));
      }
      for (const diagnostic of diagnostics) folder.diagnostics.push(diagnostic);
    } else if (NEAR_MISS.test(file)) {
      warn(file, 'this file is not read', `end its name in ${either(EXTENSIONS)}, or start it with \`_\``);
    }
  }
  return folder;
}

function holdsDefinitions(folder: string): boolean {
  try {
    return readdirSync(folder, { recursive: true, withFileTypes: true }).some(
      ({ name }) => !IGNORED.test(name) && EXTENSIONS.includes(extname(name).toLowerCase()),
    );
  } catch {
    // One that cannot be opened may.
    return true;
  }
}

/** Whether the files that a reading asked for are as they were. A faulty one keeps no digests to compare. */
function hasSameFiles({ definition, referredNames = [] }: Reading, files: FileSource): boolean {
  return referredNames.every((name) => {
    const found = definition && files(name, LIMITS.referredBytes);
    return found instanceof Uint8Array && digestOf(found) === definition?.files?.[name];
  });
}

function readFile(path: string, file: string, files: FileSource, { cache, types }: FolderOptions): Reading {
  const source = readSource(path, file);
  if (typeof source !== 'string') return { diagnostics: [source] };
  const earlier = cache?.get(file);
  if (earlier?.source === source && hasSameFiles(earlier, files)) return earlier;
  const referredNames: string[] = [];
  const noting: FileSource = (name, maxBytes) => {
    referredNames.push(name);
    return files(name, maxBytes);
  };
  // Without `locate`, which would keep the file's whole tree alive.
  const { definition, diagnostics, contents } = readDefinition(source, file, types, noting);
  const reading = { source, definition, diagnostics, contents, referredNames };
  cache?.set(file, reading);
  return reading;
}
