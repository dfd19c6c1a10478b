/** How a reading comes by the files that a definition names. It opens nothing itself. */
import { hash } from 'node:crypto';
import type { Contents } from '../engine/referred.ts';

/** Why a source has no bytes for a name. `problem` goes on from the file's name, as in "is a folder". */
export interface FileFault {
  problem: string;
  fix: string;
}

/** Gives a file by its tidied name. For one above `maxBytes` it may give only the size. */
export type FileSource = (name: string, maxBytes: number) => Uint8Array | { size: number } | FileFault;

export const NO_SUCH_FILE: FileFault = {
  problem: 'is not there',
  fix: 'put it beside the definition, or upload it in the builder',
};

/** Files that are in memory, by name. */
export function filesIn(byName: ReadonlyMap<string, Uint8Array>): FileSource {
  return (name) => byName.get(name) ?? NO_SUCH_FILE;
}

export const NO_FILES: FileSource = () => NO_SUCH_FILE;

const digests = new WeakMap<Uint8Array, string>();

export function digestOf(bytes: Uint8Array): string {
  if (!digests.has(bytes)) digests.set(bytes, hash('sha256', bytes).slice(0, 32));
  return digests.get(bytes)!;
}

/** What one reading has referred to so far. */
export interface FileReading {
  source: FileSource;
  /** By name. */
  digests: Map<string, string>;
  contents: Contents;
  /** Of all `contents`. */
  bytes: number;
}
