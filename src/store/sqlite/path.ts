import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The absolute path that a `file:` URL names, or nothing for another scheme. */
export function sqlitePath(databaseUrl: string): string | undefined {
  if (!/^file:/i.test(databaseUrl)) return undefined;
  const path = databaseUrl.slice('file:'.length);
  if (path === '' || path.startsWith(':memory:') || /^\/\/(?!\/|localhost\/)/.test(path)) {
    throw new Error(
      `The database URL "${databaseUrl}" names no file. Write file:data/askwell.db or file:/srv/askwell.db.`,
    );
  }
  // Only the form with two slashes is a true URL, in which `%20` is a space.
  return path.startsWith('//') ? fileURLToPath(databaseUrl) : resolve(path);
}
