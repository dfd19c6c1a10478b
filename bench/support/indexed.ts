import { setTimeout as sleep } from 'node:timers/promises';
import { BLOCK_FORMAT, BLOCK_SIZES } from '../../src/results/blocks/format.ts';
import { openStore } from '../../src/store/open.ts';

const LONGEST_WAIT_MS = 600_000;

/** Waits until a running server has no block left to make. */
export async function indexed(databaseUrl: string): Promise<void> {
  const store = await openStore(databaseUrl, { create: false });
  const end = performance.now() + LONGEST_WAIT_MS;
  while ((await store.formsToIndex(BLOCK_FORMAT, BLOCK_SIZES.leastRows)).length > 0) {
    if (performance.now() > end) throw new Error('The server did not index its store.');
    await sleep(100);
  }
  await store.close();
}
