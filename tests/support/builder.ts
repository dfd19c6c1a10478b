/** Much of an `astro build` is loading Astro, so a worker's builds take turns in a process that has it loaded. */
import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { childEnv, type Env } from './process.ts';
import { oncePerWorker } from './worker.ts';

export interface BuildRequest {
  dir: string;
  env?: Env;
}

export interface BuildReply {
  succeeded: boolean;
  output: string;
}

/** Each build leaves some 60 MB behind. */
const BUILDS_A_PROCESS = 12;

interface Builder {
  child?: ChildProcess;
  builds: number;
  last: Promise<unknown>;
}

const builder = oncePerWorker<Builder>('builder', () => ({ builds: 0, last: Promise.resolve() }));

/** Builds a site, and gives what the build printed. */
export function build(request: BuildRequest) {
  const turn = builder.last.then(() => buildNow(request));
  builder.last = turn.catch(() => undefined);
  return turn;
}

async function buildNow(request: BuildRequest) {
  if (!builder.child?.connected) Object.assign(builder, { child: startBuilder(), builds: 0 });
  const child = builder.child!;
  const reply = Promise.withResolvers<BuildReply>();
  const died = () => reply.resolve({ succeeded: false, output: 'The process that builds has ended.' });
  child.once('message', reply.resolve).once('disconnect', died).send(request);
  // Only a build under way keeps this process alive, and the other one ends with it.
  child.channel?.ref();
  const { succeeded, output } = await reply.promise;
  child.off('disconnect', died).channel?.unref();

  builder.builds++;
  if (child.connected && (!succeeded || builder.builds === BUILDS_A_PROCESS)) child.disconnect();
  if (!succeeded) throw new Error(`The build of ${request.dir} failed:\n${output}`);
  return stripVTControlCharacters(output);
}

function startBuilder() {
  const child = fork(join(import.meta.dirname, 'builder-process.ts'), {
    env: childEnv(),
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  child.unref();
  return child;
}
