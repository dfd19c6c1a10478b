import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

const FILE = '.gitignore';

/**
 * Has git ignore `path`, and the same name with each of `suffixes`, through a `.gitignore` beside it. Nothing else
 * is hidden, because the site may keep files of its own in that folder.
 * A path outside the working directory is no part of the project, and is left alone.
 */
export function keepOutOfGit(path: string, suffixes: string[] = []): void {
  if (!resolve(path).startsWith(join(process.cwd(), sep))) return;
  const folder = dirname(resolve(path));
  const file = join(folder, FILE);
  const pattern = `/${basename(path).replace(/[\\*?[ ]/g, '\\$&')}`;
  const wanted = ['', ...suffixes].map((suffix) => pattern + suffix);
  try {
    mkdirSync(folder, { recursive: true });
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    // One that Askwell makes hides itself, and leaves nothing to commit. The project's own must stay in sight.
    if (!text && folder !== process.cwd()) wanted.unshift(`/${FILE}`);
    const lines = text.split(/\r?\n/);
    const missing = wanted.filter((line) => !lines.includes(line));
    if (missing.length === 0) return;
    const gap = text && !text.endsWith('\n') ? '\n' : '';
    appendFileSync(file, `${gap}# Askwell keeps people's answers here.\n${missing.join('\n')}\n`);
  } catch {
    // A folder that cannot be written must not stop a server, and whatever writes there next names the fault.
  }
}
