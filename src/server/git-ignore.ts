import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

const FILE = '.gitignore';
const EVERYTHING = '*';

/**
 * Has git ignore `path`, and the same name with each of `suffixes`. Call it before the folder around `path` is made:
 * a new folder is Askwell's, and is ignored whole. In one that the site already has, nothing else is hidden.
 * A path outside the working directory is no part of the project, and is left alone.
 */
export function keepOutOfGit(path: string, suffixes: string[] = []): void {
  if (!resolve(path).startsWith(join(process.cwd(), sep))) return;
  const folder = dirname(path);
  const file = join(folder, FILE);
  const pattern = `/${basename(path).replace(/[\\*?[ ]/g, '\\$&')}`;
  try {
    const isNew = mkdirSync(folder, { recursive: true }) !== undefined;
    const wanted = isNew ? [EVERYTHING] : ['', ...suffixes].map((suffix) => pattern + suffix);
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    const lines = text.split(/\r?\n/);
    const missing = wanted.filter((line) => !lines.includes(line));
    if (lines.includes(EVERYTHING) || missing.length === 0) return;
    const gap = text && !text.endsWith('\n') ? '\n' : '';
    appendFileSync(file, `${gap}# Askwell keeps people's answers here.\n${missing.join('\n')}\n`);
  } catch {
    // A folder that cannot be written must not stop a server, and whatever writes there next names the fault.
  }
}
