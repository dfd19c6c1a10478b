import { execFileSync } from 'node:child_process';
import { extname } from 'node:path';
import { handleOf } from '../definition/handle.ts';
import { EXTENSIONS } from '../definition/read.ts';
import { LIMITS } from '../engine/limits.ts';

function git(dir: string, ...args: string[]): string {
  return execFileSync('git', args, {
    cwd: dir,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: LIMITS.definitionBytes * 2,
  });
}

/** The definition files that a folder held at a git ref, by handle. */
export function filesAt(ref: string, dir: string): Map<string, { name: string; read(): string }> {
  let commit: string;
  try {
    commit = git(dir, 'rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`).trim();
  } catch (cause) {
    throw new Error(
      `--against needs a git ref, and git knows no "${ref}" in ${dir}. In a shallow clone, fetch it first.`,
      { cause },
    );
  }
  const names = git(dir, 'ls-tree', '-z', '--name-only', commit, './').split('\0');
  const definitions = names.filter(
    (name) => !/^[._]|^readme\.md$/i.test(name) && EXTENSIONS.includes(extname(name).toLowerCase()),
  );
  return new Map(
    definitions.map((name) => [
      handleOf(name),
      { name, read: () => git(dir, 'show', `${commit}:./${name}`) },
    ]),
  );
}
