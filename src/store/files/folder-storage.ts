import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { isUploadId, type FileStorage } from './storage.ts';

/** A new name survives a power cut only once its folder is flushed. Windows cannot flush one. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

async function makeFolder(path: string): Promise<void> {
  const first = await mkdir(path, { recursive: true, mode: 0o700 });
  for (let made = path; first && made.startsWith(first); made = dirname(made))
    await syncFolder(dirname(made));
}

/** `folder` is absolute, and is made on first use. */
export function folderStorage(folder: string): FileStorage {
  const unfinished = join(folder, 'unfinished');

  function pathOf(id: string): string {
    if (!isUploadId(id)) throw new Error('This is not the id of an upload.');
    return join(folder, id);
  }

  return {
    async put(id, content) {
      const path = pathOf(id);
      const draft = join(unfinished, id);
      await makeFolder(unfinished);
      try {
        await writeFile(draft, content, { mode: 0o600, flush: true });
        await rename(draft, path);
        await syncFolder(folder);
      } catch (error) {
        await Promise.all([rm(draft, { force: true }), rm(path, { force: true })]);
        throw error;
      }
    },
    open: async (id) =>
      Readable.toWeb((await open(pathOf(id))).createReadStream()) as ReadableStream<Uint8Array>,
    remove: async (id) => rm(pathOf(id), { force: true }),
    async removeUnfinished(before) {
      for (const name of existsSync(unfinished) ? await readdir(unfinished) : []) {
        const path = join(unfinished, name);
        // A write under way may finish between the listing and this look.
        const status = await stat(path).catch(() => undefined);
        if (status && status.mtime < before) await rm(path, { force: true });
      }
    },
  };
}
