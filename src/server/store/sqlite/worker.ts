// The entry of the thread that `sqliteThread` starts. A failure to open ends the thread with that error.
import { parentPort, workerData } from 'node:worker_threads';
import { createQueries } from '../queries.ts';
import { openSqlite } from './engine.ts';
import { outbox, type Call, type Reply, type ThreadData } from './messages.ts';

const { path, options } = workerData as ThreadData;
const queries = createQueries(await openSqlite(path, options));
const reply = outbox<Reply>((replies) => parentPort!.postMessage(replies));

parentPort!.on('message', (calls: Call[]) => {
  for (const [id, name, ...args] of calls) {
    (queries[name] as (...args: unknown[]) => Promise<unknown>)(...args).then(
      (result) => reply([id, result]),
      (error: unknown) => reply([id, undefined, error as Error]),
    );
  }
});
