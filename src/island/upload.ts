import { actionFor } from '../engine/action.ts';
import { faultFor, type Fault } from '../engine/faults.ts';
import type { FileReference } from '../engine/submission.ts';
import type { Slot } from '../engine/verdict.ts';
import { brokenFileRule, type FileField } from '../fields/file/accept.ts';
import type { LiveForm, PageData } from './live-form.ts';

interface Reply {
  file?: FileReference;
  errors?: Fault[];
}

/** The stored file, or the message that says why there is none. */
export type Uploaded = FileReference | string;

/** A slow upload may take as long as it needs. Only one that stands still for this long is given up. */
const STALL_MS = 60_000;

function uploadUrl({ action }: PageData, query: Record<string, string>): string {
  return `${actionFor(action, 'upload')}&${new URLSearchParams(query).toString()}`;
}

/** If this fails, the server's sweep of unclaimed files removes it later. */
export function deleteUpload(data: PageData, { id }: FileReference): void {
  fetch(uploadUrl(data, { id }), { method: 'DELETE' }).catch(() => undefined);
}

/** Sends one file, by `XMLHttpRequest` because `fetch` reports no progress. Aborting leaves nothing stored. */
export function upload(
  { data, key }: LiveForm,
  { field, path }: Slot<FileField>,
  file: File,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Uploaded> {
  const { messages } = data;
  return new Promise((resolve) => {
    const brokenRule = brokenFileRule(field, file);
    if (brokenRule) {
      resolve(faultFor(data, field, path, brokenRule).message);
      return;
    }
    const request = new XMLHttpRequest();
    let timer: number | undefined;
    let isAllSent = false;

    function restartTimer(): void {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        resolve(messages.uploadStalled!);
        request.abort();
      }, STALL_MS);
    }

    request.upload.onprogress = ({ loaded, total }) => {
      restartTimer();
      if (total) onProgress(loaded / total);
    };
    request.upload.onload = () => {
      isAllSent = true;
    };
    request.onloadend = () => {
      clearTimeout(timer);
      const reply = request.response as Reply | null;
      if (reply?.file && signal.aborted) deleteUpload(data, reply.file);
      resolve(reply?.file ?? reply?.errors?.[0]?.message ?? messages.uploadFailed!);
    };
    signal.addEventListener('abort', () => {
      resolve(messages.uploadCancelled!);
      // The server keeps a file that has arrived whole, and only its reply has the id to delete it by.
      if (!isAllSent) request.abort();
    });
    request.open('POST', uploadUrl(data, { field: path, name: file.name }));
    // Ties the file to the response, which may be sent without it.
    request.setRequestHeader('Idempotency-Key', key);
    request.responseType = 'json';
    request.send(file);
    restartTimer();
  });
}
