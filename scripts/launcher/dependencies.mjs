import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { notice, SetupError } from './programs.mjs';
import { runStep } from './step.mjs';

/** @typedef {{ version: string, optional?: boolean, os?: string[], cpu?: string[], libc?: string[] }} Locked */

/**
 * Installs what the lockfile names, unless npm's own record of node_modules shows it all there.
 * @param {string} root
 * @param {string} node
 * @returns {Promise<void>}
 */
export async function ensureDependencies(root, node) {
  const installed = readPackages(join(root, 'node_modules/.package-lock.json'));
  const isCurrent = Object.entries(readPackages(join(root, 'package-lock.json'))).every(
    ([path, locked]) => path === '' || !isNeededHere(locked) || installed[path]?.version === locked.version,
  );
  if (isCurrent) return;

  notice('Installing dependencies.');
  // Unlike `npm ci`, this leaves in place the packages that a running server or editor is using.
  const args = ['install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  const code = await (npm?.endsWith('npm-cli.js')
    ? runStep(node, [npm, ...args], { setup: true })
    : runStep('npm', args, { setup: true }));
  if (code !== 0) throw new SetupError('npm could not install the dependencies. Run `npm ci` to see why.');
}

/**
 * @param {string} lockfile
 * @returns {Record<string, Locked>}
 */
function readPackages(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};
}

/**
 * Native binaries for this platform count although they are optional: npm under an older Node
 * skips them without a word, and Astro then fails to start.
 * @param {Locked} locked
 * @returns {boolean}
 */
function isNeededHere({ optional, os, cpu, libc }) {
  if (!optional) return true;
  if (!os?.includes(process.platform) || !cpu?.includes(process.arch)) return false;
  return !libc || libc.includes(process.report.getReport().header.glibcVersionRuntime ? 'glibc' : 'musl');
}
