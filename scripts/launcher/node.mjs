import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaInstall } from './conda.mjs';
import { findProgram, notice, SetupError } from './programs.mjs';

/**
 * A Node that meets `engines` in package.json: this one, else the one in .cache/node, else a new one there.
 * @param {string} root
 * @returns {Promise<string>} Its path.
 */
export async function ensureNode(root) {
  const { engines } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const needed = majorOf(engines.node);
  if (majorOf(process.version) >= needed) return process.execPath;

  const prefix = join(root, '.cache/node');
  const cached = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  const isUsable = () => majorOf(spawnSync(cached, ['--version'], { encoding: 'utf8' }).stdout) >= needed;
  if (isUsable()) return cached;

  const problem = `Node ${needed} or newer is needed, and this is ${process.version}.`;
  const advice = `Install Node ${needed} from https://nodejs.org and run this again.`;
  const micromamba = findProgram('micromamba');
  if (!micromamba) {
    throw new SetupError(`${problem} ${advice} Or install micromamba, and Node is fetched for you.`);
  }
  notice(`${problem} Installing conda-forge's into .cache/node.`);
  const code = await condaInstall(micromamba, prefix, `nodejs=${needed}`);
  if (code !== 0 || !isUsable()) throw new SetupError(`micromamba could not install Node. ${advice}`);
  return cached;
}

/**
 * @param {string | null | undefined} version
 * @returns {number}
 */
function majorOf(version) {
  return Number(version?.match(/\d+/)?.[0] ?? 0);
}
