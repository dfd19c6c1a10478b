/** Where the bytes of uploads live, by id. The store holds their names and owners. */
export interface FileStorage {
  /** Resolves only when the file is durable. If `content` or the write fails, nothing is left. */
  put(id: string, content: AsyncIterable<Uint8Array>): Promise<void>;
  /** Rejects when there is no such file, which `isMissingFile` tells from a failure. */
  open(id: string): Promise<ReadableStream<Uint8Array>>;
  /** A file that is already gone is no error. */
  remove(id: string): Promise<void>;
  /** Clears what was being written when a process died. */
  removeUnfinished(before: Date): Promise<void>;
}

/** A random UUID. Nothing else may name a file, so no id can be a path. */
export function isUploadId(value: unknown): value is string {
  return typeof value === 'string' && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(value);
}

export function isMissingFile(error: unknown): boolean {
  const { code } = error as { code?: string };
  return code === 'ENOENT' || code === 'NoSuchKey';
}
