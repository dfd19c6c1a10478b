import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '../../src/server/store/open.ts';
import { afterFile, temporaryDirectory } from '../../tests/support/files.ts';
import { ROOT, startProcess } from '../../tests/support/process.ts';
import { startServer } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { runLoad, type LoadResult } from '../support/load.ts';
import { median, type Result, type Row } from '../support/result.ts';

const HANDLE = 'product-20';
const CONNECTIONS = 64;
const ROUNDS = 5;
const SECONDS = 2;

const readFixture = (name: string): string => readFileSync(join(ROOT, 'bench/fixtures', name), 'utf8');

export default async function measureSubmissions(): Promise<Result> {
  const files = { [`content/surveys/${HANDLE}.yaml`]: readFixture(`${HANDLE}.yaml`) };
  const server = await startServer(await buildSite({ name: 'bench', files }), {
    env: { ASKWELL_RATE_LIMIT: 'off' },
    // Not the system's temporary folder: that is often in memory, where a sync costs nothing.
    databaseUrl: `file:${join(temporaryDirectory(join(ROOT, '.cache')), 'askwell.db')}`,
  });
  const barePort = await startBareServer();

  const bare: LoadResult[] = [];
  const plain: LoadResult[] = [];
  const keyed: LoadResult[] = [];
  // Round 0 warms up.
  for (let round = 0; round <= ROUNDS; round++) {
    bare.push(await submit(barePort, { withKey: false }));
    plain.push(await submit(server.port, { withKey: false }));
    keyed.push(await submit(server.port, { withKey: true }));
  }

  // With no chance to flush, the store holds only what was written before its 201.
  await server.stop('SIGKILL');
  const acknowledged = [...plain, ...keyed].reduce((sum, { responses }) => sum + responses, 0);
  const stored = await countStored(server.databaseUrl);
  if (stored !== acknowledged)
    throw new Error(`${acknowledged} responses were 201, but ${stored} rows are stored.`);

  const baseline = rates(bare);
  const compare = (name: string, results: LoadResult[]): Row => ({
    name,
    value: median(rates(results)),
    ratios: rates(results).map((rate, round) => rate / baseline[round]!),
  });
  const generatorPercent = Math.round(100 * median(bare.map(({ generatorLoad }) => generatorLoad)));
  return {
    description:
      `requests a second at ${CONNECTIONS} connections, in ${ROUNDS} interleaved rounds of ${SECONDS} s.\n` +
      `After kill -9 the store held all ${stored} acknowledged submissions. ` +
      `Against the baseline, the load generator used ${generatorPercent}% of a core.`,
    rows: [
      { name: 'bare node:http', value: median(baseline) },
      { ...compare('askwell serve', plain), atLeast: 0.5 },
      compare('askwell serve, Idempotency-Key', keyed),
    ],
  };
}

function rates(results: LoadResult[]): number[] {
  return results.slice(1).map(({ perSecond }) => perSecond);
}

function submit(port: number, { withKey }: { withKey: boolean }): Promise<LoadResult> {
  const body = JSON.stringify(JSON.parse(readFixture(`${HANDLE}.response.json`)));
  const head =
    `POST /api/v1/submit HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nAuthorization: Bearer ${HANDLE}\r\n` +
    `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}\r\n`;
  const fixed = Buffer.from(`${head}\r\n${body}`);
  const request = withKey ? () => `${head}Idempotency-Key: ${randomUUID()}\r\n\r\n${body}` : () => fixed;
  return runLoad({ port, request, status: 201, connections: CONNECTIONS, seconds: SECONDS });
}

async function startBareServer(): Promise<number> {
  const { child } = startProcess(process.execPath, ['bench/support/bare-server.ts']);
  afterFile(() => child.kill());
  const [port] = await once(child.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  return Number(port);
}

async function countStored(databaseUrl: string): Promise<number> {
  const store = await openStore(databaseUrl, { create: false });
  let count = 0;
  for await (const batch of store.readSubmissions(HANDLE)) count += batch.length;
  await store.close();
  return count;
}
