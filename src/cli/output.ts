import { randomUUID } from 'node:crypto';
import { createWriteStream, openSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMessage } from 'node:util';
import type { Chunks } from '../results/export/job.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Writes to the file, or else to standard output, no faster than the other end takes it. */
export async function writeOutput(chunks: Chunks, file?: string): Promise<void> {
  try {
    await (file === undefined ? pipeline(chunks, process.stdout) : writeFile(chunks, file));
  } catch (cause) {
    const { code, errno } = cause as NodeJS.ErrnoException;
    // The reader has all that it wants, as with `| head`.
    if (code === 'EPIPE') return;
    if (errno === undefined) throw cause;
    const reason = getSystemErrorMessage(errno);
    throw new Error(`Cannot write ${file ?? 'to standard output'}: ${reason}.`, { cause });
  }
}

function writeFile(chunks: Chunks, file: string): Promise<void> {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing) return replaceFile(chunks, file);
  // A pipe or a device such as /dev/null must be written to, never replaced.
  if (!existing.isFile()) return pipeline(chunks, createWriteStream(file));
  return replaceFile(chunks, realpathSync(file), existing.mode);
}

/** The file appears whole or not at all, and an earlier one stays until then. */
async function replaceFile(chunks: Chunks, file: string, mode?: number): Promise<void> {
  const partial = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const cleanUp = (): void => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    rmSync(partial, { force: true });
  };
  const stop = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    await pipeline(chunks, createWriteStream(partial, { fd: openSync(partial, 'wx', mode), flush: true }));
    renameSync(partial, file);
  } finally {
    cleanUp();
  }
}
