import { execFileSync } from 'node:child_process';
import { extname } from 'node:path';
import { handleOf } from '../definition/handle.ts';
import { EXTENSIONS } from '../definition/read.ts';
import { LIMITS } from '../engine/limits.ts';
import { IGNORED } from '../definition/folder.ts';
import { filesInFolder } from '../definition/files-on-disk.ts';
import type { FileSource } from '../syntax/referred-files.ts';

function git(dir: string, ...args: string[]): string {
  return execFileSync('git', args, {
    cwd: dir,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: LIMITS.definitionBytes * 2,
  });
}

export interface EarlierFile {
  name: string;
  read(): string;
  /** What it referred to, as that was then. */
  files: FileSource;
}

function commitOf(ref: string, dir: string): string {
  try {
    return git(dir, 'rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`).trim();
  } catch (cause) {
    const message = `--against needs a git ref, and git knows no "${ref}" in ${dir}.`;
    throw new Error(`${message} In a shallow clone, fetch it first.`, { cause });
  }
}

function isDefinition(name: string): boolean {
  return !IGNORED.test(name) && !name.includes('/') && EXTENSIONS.includes(extname(name).toLowerCase());
}

function referredAt(commit: string, dir: string): FileSource {
  return (name, maxBuffer) => {
    try {
      return execFileSync('git', ['show', `${commit}:./${name}`], { cwd: dir, stdio: 'pipe', maxBuffer });
    } catch {
      // Git may not track it, as when a script makes it.
      return filesInFolder(dir)(name, maxBuffer);
    }
  };
}

function fileAt(commit: string, dir: string, name: string): EarlierFile {
  return { name, read: () => git(dir, 'show', `${commit}:./${name}`), files: referredAt(commit, dir) };
}

/** The definition files that a folder held at a git ref, by handle. */
export function filesAt(ref: string, dir: string): Map<string, EarlierFile> {
  const commit = commitOf(ref, dir);
  const names = git(dir, 'ls-tree', '-z', '--name-only', commit, './').split('\0');
  return new Map(names.filter(isDefinition).map((name) => [handleOf(name), fileAt(commit, dir, name)]));
}

/** The definition files that left a folder on the way to a git ref, by handle, each as it last was. */
export function filesRemovedBefore(ref: string, dir: string): Map<string, EarlierFile> {
  const removals = ['--first-parent', '-m', '--diff-filter=D', '--no-renames', '--reverse'];
  // No file's name starts with a slash, so that marks a commit.
  const listing = ['-z', '--name-only', '--relative', '--no-show-signature', '--format=/%H'];
  const log = git(dir, 'log', ...removals, ...listing, commitOf(ref, dir), '--', '.');
  const removed = new Map<string, EarlierFile>();
  let commit = '';
  for (const entry of log.split(/\0\n?/)) {
    if (entry.startsWith('/')) commit = entry.slice(1);
    else if (isDefinition(entry)) removed.set(handleOf(entry), fileAt(`${commit}^`, dir, entry));
  }
  return removed;
}
