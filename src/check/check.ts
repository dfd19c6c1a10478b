import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { aboutFile, type Diagnostic } from '../syntax/diagnostic.ts';
import { readSource } from '../definition/file.ts';
import { readFolder } from '../definition/folder.ts';
import { handleOf } from '../definition/handle.ts';
import { readDefinition, type ReadResult } from '../definition/read.ts';
import { code } from '../syntax/phrases.ts';
import { changesSince, reuseOf } from './changes.ts';
import { filesAt, filesRemovedBefore, type EarlierFile } from './git.ts';
import { runTests } from './run-tests.ts';
import { BUILT_IN_TYPES } from '../fields/custom/site-types.ts';
import { filesBeside } from '../definition/files-on-disk.ts';

export interface CheckResult {
  diagnostics: Diagnostic[];
  /** The text of each file that could be read. */
  sources: Map<string, string>;
  tests: number;
}

/** Asks git once for each folder. Without a ref there are no earlier files. */
function byFolder(ref: string | undefined, list: typeof filesAt): (dir: string) => Map<string, EarlierFile> {
  const known = new Map<string, Map<string, EarlierFile>>();
  return (dir) => {
    if (ref !== undefined && !known.has(dir)) known.set(dir, list(ref, dir));
    return known.get(dir) ?? new Map<string, EarlierFile>();
  };
}

/** Everything that the build would say about these files and folders, then their tests and their risky edits. */
export function check(paths: string[], against?: string, types = BUILT_IN_TYPES): CheckResult {
  const result: CheckResult = { diagnostics: [], sources: new Map(), tests: 0 };
  const earlierIn = byFolder(against, filesAt);
  const removedIn = byFolder(against, filesRemovedBefore);

  function compare(file: string, reading: ReadResult): Diagnostic[] {
    const [dir, handle] = [dirname(file), handleOf(file)];
    const kept = earlierIn(dir).get(handle);
    const earlier = kept ?? removedIn(dir).get(handle);
    const definition =
      earlier && readDefinition(earlier.read(), earlier.name, types, earlier.files).definition;
    if (definition) return kept ? changesSince(definition, reading) : reuseOf(definition, reading);
    if (!kept) return [];
    const message = `it had errors at ${code(against!)}, so nothing was compared`;
    return [aboutFile('warning', file, message, 'name the ref that is deployed')];
  }

  function checkFile(file: string): Diagnostic[] {
    const source = readSource(file, file);
    if (typeof source !== 'string') return [source];
    result.sources.set(file, source);
    const reading = readDefinition(source, file, types, filesBeside(file));
    result.tests += reading.tests?.length ?? 0;
    return [...reading.diagnostics, ...runTests(reading, types), ...compare(file, reading)];
  }

  function checkFolder(dir: string): Diagnostic[] {
    const { diagnostics, files } = readFolder(dir, { types });
    const found = [...diagnostics, ...[...files.values()].flatMap(checkFile)];
    const fix = 'if you renamed its file, its links and earlier answers stay under the old name';
    for (const [handle, { name }] of earlierIn(dir)) {
      if (!files.has(handle))
        found.push(aboutFile('warning', join(dir, name), `the form ${code(handle)} is gone`, fix));
    }
    return found;
  }

  const found = paths.flatMap((path) => {
    const status = statSync(path, { throwIfNoEntry: false });
    if (status) return status.isDirectory() ? checkFolder(path) : checkFile(path);
    const fix = 'run this in the folder of the site, or name the files';
    return aboutFile('error', path, 'there is no such file or folder', fix);
  });
  // A folder's files are read twice, because the folder's reading keeps no positions.
  const unique = new Map(found.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]));
  result.diagnostics = [...unique.values()].sort(
    (a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
  );
  return result;
}
