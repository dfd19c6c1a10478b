import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

export const ROOT = join(import.meta.dirname, '../..');

export type Env = Record<string, string | undefined>;

export interface Outcome {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  /** Both streams in the order they came, without colours. */
  output: string;
}

// Vitest's variables would change an Astro build, and the developer's own settings a server.
const NOT_INHERITED =
  /^(VITEST|ASKWELL_|(NODE_ENV|TEST|MODE|BASE_URL|DEV|PROD|SSR|HOST|PORT|FORCE_COLOR|npm_config_local_prefix)$)/;

/** The environment for a program that a test starts. */
export function childEnv(env: Env = {}): Env {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  const NODE_OPTIONS = process.env.PLAIN_NODE_OPTIONS ?? process.env.NODE_OPTIONS;
  return { ...Object.fromEntries(inherited), NODE_OPTIONS, NO_COLOR: '1', ...env };
}

/** The programs that get the joined packages: see joined.ts. A test that sets NODE_OPTIONS does without them. */
const LOADS_ASKWELL = /(cli\/main\.js|server\/entry\.mjs|astro\.mjs)$/;

/** Starts a program and collects what it prints. */
export function startProcess(program: string, args: string[], options: { cwd?: string; env?: Env } = {}) {
  const joined = LOADS_ASKWELL.test(args[0] ?? '') && { NODE_OPTIONS: process.env.NODE_OPTIONS };
  const child = spawn(program, args, {
    cwd: options.cwd ?? ROOT,
    env: childEnv({ ...joined, ...options.env }),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const printed = { stdout: '', stderr: '', both: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      printed[stream] += text;
      printed.both += text;
    });
  }
  const output = () => stripVTControlCharacters(printed.both);
  const finished = new Promise<Outcome>((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => {
      resolve({ code, signal, stdout: printed.stdout, stderr: printed.stderr, output: output() });
    });
  });
  return { child, output, finished };
}

/** Runs a program to its end, whatever its exit code. */
export function run(...args: Parameters<typeof startProcess>) {
  return startProcess(...args).finished;
}

/** Runs a program, and throws with its output unless it succeeds. */
export async function runOrThrow(...args: Parameters<typeof startProcess>) {
  const outcome = await run(...args);
  if (outcome.code !== 0) throw new Error(`${args[0]} ${args[1].join(' ')} failed:\n${outcome.output}`);
  return outcome;
}
