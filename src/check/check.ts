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

export interface CheckResult {
  diagnostics: Diagnostic[];
  /** The text of each file that could be read. */
  sources: Map<string, string>;
  tests: number;
}

/** Everything that the build would say about these files and folders, then their tests and their risky edits. */
export function check(paths: string[], against?: string): CheckResult {
  const found: Diagnostic[] = [];
  const result: CheckResult = { diagnostics: [], sources: new Map(), tests: 0 };
  const trees = new Map<string, Map<string, EarlierFile>>();
  const removals = new Map<string, Map<string, EarlierFile>>();

  function earlierIn(dir: string): Map<string, EarlierFile> | undefined {
    if (against !== undefined && !trees.has(dir)) trees.set(dir, filesAt(against, dir));
    return trees.get(dir);
  }

  function checkNewHandle(file: string, reading: ReadResult): Diagnostic[] {
    if (against === undefined) return [];
    const dir = dirname(file);
    if (!removals.has(dir)) removals.set(dir, filesRemovedBefore(against, dir));
    const removed = removals.get(dir)!.get(handleOf(file));
    const definition = removed && readDefinition(removed.read(), removed.name).definition;
    return definition ? reuseOf(definition, reading) : [];
  }

  function checkFile(file: string): void {
    const source = readSource(file, file);
    if (typeof source !== 'string') {
      found.push(source);
      return;
    }
    result.sources.set(file, source);
    const reading = readDefinition(source, file);
    result.tests += reading.tests?.length ?? 0;
    found.push(...reading.diagnostics, ...runTests(reading));
    const earlier = earlierIn(dirname(file))?.get(handleOf(file));
    if (!earlier) {
      found.push(...checkNewHandle(file, reading));
      return;
    }
    const { definition } = readDefinition(earlier.read(), earlier.name);
    if (definition) found.push(...changesSince(definition, reading));
    else
      found.push(
        aboutFile(
          'warning',
          file,
          `it had errors at ${code(against!)}, so nothing was compared`,
          'name the ref that is deployed',
        ),
      );
  }

  for (const path of paths) {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status)
      found.push(
        aboutFile(
          'error',
          path,
          'there is no such file or folder',
          'run this in the folder of the site, or name the files',
        ),
      );
    else if (!status.isDirectory()) checkFile(path);
    else {
      const { diagnostics, files } = readFolder(path);
      found.push(...diagnostics);
      files.forEach(checkFile);
      for (const [handle, { name }] of earlierIn(path) ?? []) {
        if (files.has(handle)) continue;
        found.push(
          aboutFile(
            'warning',
            join(path, name),
            `the form ${code(handle)} is gone`,
            'if you renamed its file, its links and earlier answers stay under the old name',
          ),
        );
      }
    }
  }
  // A folder's files are read twice, because the folder's reading keeps no positions.
  const unique = new Map(found.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]));
  result.diagnostics = [...unique.values()].sort(
    (a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
  );
  return result;
}
