import { openAsBlob } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AwsV4Signer } from 'aws4fetch';
import type { Bucket } from './bucket.ts';
import { folderStorage } from './folder-storage.ts';
import { isUploadId, type FileStorage } from './storage.ts';

/** Time for the largest file to cross a slow link to the bucket. */
const PUT_MS = 10 * 60_000;
const ANSWER_MS = 30_000;

/** An S3-compatible bucket, for instances that share no disk. */
export function bucketStorage({ url, ...signing }: Bucket): FileStorage {
  // S3 wants a file's length before its first byte, and a form post does not give it.
  const spoolFolder = join(tmpdir(), `askwell-uploads-${process.getuid?.() ?? 0}`);
  const spool = folderStorage(spoolFolder);

  async function send(method: string, id: string, body?: Blob): Promise<Response> {
    if (!isUploadId(id)) throw new Error('This is not the id of an upload.');
    const { headers } = await new AwsV4Signer({ ...signing, service: 's3', method, url: url + id }).sign();
    // Only until the headers come: a download then goes at its reader's pace.
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), body ? PUT_MS : ANSWER_MS);
    const response = await fetch(url + id, {
      method,
      headers,
      body,
      redirect: 'error',
      signal: patience.signal,
    }).finally(() => clearTimeout(timer));
    if (response.ok && method === 'GET') return response;
    const code = /<Code>(\w+)</.exec(await response.text())?.[1];
    if (response.ok || (method === 'DELETE' && code === 'NoSuchKey')) return response;
    throw new Error(`The bucket answered a ${method} with ${response.status} ${code ?? ''}`.trim());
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
