import { hash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scanSubmissions } from '../../src/results/scan.ts';
import { readDefinition } from '../../src/definition/read.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { openStore } from '../../src/store/open.ts';
import { temporaryDirectory } from '../../tests/support/files.ts';
import { ROOT } from '../../tests/support/process.ts';
import { startServer, type TestServer } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { FRESH, rawRequest, type LoadResult } from './load.ts';
import { CONNECTIONS, type Target } from './rates.ts';

export const readFixture = (name: string): string => readFileSync(join(ROOT, 'bench/fixtures', name), 'utf8');

export const HANDLE = 'product-20';
export const SOURCE = readFixture(`${HANDLE}.yaml`);
export const ANSWERS = JSON.parse(readFixture(`${HANDLE}.response.json`));

/** Not in the system's temporary folder: that is often in memory, where a sync costs nothing. */
export function storeOnDisk(): string {
  return `file:${join(temporaryDirectory(join(ROOT, '.cache')), 'askwell.db')}`;
}

export async function serveFixture(
  databaseUrl: string,
  source = SOURCE,
  name = 'bench',
): Promise<TestServer> {
  const files = { [`content/surveys/${HANDLE}.yaml`]: source };
  return startServer(await buildSite({ name, files }), {
    // All the load comes from one address. The limiter counts every request, and refuses none.
    env: { ASKWELL_RATE_LIMIT: '100000000/60' },
    databaseUrl,
  });
}

type Served = Pick<Target, 'port' | 'databaseUrl'>;

/** What the form's own page sends from Chromium. */
export function pagePost({ port, databaseUrl }: Served, source = SOURCE, answers = ANSWERS): Target {
  const { version } = readDefinition(source, `${HANDLE}.yaml`).definition!;
  const headers = {
    'Content-Type': 'application/json',
    'Idempotency-Key': FRESH,
    'User-Agent':
      'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36',
    Accept: '*/*',
    Origin: 'http://127.0.0.1',
    'Sec-Fetch-Site': 'same-origin',
    'Sec-Fetch-Mode': 'cors',
    'Sec-Fetch-Dest': 'empty',
    Referer: `http://127.0.0.1/f/${HANDLE}`,
    'Accept-Encoding': 'gzip, deflate, br, zstd',
    'Accept-Language': 'en-US,en;q=0.9',
  };
  const line = `POST /api/v1/f/${HANDLE}/page?version=${version}&locale=en&channel=page`;
  return { port, databaseUrl, keys: 'page', request: rawRequest(line, headers, JSON.stringify(answers)) };
}

/** A script's post. Its key is random, which is the worst case for the index. */
export function apiPost({ port, databaseUrl }: Served): Target {
  const headers = {
    Authorization: `Bearer ${HANDLE}`,
    'Content-Type': 'application/json',
    'Idempotency-Key': FRESH,
  };
  return { port, databaseUrl, request: rawRequest('POST /api/v1/submit', headers, JSON.stringify(ANSWERS)) };
}

const ROWS_AT_ONCE = 20_000;

/** Every row has a random key, so the index of keys is as large and as scattered as it can be. Gives the URL back. */
export async function fillStore(
  databaseUrl: string,
  rows: number,
  answersOf = (_row: number): Answers => ANSWERS,
): Promise<string> {
  const store = await openStore(databaseUrl);
  const digest = hash('sha256', JSON.stringify(ANSWERS), 'base64url');
  const add = (row: number): Promise<unknown> =>
    store.addSubmission({
      form: HANDLE,
      version: 'earlier',
      channel: 'page',
      locale: 'en',
      status: 'new',
      answers: answersOf(row),
      idempotency: { key: randomUUID(), digest },
    });
  for (let done = 0; done < rows; done += ROWS_AT_ONCE)
    await Promise.all(Array.from({ length: ROWS_AT_ONCE }, (_, row) => add(done + row)));
  await store.close();
  return databaseUrl;
}

/** With no chance to flush, the store holds only what was written before its 201. Gives that number. */
export async function killAndCount(server: TestServer, results: LoadResult[], earlier = 0): Promise<number> {
  await server.stop('SIGKILL');
  const store = await openStore(server.databaseUrl, { create: false });
  let stored = -earlier;
  for await (const batch of scanSubmissions(store.reports, HANDLE, { status: 'all' })) stored += batch.length;
  await store.close();
  const acknowledged = results.reduce((sum, { responses }) => sum + responses, 0);
  // At the end of a run, wrk leaves one request unanswered on each connection.
  if (stored < acknowledged || stored > acknowledged + results.length * CONNECTIONS)
    throw new Error(`${acknowledged} responses were 201, but ${stored} rows are stored.`);
  return acknowledged;
}
