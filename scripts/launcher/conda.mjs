import { rmSync } from 'node:fs';
import { runStep } from './step.mjs';

/**
 * Installs one of conda-forge's packages into a folder of its own.
 * @param {string} micromamba The program's path.
 * @param {string} prefix
 * @param {string} name
 * @returns {Promise<number>} The exit code.
 */
export function condaInstall(micromamba, prefix, name) {
  // micromamba refuses a folder that an interrupted install left behind.
  rmSync(prefix, { recursive: true, force: true });
  const source = ['--override-channels', '-c', 'conda-forge', name];
  return runStep(micromamba, ['create', '-y', '-q', '-p', prefix, ...source], { setup: true });
}
