import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { DatabaseOptions } from '../database.ts';
import type { Queries } from '../queries.ts';
import { outbox, type ThreadCall, type ThreadReply, type ThreadData } from './messages.ts';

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
  let nextId = 0;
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

  const send = outbox<ThreadCall>((calls) => {
    try {
      worker?.postMessage(calls.filter(([id]) => waiting.has(id)));
    } catch (error) {
      for (const [id] of calls) settle([id, undefined, error as Error]);
    }
  }, CALLS_PER_MESSAGE);

  function call(name: keyof Queries, args: unknown[]): Promise<unknown> {
    if (waiting.size === 0) (worker ??= start()).ref();
    const caller = Promise.withResolvers<unknown>();
    waiting.set(++nextId, caller);
    send([nextId, name, ...args]);
    return caller.promise;
  }

  async function close(): Promise<void> {
    isClosed = true;
    await Promise.allSettled(Array.from(waiting.values(), ({ promise }) => promise));
    if (worker) await call('close', []).finally(() => worker?.terminate());
  }

  const forward = <Name extends keyof Queries>(name: Name): Queries[Name] =>
    ((...args: unknown[]) =>
      isClosed ? Promise.reject(new Error('The store is closed.')) : call(name, args)) as Queries[Name];

  return {
    saveVersions: forward('saveVersions'),
    getVersion: forward('getVersion'),
    listVersions: forward('listVersions'),
    listHandles: forward('listHandles'),
    addSubmission: forward('addSubmission'),
    getSubmissionRow: forward('getSubmissionRow'),
    execute: forward('execute'),
    countSubmissions: forward('countSubmissions'),
    addUpload: forward('addUpload'),
    getUploads: forward('getUploads'),
    removeAbandonedUploads: forward('removeAbandonedUploads'),
    ping: forward('ping'),
    close,
  };
}
