import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { launchBrowser, newPage } from '../../tests/support/browser.ts';
import { temporaryDirectory, writeFiles } from '../../tests/support/files.ts';
import { startPostgres } from '../../tests/support/postgres.ts';
import type { TestServer } from '../../tests/support/server.ts';
import { LOOPBACK_ONLY } from '../support/contenders.ts';
import { rawRequest } from '../support/load.ts';
import { compare, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result, Row } from '../support/result.ts';
import { HANDLE, readFixture, serveFixture, storeOnDisk } from '../support/submit.ts';

const HEADERS = { 'Accept-Encoding': 'gzip, deflate, br, zstd' };
/** As long as the built form's handle, so that the pages are alike. */
const PUBLISHED = 'publish-20';

/** Milliseconds from the commit until the slowest server sends the page. The command is in a process of its own. */
async function publish(servers: TestServer[]): Promise<number> {
  const dir = temporaryDirectory();
  writeFiles(dir, { [`${PUBLISHED}.yaml`]: readFixture(`${HANDLE}.yaml`) });
  const { code, output } = await servers[0]!.cli(['publish', join(dir, `${PUBLISHED}.yaml`)]);
  if (code !== 0) throw new Error(output);
  for (const { url } of servers) {
    const isLive = async () => (await fetch(`${url}/api/v1/f/${PUBLISHED}/status`)).ok;
    for (const end = Date.now() + 30_000; !(await isLive()) && Date.now() < end;) await sleep(10);
    if (!(await fetch(`${url}/f/${PUBLISHED}`)).ok) throw new Error('The published page is not served.');
  }
  const end = Date.now();
  const [{ at }] = JSON.parse((await servers[0]!.cli(['versions', PUBLISHED, '--json'])).stdout);
  return end - Date.parse(at);
}

/** As they cross the wire, with their headers. */
async function bytesOf(browser: Browser, url: string): Promise<number> {
  const page = await newPage(browser);
  const sizes: Promise<{ responseBodySize: number; responseHeadersSize: number }>[] = [];
  page.on('requestfinished', (request) => sizes.push(request.sizes()));
  await page.goto(url, { waitUntil: 'networkidle' });
  const all = await Promise.all(sizes);
  await page.close();
  return all.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
}

export default async function measurePublished(): Promise<Result> {
  const rows: Row[] = [];
  const stores = { PostgreSQL: await (await startPostgres()).createDatabase(), SQLite: storeOnDisk() };
  for (const [name, url] of Object.entries(stores)) {
    const servers = [await serveFixture(url), await serveFixture(url)];
    rows.push({
      name: `ms until live on two instances, ${name}`,
      value: await publish(servers),
      atMost: 2000,
    });
    for (const server of servers) await server.stop();
  }

  const { url, port } = await serveFixture(stores.SQLite);
  const browser = await launchBrowser({ args: LOOPBACK_ONLY });
  const builtBytes = await bytesOf(browser, `${url}/f/${HANDLE}`);
  const bytes = await bytesOf(browser, `${url}/f/${PUBLISHED}`);
  await browser.close();

  const asking = (handle: string) => ({ port, request: rawRequest(`GET /f/${handle}`, HEADERS) });
  const { built, published } = await interleave({ built: asking(HANDLE), published: asking(PUBLISHED) });
  return {
    description: `${METHOD}\nThe same 20 questions, built and published. Bytes are all that Chromium fetches with a cold cache.`,
    rows: [
      rateOf('built page', built),
      { ...compare('published page', published, built), atLeast: 0.8 },
      { name: 'bytes, built', value: builtBytes },
      { name: 'bytes, published', value: bytes, ratios: [bytes / builtBytes], ratioAtMost: 1.25 },
      ...rows,
    ],
  };
}
