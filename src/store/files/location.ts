import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { StartError, type Settings } from '../../config/settings.ts';
import { sqlitePath } from '../sqlite/path.ts';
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
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** The folder is made on first use, so a fault would otherwise show only when a visitor sends a file. */
export function refuseUnwritableUploads({ uploads }: Places): void {
  if (!uploads) return;
  let folder = resolve(uploads);
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    accessSync(join(folder, sep), constants.W_OK);
  } catch {
    throw new StartError(
      `ASKWELL_UPLOADS is ${JSON.stringify(uploads)}, but ${folder} is not a writable folder.`,
    );
  }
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
