/** The files that a definition on disk refers to. */
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { code } from '../syntax/phrases.ts';
import { NO_SUCH_FILE, type FileFault, type FileSource } from '../syntax/referred-files.ts';

export const OUTSIDE_SITE: FileFault = {
  problem: 'is outside the site',
  fix: 'copy it into the site’s folder, such as beside the definition',
};

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The nearest folder with a `package.json`. Without one, the working folder if it holds this one, or else this one. */
export function siteRootOf(folder: string): string {
  const start = resolve(folder);
  for (let each = start; each !== dirname(each); each = dirname(each))
    if (existsSync(join(each, 'package.json'))) return each;
  return isInside(process.cwd(), start) ? process.cwd() : start;
}

/** Each folder's entries, by their names with accents composed. */
type Listings = Map<string, Map<string, string>>;

/** Letter case must match, as on the server. An accent may be spelled either way, as macOS and Linux differ. */
function find(folder: string, name: string, listings: Listings): string | FileFault {
  let path = folder;
  for (const part of name.split('/')) {
    if (!listings.has(path))
      listings.set(path, new Map(readdirSync(path).map((each) => [each.normalize(), each])));
    const entries = listings.get(path)!;
    const entry = part === '..' ? part : entries.get(part);
    if (!entry) {
      const near = entries.keys().find((each) => each.toLowerCase() === part.toLowerCase());
      return near ? { ...NO_SUCH_FILE, fix: `did you mean ${code(near)}?` } : NO_SUCH_FILE;
    }
    path = join(path, entry);
  }
  return path;
}

/** `root` is the site's folder, which neither a name nor a link may leave. Make a new one for each reading. */
export function filesInFolder(folder: string, root = siteRootOf(folder)): FileSource {
  const listings: Listings = new Map();
  return (name, maxBytes) => {
    // A content folder may itself lie outside the site.
    if (![root, folder].some((each) => isInside(each, resolve(folder, name)))) return OUTSIDE_SITE;
    try {
      const found = find(folder, name, listings);
      if (typeof found !== 'string') return found;
      const path = realpathSync(found);
      if (![root, folder].some((each) => isInside(realpathSync(each), path))) return OUTSIDE_SITE;
      const status = statSync(path);
      if (!status.isFile()) return { problem: 'is not a plain file', fix: 'name a file' };
      return status.size > maxBytes ? { size: status.size } : readFileSync(path);
    } catch (error) {
      const { code: cause } = error as NodeJS.ErrnoException;
      if (cause === 'ENOENT' || cause === 'ENOTDIR') return NO_SUCH_FILE;
      return { problem: `cannot be read (${cause})`, fix: 'check its permissions' };
    }
  };
}

/** For the definition at this path. */
export function filesBeside(definitionPath: string): FileSource {
  return filesInFolder(dirname(definitionPath));
}
