import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { FileKind } from '../../../syntax/readers/control.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { sendFile } from './send.ts';

export interface Uploaded {
  /** As the text calls it. */
  name: string;
  /** As the person's device does. */
  ownName: string;
}

interface Progress {
  words: string;
  share: number;
}

interface Uploader {
  /** Opens the browser's picker. */
  choose: () => void;
  send: (files: File[]) => void;
  /** Why the last files, or some of them, were not taken. */
  fault?: string;
  /** Draw it anywhere near the button. */
  parts: VNode;
}

/**
 * A dialog holds the form still until the files are in, so `onDone` writes to the place where they were chosen.
 * Of several files, those that arrived are kept, whatever became of the others.
 */
export function useUploader(kind: FileKind, onDone: (files: Uploaded[]) => void, multiple = false): Uploader {
  const picker = useRef<HTMLInputElement>(null);
  const running = useRef<AbortController>(undefined);
  const latest = useRef(onDone);
  latest.current = onDone;
  const [progress, setProgress] = useState<Progress>();
  const [fault, setFault] = useState<string>();
  const cancel = (): void => running.current?.abort();
  useEffect(
    () => () => {
      latest.current = () => undefined;
      cancel();
    },
    [],
  );

  async function send(files: File[]): Promise<void> {
    if (running.current || files.length === 0) return;
    const { signal } = (running.current = new AbortController());
    const [uploaded, faults]: [Uploaded[], string[]] = [[], []];
    setFault(undefined);
    for (const [index, file] of files.entries()) {
      if (signal.aborted) break;
      const words = files.length > 1 ? `${file.name} (${index + 1} of ${files.length})` : file.name;
      const onProgress = (share: number): void =>
        setProgress({ words, share: (index + share) / files.length });
      onProgress(0);
      await sendFile(file, kind, { signal, onProgress }).then(
        (name) => uploaded.push({ name, ownName: file.name }),
        (error: unknown) => signal.aborted || faults.push((error as Error).message),
      );
    }
    running.current = undefined;
    setProgress(undefined);
    setFault([...new Set(faults)].join(' ') || undefined);
    if (uploaded.length > 0) latest.current(uploaded);
  }

  const parts = (
    <>
      <input
        ref={picker}
        type="file"
        hidden
        multiple={multiple}
        accept={kind.extensions.join()}
        onChange={({ currentTarget }) => {
          void send([...currentTarget.files!]);
          // Or the same file, once mended, could not be chosen again.
          currentTarget.value = '';
        }}
      />
      {progress && (
        <Dialog title="Uploading" class="f-progress" onClose={cancel}>
          <label>
            <span dir="auto">{progress.words}</span>
            <progress value={progress.share} />
          </label>
          <div class="b-actions">
            <Button label="Cancel" onClick={cancel} />
          </div>
        </Dialog>
      )}
    </>
  );
  return { choose: () => picker.current!.click(), send: (files) => void send(files), fault, parts };
}

export function UploadFault({ words }: { words: string | undefined }): VNode {
  return <div role="alert">{words && <p class="b-hint error">{words}</p>}</div>;
}
