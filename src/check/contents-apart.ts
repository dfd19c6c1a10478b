/** Gets the bytes of referred files to the thread of `runApart`. It keeps them, so a keystroke sends none again. */
import { LRUCache } from 'lru-cache';
import { LIMITS } from '../engine/limits.ts';
import type { Contents } from '../engine/referred.ts';
import { runApart, type Job } from './apart.ts';
import type { Definition } from '../engine/form.ts';
import { holdListsOf } from '../fields/list/hold.ts';

export type ContentLoader = (digest: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined;

interface Handed {
  job: Job;
  contents: Contents;
  /** The digests that could not be loaded. */
  absent: Set<string>;
}

type Reply = { result: unknown } | { wanted: string[] };

const held = new LRUCache<string, Uint8Array>({
  maxSize: LIMITS.referredBytes,
  sizeCalculation: (bytes) => bytes.length + 1,
});

/** Of the job that is running. Jobs take turns. */
let current: (Handed & { wanted: Set<string> }) | undefined;

/** Inside a job of `runWithContents`. If this gives nothing, the job is run again once the bytes have been looked for. */
export function heldContent(digest: string): Uint8Array | undefined {
  const bytes = current!.contents.get(digest) ?? held.get(digest);
  if (!bytes && !current!.absent.has(digest)) current!.wanted.add(digest);
  return bytes;
}

/** Inside such a job: lets it judge by definitions that it has not read itself. */
export async function holdListsHere(definitions: (Definition | undefined)[]): Promise<void> {
  for (const definition of definitions) if (definition) await holdListsOf(definition, heldContent);
}

/** In the thread. */
export async function withContentsHere(handed: Handed): Promise<Reply> {
  const { job, contents } = handed;
  const wanted = new Set<string>();
  current = { ...handed, wanted };
  try {
    const functions = (await import(job.module)) as Record<string, (input: unknown) => unknown>;
    const result = await functions[job.name]!(job.input);
    return wanted.size > 0 ? { wanted: [...wanted] } : { result };
  } catch (error) {
    if (wanted.size > 0) return { wanted: [...wanted] };
    throw error;
  } finally {
    current = undefined;
    for (const [digest, bytes] of contents) held.set(digest, bytes);
  }
}

/** As `runApart`, for a job that calls `heldContent`. It may run more than once, so it must change nothing. */
export async function runWithContents<Input, Result>(
  module: string,
  { name }: (input: Input) => Result,
  input: Input,
  load: ContentLoader,
  seconds?: number,
): Promise<Awaited<Result>> {
  const handed: Handed = { job: { module, name, input }, contents: new Map(), absent: new Set() };
  for (;;) {
    const reply = await runApart(import.meta.url, withContentsHere, handed, seconds);
    if ('result' in reply) return reply.result as Awaited<Result>;
    for (const digest of reply.wanted) {
      const bytes = await load(digest);
      if (bytes) handed.contents.set(digest, bytes);
      else handed.absent.add(digest);
    }
  }
}
