import { spawn } from 'node:child_process';
import { once } from 'node:events';

const SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/**
 * Runs a program and hands it our signals. If it dies of one, so does this process; if it handles
 * one, this process exits with its code rather than go on to the next step.
 * @param {string} program
 * @param {string[]} args
 * @param {{ setup?: boolean }} options A set-up step's output goes to standard error, and it gets no input.
 * @returns {Promise<number>} The exit code.
 */
export async function runStep(program, args, { setup = false } = {}) {
  const child = spawn(program, args, { stdio: setup ? ['ignore', 2, 2] : 'inherit' });
  const received = new Set();
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    received.add(signal);
    child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code, fatalSignal] = await once(child, 'exit');
  for (const signal of SIGNALS) process.off(signal, forward);

  if (fatalSignal) process.kill(process.pid, fatalSignal);
  if (fatalSignal || received.size > 0) process.exit(code ?? 1);
  return code;
}
