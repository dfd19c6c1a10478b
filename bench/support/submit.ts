import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scanSubmissions } from '../../src/results/scan.ts';
import { openStore } from '../../src/store/open.ts';
import { temporaryDirectory } from '../../tests/support/files.ts';
import { ROOT, type Env } from '../../tests/support/process.ts';
import { startServer, type TestServer } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { rawRequest, type LoadResult } from './load.ts';
import type { Target } from './rates.ts';

export const readFixture = (name: string): string => readFileSync(join(ROOT, 'bench/fixtures', name), 'utf8');

export const HANDLE = 'product-20';
export const ANSWERS = JSON.parse(readFixture(`${HANDLE}.response.json`));

/** Not in the system's temporary folder: that is often in memory, where a sync costs nothing. */
export function storeOnDisk(): string {
  return `file:${join(temporaryDirectory(join(ROOT, '.cache')), 'askwell.db')}`;
}

export async function serveFixture(databaseUrl: string, env?: Env): Promise<TestServer> {
  const files = { [`content/surveys/${HANDLE}.yaml`]: readFixture(`${HANDLE}.yaml`) };
  return startServer(await buildSite({ name: 'bench', files }), {
    env: { ASKWELL_RATE_LIMIT: 'off', ...env },
    databaseUrl,
  });
}

/** `withKey` gives each request a random `Idempotency-Key`, which is the worst case for the index. */
export function submitting({ port }: { port: number }, { withKey = false } = {}): Target {
  const headers = { Authorization: `Bearer ${HANDLE}`, 'Content-Type': 'application/json' };
  const body = JSON.stringify(ANSWERS);
  const plain = Buffer.from(rawRequest('POST /api/v1/submit', headers, body));
  const [head, tail] = rawRequest('POST /api/v1/submit', { ...headers, 'Idempotency-Key': '\0' }, body).split(
    '\0',
  );
  return { port, status: 201, request: withKey ? () => head + randomUUID() + tail : () => plain };
}

/** With no chance to flush, the store holds only what was written before its 201. Gives that number. */
export async function killAndCount(server: TestServer, results: LoadResult[]): Promise<number> {
  await server.stop('SIGKILL');
  const store = await openStore(server.databaseUrl, { create: false });
  let stored = 0;
  for await (const batch of scanSubmissions(store.reports, HANDLE, { status: 'all' })) stored += batch.length;
  await store.close();
  const acknowledged = results.reduce((sum, { responses }) => sum + responses, 0);
  if (stored !== acknowledged)
    throw new Error(`${acknowledged} responses were 201, but ${stored} rows are stored.`);
  return stored;
}
