import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory } from '../../tests/support/files.ts';
import { ROOT } from '../../tests/support/process.ts';
import { startServer, type TestServer } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { runLoad, type LoadResult } from './load.ts';
import { median, type Row } from './result.ts';

const CONNECTIONS = 64;
const ROUNDS = 5;
const SECONDS = 2;

export const readFixture = (name: string): string => readFileSync(join(ROOT, 'bench/fixtures', name), 'utf8');

export const HANDLE = 'product-20';
export const ANSWERS = JSON.parse(readFixture(`${HANDLE}.response.json`));
export const METHOD = `requests a second at ${CONNECTIONS} connections, in ${ROUNDS} interleaved rounds of ${SECONDS} s.`;

interface Target {
  port: number;
  withKey?: boolean;
}

/** Not in the system's temporary folder: that is often in memory, where a sync costs nothing. */
export function storeOnDisk(): string {
  return `file:${join(temporaryDirectory(join(ROOT, '.cache')), 'askwell.db')}`;
}

export async function serveFixture(databaseUrl: string): Promise<TestServer> {
  const files = { [`content/surveys/${HANDLE}.yaml`]: readFixture(`${HANDLE}.yaml`) };
  return startServer(await buildSite({ name: 'bench', files }), {
    env: { ASKWELL_RATE_LIMIT: 'off' },
    databaseUrl,
  });
}

/** Loads each target in turn, round after round. The first result of each is its warm-up. */
export async function interleave<Name extends string>(
  targets: Record<Name, Target>,
): Promise<Record<Name, LoadResult[]>> {
  const results = {} as Record<Name, LoadResult[]>;
  for (let round = 0; round <= ROUNDS; round++) {
    for (const name in targets) (results[name] ??= []).push(await submit(targets[name]));
  }
  return results;
}

export function rateOf(name: string, results: LoadResult[]): Row {
  return { name, value: median(rates(results)) };
}

export function compare(name: string, results: LoadResult[], baseline: LoadResult[]): Row {
  return {
    ...rateOf(name, results),
    ratios: rates(results).map((rate, round) => rate / rates(baseline)[round]!),
  };
}

function rates(results: LoadResult[]): number[] {
  return results.slice(1).map(({ perSecond }) => perSecond);
}

function submit({ port, withKey }: Target): Promise<LoadResult> {
  const body = JSON.stringify(ANSWERS);
  const head =
    `POST /api/v1/submit HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nAuthorization: Bearer ${HANDLE}\r\n` +
    `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}\r\n`;
  const fixed = Buffer.from(`${head}\r\n${body}`);
  const request = withKey ? () => `${head}Idempotency-Key: ${randomUUID()}\r\n\r\n${body}` : () => fixed;
  return runLoad({ port, request, status: 201, connections: CONNECTIONS, seconds: SECONDS });
}
