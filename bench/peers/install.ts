import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runOrThrow } from '../../tests/support/process.ts';

export const PEERS = import.meta.dirname;

const LOCKFILE = join(PEERS, 'package-lock.json');
const INSTALLED = join(PEERS, 'node_modules/.installed-lock.json');

/** Installs what the lockfile names, unless that is done. */
export async function installPeers(): Promise<void> {
  const locked = readFileSync(LOCKFILE, 'utf8');
  if (existsSync(INSTALLED) && readFileSync(INSTALLED, 'utf8') === locked) return;
  console.error('Installing the peers into bench/peers.');
  const args = ['ci', '--ignore-scripts', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) await runOrThrow(process.execPath, [npm, ...args], { cwd: PEERS });
  else await runOrThrow('npm', args, { cwd: PEERS });
  writeFileSync(INSTALLED, locked);
}

export function versionOf(name: string): string {
  return JSON.parse(readFileSync(join(PEERS, 'package.json'), 'utf8')).dependencies[name];
}
