import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { StartError, type Settings } from '../settings.ts';
import { sqlitePath } from '../store/sqlite/path.ts';
import { bucketStorage } from './bucket-storage.ts';
import { folderStorage } from './folder-storage.ts';
import type { FileStorage } from './storage.ts';

type Places = Pick<Settings, 'uploads' | 'bucket' | 'databaseUrl'>;

export function uploadsFolder({ uploads, databaseUrl }: Places): string {
  if (uploads) return resolve(uploads);
  const database = sqlitePath(databaseUrl);
  return database ? join(dirname(database), 'uploads') : resolve('data/uploads');
}

export function openFiles(settings: Places): FileStorage {
  return settings.bucket ? bucketStorage(settings.bucket) : folderStorage(uploadsFolder(settings));
}

/** Follows links as far as the path exists. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

export function refusePublicUploads(settings: Places, webRoot: string): void {
  if (settings.bucket) return;
  const folder = uploadsFolder(settings);
  const root = realPath(resolve(webRoot));
  if (!join(realPath(folder), sep).startsWith(join(root, sep))) return;
  throw new StartError(
    `The uploads folder ${folder} is inside ${root}, whose files are public. Set ASKWELL_UPLOADS to a folder outside it.`,
  );
}
