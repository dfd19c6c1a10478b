import type { FileKind } from '../../../syntax/readers/control.ts';
import { megabytes } from '../../../syntax/readers/sizes.ts';
import type { UploadReply } from '../saving/protocol.ts';
import { pageData } from '../state.ts';

interface Sending {
  signal: AbortSignal;
  /** With the share that has gone, from 0 to 1. */
  onProgress: (share: number) => void;
}

/** Gives the name by which the text can refer to the file, or rejects with the cause in words. */
export function sendFile(file: File, kind: FileKind, { signal, onProgress }: Sending): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const fail = (words: string): void => reject(new Error(words));
  if (file.size > kind.maxBytes) {
    fail(
      `${file.name} is too large, at ${megabytes(file.size)}. Keep a ${kind.noun} to ${megabytes(kind.maxBytes)}.`,
    );
    return promise;
  }
  const body = new FormData();
  body.set('person', pageData.draft.person.id);
  body.set('kind', kind.noun);
  body.set('file', file);
  // `fetch` does not tell how much has been sent.
  const request = new XMLHttpRequest();
  request.open('POST', pageData.draft.urls.files);
  request.setRequestHeader('Accept', 'application/json');
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
  request.onerror = () =>
    fail(`${file.name} was not uploaded, because the server cannot be reached. Try again.`);
  request.onabort = () => fail(`${file.name} was not uploaded.`);
  request.onload = () => {
    // A proxy's page is no JSON.
    const { name, error } = (request.response ?? {}) as Partial<UploadReply> & { error?: string };
    if (request.status === 200 && name) resolve(name);
    else if (error) fail(error);
    else if (request.status === 413)
      fail(`${file.name} is larger than a proxy in front of the server allows.`);
    else fail(`${file.name} was not uploaded: the server answered ${request.status}.`);
  };
  signal.addEventListener('abort', () => request.abort());
  request.send(body);
  return promise;
}
