/** Work on text that nobody has vouched for. It runs in a thread of its own, so that it cannot hold up a form. */
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../errors/refusal.ts';

export interface Job {
  module: string;
  name: string;
  input: unknown;
}

/** Stated in docs/limits.md. */
export const APART_LIMITS = { seconds: 20, heapMiB: 1024, waiting: 40 };

const ENTRY = new URL(`apart-worker${extname(import.meta.filename)}`, import.meta.url);
const IDLE_MS = 5 * 60_000;

let worker: Worker | undefined;
let idleTimer: NodeJS.Timeout | undefined;
let last: Promise<unknown> = Promise.resolve();
let waiting = 0;

function start(): Worker {
  const resourceLimits = { maxOldGenerationSizeMb: APART_LIMITS.heapMiB };
  // The host's flags, such as a preloaded agent, are not meant for this thread.
  const started = new Worker(ENTRY, { resourceLimits, execArgv: [] });
  // A job that is under way hears of its own failure.
  started.on('error', () => worker === started && stop());
  started.unref();
  return started;
}

function stop(): void {
  void worker?.terminate();
  worker = undefined;
}

function tooCostly(limit: string): Refusal {
  return new Refusal(
    413,
    `Reading this needs more than the limit of ${limit}. Make it smaller, or split it.`,
  );
}

async function run(job: Job, seconds: number): Promise<unknown> {
  clearTimeout(idleTimer);
  const thread = (worker ??= start());
  const { promise, resolve, reject } = Promise.withResolvers<{ result?: unknown; error?: Error }>();
  const fail = (error: NodeJS.ErrnoException): void =>
    reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooCostly(`${APART_LIMITS.heapMiB} MiB`) : error);
  const deadline = setTimeout(() => {
    stop();
    reject(tooCostly(`${seconds} seconds`));
  }, seconds * 1000);
  try {
    thread.once('message', resolve).once('error', fail).postMessage(job);
    const { result, error } = await promise;
    if (error) throw error;
    return result;
  } finally {
    clearTimeout(deadline);
    thread.off('message', resolve).off('error', fail).unref();
    idleTimer = setTimeout(stop, IDLE_MS).unref();
  }
}

/**
 * Calls a function that `module` exports under its own name. Jobs take turns. What goes in and comes out is plain
 * data, and a thrown error keeps only its message and stack.
 */
export async function runApart<Input, Result>(
  module: string,
  { name }: (input: Input) => Result,
  input: Input,
  seconds = APART_LIMITS.seconds,
): Promise<Awaited<Result>> {
  if (waiting >= APART_LIMITS.waiting) {
    const headers = { 'Retry-After': '5' };
    throw new Refusal(503, 'Too many definitions are waiting to be read. Try again shortly.', { headers });
  }
  waiting += 1;
  const done = last.then(() => run({ module, name, input }, seconds)).finally(() => (waiting -= 1));
  last = done.catch(() => undefined);
  return (await done) as Awaited<Result>;
}
