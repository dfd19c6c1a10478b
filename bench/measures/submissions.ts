import { once } from 'node:events';
import { scanSubmissions } from '../../src/server/owner/scan.ts';
import { openStore } from '../../src/server/store/open.ts';
import { afterFile } from '../../tests/support/files.ts';
import { startProcess } from '../../tests/support/process.ts';
import { median, type Result } from '../support/result.ts';
import { compare, HANDLE, interleave, METHOD, rateOf, serveFixture, storeOnDisk } from '../support/submit.ts';

export default async function measureSubmissions(): Promise<Result> {
  const server = await serveFixture(storeOnDisk());
  const { bare, plain, keyed } = await interleave({
    bare: { port: await startBareServer() },
    plain: { port: server.port },
    keyed: { port: server.port, withKey: true },
  });

  // With no chance to flush, the store holds only what was written before its 201.
  await server.stop('SIGKILL');
  const acknowledged = [...plain, ...keyed].reduce((sum, { responses }) => sum + responses, 0);
  const stored = await countStored(server.databaseUrl);
  if (stored !== acknowledged)
    throw new Error(`${acknowledged} responses were 201, but ${stored} rows are stored.`);

  const generatorPercent = Math.round(100 * median(bare.map(({ generatorLoad }) => generatorLoad)));
  return {
    description:
      `${METHOD}\nAfter kill -9 the store held all ${stored} acknowledged submissions. ` +
      `Against the baseline, the load generator used ${generatorPercent}% of a core.`,
    rows: [
      rateOf('bare node:http', bare),
      { ...compare('askwell serve', plain, bare), atLeast: 0.5 },
      compare('askwell serve, Idempotency-Key', keyed, bare),
    ],
  };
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
  for await (const batch of scanSubmissions(store.reports, HANDLE, { status: 'all' })) count += batch.length;
  await store.close();
  return count;
}
