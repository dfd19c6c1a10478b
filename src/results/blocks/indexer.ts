/** Makes blocks ahead of need, in the time that requests leave over. A report makes any that are still missing. */
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '../../services/services.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';
import type { BuildOptions } from './build.ts';
import { BLOCK_FORMAT, BLOCK_SIZES } from './format.ts';

const LOOK_EVERY_MS = 5000;
const PAUSE_MS = 25;
/** The share of a pause in which this thread may have had other work. */
const QUIET = 0.5;

/** Resolves after a pause in which the server had time to spare. */
async function spareTime(signal: AbortSignal): Promise<void> {
  for (let pause = PAUSE_MS; !signal.aborted; pause = Math.min(2 * pause, LOOK_EVERY_MS)) {
    const before = performance.eventLoopUtilization();
    await sleep(pause, undefined, { signal, ref: false });
    if (performance.eventLoopUtilization(before).utilization < QUIET) return;
  }
}

/** Stores every block that is due. `between` is awaited after each. */
export async function indexForm(
  store: Store,
  form: FormId,
  { sizes, between }: Pick<BuildOptions, 'sizes'> & { between?: () => Promise<void> } = {},
): Promise<void> {
  // A server that has nothing to index never loads the owner's side.
  const { blocksOf } = await import('./layout.ts');
  const onUnsaved = (error: unknown): never => {
    throw error;
  };
  for await (const next of blocksOf(store, form, { sizes, onUnsaved }))
    if (!Array.isArray(next)) await between?.();
}

/** The result stops it, and waits for a block under way. */
export function startIndexing(
  { store, log }: Pick<Services, 'store' | 'log'>,
  everyMs = LOOK_EVERY_MS,
): () => Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  async function between(): Promise<void> {
    await spareTime(signal);
    signal.throwIfAborted();
  }

  async function keepIndexing(): Promise<void> {
    for (let hasFailed = false; ;) {
      try {
        await sleep(everyMs * (hasFailed ? 60 : 1), undefined, { signal, ref: false });
        for (const form of await store.formsToIndex(BLOCK_FORMAT, BLOCK_SIZES.leastRows)) {
          await between();
          await indexForm(store, form, { between });
        }
        hasFailed = false;
      } catch (err) {
        if (signal.aborted) return;
        hasFailed = true;
        log.warn({ err }, 'Submissions could not be indexed, so reports may be slow');
      }
    }
  }

  const running = keepIndexing();
  return () => {
    stop.abort();
    return running;
  };
}
