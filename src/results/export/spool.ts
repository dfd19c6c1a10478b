import { randomUUID } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Most files fit, and so need no temporary folder. */
const MEMORY_BYTES = 8 * 1024 * 1024;

/** Gives the bytes back. */
export type Piece = () => Promise<Uint8Array<ArrayBuffer>>;

/** Keeps pieces of a file until their turn comes: the first in memory, and the rest on disk. */
export class Spool {
  #room = MEMORY_BYTES;
  #file?: FileHandle;
  #fileBytes = 0;

  /** One call at a time. */
  async keep(bytes: Uint8Array): Promise<Piece> {
    const { length } = bytes;
    if (length <= this.#room) {
      this.#room -= length;
      // A copy, because a few bytes may be a view of a large buffer.
      return inMemory(new Uint8Array(bytes));
    }
    this.#file ??= await namelessFile();
    await this.#file.appendFile(bytes);
    this.#fileBytes += length;
    return onDisk(this.#file, this.#fileBytes - length, length);
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }
}

function inMemory(bytes: Uint8Array<ArrayBuffer>): Piece {
  return () => Promise.resolve(bytes);
}

function onDisk(file: FileHandle, position: number, length: number): Piece {
  return async () => {
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, position);
    if (bytesRead < length) throw new Error('A temporary file was cut short.');
    return buffer;
  };
}

/** It is unlinked before it holds an answer, so even a crash leaves none on disk. */
async function namelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `askwell-export-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await unlink(path);
  return file;
}
