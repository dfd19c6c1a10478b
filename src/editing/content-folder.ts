import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { extname, join, sep } from 'node:path';
import { IGNORED, type SourceFile } from '../definition/folder.ts';
import { checkHandle, handleOf } from '../definition/handle.ts';
import { EXTENSIONS } from '../definition/read.ts';
import { Report } from '../syntax/report.ts';
import { LIMITS } from '../engine/limits.ts';
import { Refusal } from '../errors/refusal.ts';
import { encodedLike, revisionOf } from './text.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function isRead(file: string): boolean {
  return !IGNORED.test(file) && EXTENSIONS.includes(extname(file).toLowerCase());
}

/** Refuses a name that is a path, or one that the build would pass over or reject. */
export function checkFileName(handle: string, file: string): void {
  const report = new Report(file, '');
  checkHandle(handle, report);
  if (report.diagnostics.length === 0 && isRead(file) && file.normalize() === handle + extname(file)) return;
  throw new Refusal(
    400,
    `“${handle.slice(0, 80)}” cannot be a handle. Use up to ${LIMITS.keyLength} letters, digits, - and _, starting with a letter or digit.`,
  );
}

/** The file that the build takes for a handle. Letter case does not count, as on macOS and Windows. */
export function readContentFile(folder: string, handle: string): SourceFile | undefined {
  const file = (existsSync(folder) ? readdirSync(folder) : [])
    .sort()
    .find((name) => isRead(name) && handleOf(name).toLowerCase() === handle.toLowerCase());
  if (file === undefined) return undefined;
  try {
    return { file, text: utf8.decode(readFileSync(join(folder, file))) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Refusal(409, `${file} cannot be read as UTF-8 text (${code}).`);
  }
}

/**
 * Replaces `earlier`, or makes a new file, whole or not at all.
 * Gives false, and writes nothing, when the folder no longer holds `earlier`.
 * By default the text gets the line ends and byte order mark of `earlier`.
 */
export function writeContentFile(
  folder: string,
  { file, text }: SourceFile,
  earlier: SourceFile | undefined,
  content = encodedLike(text, earlier?.text),
): boolean {
  const handle = handleOf(file);
  checkFileName(handle, file);
  mkdirSync(folder, { recursive: true });
  const root = realpathSync(folder);
  const path = earlier ? realpathSync(join(root, file)) : join(root, file);
  if (!path.startsWith(root + sep)) {
    throw new Refusal(403, `${file} links to a file outside the content folder. Edit that file itself.`);
  }
  // The loader passes over a name that starts with a dot.
  const partial = join(root, `.${randomUUID()}.partial`);
  try {
    const mode = earlier && statSync(path).mode;
    writeFileSync(partial, content, { flag: 'wx', flush: true, mode });
    if (revisionOf(readContentFile(root, handle)?.text) !== revisionOf(earlier?.text)) return false;
    renameSync(partial, path);
    return true;
  } finally {
    rmSync(partial, { force: true });
  }
}
