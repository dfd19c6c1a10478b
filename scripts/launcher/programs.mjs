import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** A fault in the machine's set-up. Its message says what to do, so it is shown without a stack. */
export class SetupError extends Error {}

/**
 * Standard output belongs to the command, which may be piped into a file.
 * @param {string} message
 * @returns {void}
 */
export function notice(message) {
  console.error(`askwell: ${message}`);
}

/**
 * The path of a program, given its path or its name on PATH.
 * @param {string} name
 * @returns {string | undefined}
 */
export function findProgram(name) {
  const folders = /[\\/]/.test(name) ? ['.'] : (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['', '.exe'] : [''];
  return folders.flatMap((folder) => endings.map((end) => resolve(folder, name + end))).find(isExecutable);
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
