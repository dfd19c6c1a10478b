import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { DatabaseOptions } from '../database.ts';
import { namedQueries, type Queries } from '../queries.ts';
import type { AddResult } from '../submissions/rows.ts';
import { batched, type ThreadCall, type ThreadReply, type ThreadData } from './messages.ts';

const ENTRY = new URL(`worker${extname(import.meta.filename)}`, import.meta.url);
/** A long turn is sent in parts, so that one part is synced while the next is being validated. */
const CALLS_PER_MESSAGE = 32;

/**
 * Runs the queries on a connection in a thread of its own, since `node:sqlite` blocks while it reads
 * and syncs. The thread starts at the first call, and again if it has died.
 */
export function sqliteThread(path: string, options: DatabaseOptions): Queries {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let worker: Worker | undefined;
  let lastId = 0;
  let isClosed = false;

  function start(): Worker {
    const workerData: ThreadData = { path, options };
    // The host's flags, such as `--input-type` or a preloaded agent, are not meant for this thread.
    const started = new Worker(ENTRY, { workerData, execArgv: [] });
    let failure = new Error('The database’s thread stopped.');
    started.on('message', (replies: ThreadReply[]) => replies.forEach(settle));
    started.on('error', (error: Error) => (failure = error));
    started.on('exit', () => {
      worker = undefined;
      for (const id of waiting.keys()) settle([id, undefined, failure]);
    });
    return started;
  }

  function settle([id, result, error]: ThreadReply): void {
    const caller = waiting.get(id);
    waiting.delete(id);
    // An idle store does not keep the process alive.
    if (waiting.size === 0) worker?.unref();
    if (error) caller?.reject(error);
    else caller?.resolve(result);
  }

  const send = batched<ThreadCall>((calls) => {
    try {
      worker?.postMessage(calls.filter(([id]) => waiting.has(id)));
    } catch (error) {
      for (const [id] of calls) settle([id, undefined, error as Error]);
    }
  }, CALLS_PER_MESSAGE);

  function call(name: keyof Queries, args: unknown[]): Promise<unknown> {
    worker ??= start();
    if (waiting.size === 0) worker.ref();
    lastId += 1;
    const caller = Promise.withResolvers<unknown>();
    waiting.set(lastId, caller);
    send([lastId, name, ...args]);
    return caller.promise;
  }

  async function close(): Promise<void> {
    isClosed = true;
    await Promise.allSettled(Array.from(waiting.values(), ({ promise }) => promise));
    if (worker) await call('close', []).finally(() => worker?.terminate());
  }

  function callIfOpen(name: keyof Queries, args: unknown[]): Promise<unknown> {
    return isClosed ? Promise.reject(new Error('The store is closed.')) : call(name, args);
  }

  return {
    ...namedQueries(callIfOpen),
    addSubmission: (submission) => callIfOpen('addSubmission', [submission]) as Promise<AddResult>,
    close,
  };
}
