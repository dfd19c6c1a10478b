import { parentPort } from 'node:worker_threads';
import type { Job } from './apart.ts';

async function run({ module, name, input }: Job): Promise<unknown> {
  const functions = (await import(module)) as Record<string, (input: unknown) => unknown>;
  return functions[name]!(input);
}

parentPort!.on('message', (job: Job) => {
  run(job).then(
    (result) => parentPort!.postMessage({ result }),
    (error: unknown) => parentPort!.postMessage({ error }),
  );
});
