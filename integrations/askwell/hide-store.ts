import { resolve, sep } from 'node:path';
import type { Settings } from '../../src/config/settings.ts';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { realPath, uploadsFolder } from '../../src/store/files/location.ts';
import type { VitePlugin } from './vite.ts';

interface DenyingConfig {
  fsDenyGlob: (path: string) => boolean;
}

/** Vite's dev server sends any file of the project to whoever asks, and the answers are among those files. */
export function hideStorePlugin(settings: Settings): VitePlugin {
  const database = sqlitePath(settings.databaseUrl);
  // The database's name is also the start of its logs' names. Some file systems ignore letter case.
  const starts = [...(database ? [realPath(database)] : []), realPath(uploadsFolder(settings)) + sep].map(
    (start) => start.toLowerCase(),
  );
  const isStore = (path: string): boolean => {
    const real = realPath(resolve(path)).toLowerCase();
    return starts.some((start) => real.startsWith(start));
  };
  return {
    name: 'askwell:hide-store',
    apply: 'serve',
    configResolved(resolved) {
      // Setting `server.fs.deny` would replace Vite's own list, which guards `.env` and keys.
      const config = resolved as unknown as DenyingConfig;
      const isDenied = config.fsDenyGlob;
      config.fsDenyGlob = (path) => isDenied(path) || isStore(path);
    },
  };
}
