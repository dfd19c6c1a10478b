/** Puts a definition's files beside it on disk. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesInFolder, isInside, OUTSIDE_SITE, siteRootOf } from '../../definition/files-on-disk.ts';
import { digestOf, NO_SUCH_FILE } from '../../syntax/referred-files.ts';

/** The digest of what the folder has under a name, or nothing where that name is free. Throws if neither holds. */
export function localDigest(folder: string, name: string): string | undefined {
  const found = filesInFolder(folder)(name, Infinity);
  if (found instanceof Uint8Array) return digestOf(found);
  if (found === NO_SUCH_FILE || 'size' in found) return undefined;
  const problem =
    found.problem === NO_SUCH_FILE.problem ? 'differs from a file there only in letter case' : found.problem;
  throw new Error(`${join(folder, name)} ${problem}, so nothing was written.`);
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

/** Whole or not at all, and never through a link that leads out of the site. */
export function writeReferredFile(folder: string, name: string, bytes: Uint8Array): void {
  const path = join(folder, name);
  const real = realpathSync(nearestExisting(path));
  if (![folder, siteRootOf(folder)].some((each) => isInside(realpathSync(each), real)))
    throw new Error(`${path} ${OUTSIDE_SITE.problem}, so it was not written.`);
  const target = existsSync(path) ? real : path;
  mkdirSync(dirname(target), { recursive: true });
  const partial = join(dirname(target), `.${randomUUID()}.partial`);
  try {
    writeFileSync(partial, bytes, { flag: 'wx', flush: true });
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
