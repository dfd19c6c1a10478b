// The entry of the thread that `sqliteThread` starts. A failure to open ends the thread with that error.
import { parentPort, workerData } from 'node:worker_threads';
import { createQueries } from '../queries.ts';
import { openSqlite } from './database.ts';
import { batched, type ThreadCall, type ThreadReply, type ThreadData } from './messages.ts';

const { path, options } = workerData as ThreadData;
const queries = createQueries(await openSqlite(path, options));
const reply = batched<ThreadReply>((replies) => parentPort!.postMessage(replies));

parentPort!.on('message', (calls: ThreadCall[]) => {
  for (const [id, name, ...args] of calls) {
    (queries[name] as (...args: unknown[]) => Promise<unknown>)(...args).then(
      (result) => reply([id, result]),
      (error: unknown) => reply([id, undefined, error as Error]),
    );
  }
});
