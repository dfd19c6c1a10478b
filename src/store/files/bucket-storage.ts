import { openAsBlob } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { askBucket } from './bucket-request.ts';
import type { Bucket } from '../../config/bucket.ts';
import { folderStorage } from './folder-storage.ts';
import { isUploadId, type FileStorage } from './storage.ts';

/** An S3-compatible bucket, for instances that share no disk. */
export function bucketStorage(bucket: Bucket): FileStorage {
  // S3 wants a file's length before its first byte, and a form post does not give it.
  const spoolFolder = join(tmpdir(), `askwell-uploads-${process.getuid?.() ?? 0}`);
  const spool = folderStorage(spoolFolder);

  async function send(method: string, id: string, body?: Blob): Promise<Response> {
    if (!isUploadId(id)) throw new Error('This is not the id of an upload.');
    return askBucket(bucket, { method, id, body });
  }

  return {
    async put(id, content) {
      await spool.put(id, content);
      try {
        await send('PUT', id, await openAsBlob(join(spoolFolder, id)));
      } finally {
        await spool.remove(id);
      }
    },
    open: async (id) => (await send('GET', id)).body!,
    async remove(id) {
      await send('DELETE', id);
    },
    removeUnfinished: (before) => spool.removeUnfinished(before),
  };
}
