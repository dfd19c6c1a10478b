import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { aptInstall, hasApt } from '../../scripts/launcher/apt.mjs';
import { findProgram } from '../../scripts/launcher/programs.mjs';
import { runOrThrow } from '../../tests/support/process.ts';

/** Stands in a request, for text that no other request has. `load.lua` writes as many characters. */
export const FRESH = '@'.repeat(57);

export interface Load {
  /** On loopback. */
  port: number;
  connections: number;
  seconds: number;
  /** The whole text of a request. */
  request: string;
  /** Whether `FRESH` sorts by time, as a page's key does, or is random. */
  keys?: 'page' | 'random';
  /** Otherwise one refusal fails the run, so that quick refusals never count as speed. */
  isRefused?: boolean;
}

export interface LoadResult {
  responses: number;
  perSecond: number;
}

async function findWrk(): Promise<string> {
  if (!findProgram('wrk') && hasApt()) await aptInstall('wrk');
  const path = findProgram('wrk');
  if (!path) throw new Error('The benchmark needs wrk on PATH.');
  return path;
}

/** Keeps one request in flight on each connection. A generator in Node would be the limit, and flatter each ratio. */
export async function runLoad(load: Load): Promise<LoadResult> {
  const { port, connections, seconds, request, keys = 'random', isRefused } = load;
  const { stdout } = await runOrThrow(await findWrk(), [
    ...['--threads', '1', '--connections', String(connections), '--duration', `${seconds}s`],
    ...['--script', join(import.meta.dirname, 'load.lua'), `http://127.0.0.1:${port}`],
    ...['--', keys, String(randomInt(2 ** 31)), ...request.split(FRESH)],
  ]);
  const { responses, microseconds, refused, lost } = JSON.parse(stdout.trim().split('\n').at(-1)!);
  if (responses === 0 || lost > 0 || refused !== (isRefused ? responses : 0)) {
    throw new Error(`The server did not answer as expected:\n${stdout}`);
  }
  return { responses, perSecond: (responses / microseconds) * 1e6 };
}

/** `line` is a method and a path. */
export function rawRequest(line: string, headers: Record<string, string>, body?: string): string {
  const all = { Host: '127.0.0.1', ...headers, ...(body && { 'Content-Length': Buffer.byteLength(body) }) };
  const fields = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${line} HTTP/1.1\r\n${fields.join('')}\r\n${body ?? ''}`;
}
