import { inBatches } from '../../store/batches.ts';
import { readParts, type Part, type StoredBlock, type WantedParts } from '../../store/blocks/read.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';
import type { SeqRange } from '../../store/submissions/date-ranges.ts';
import type { Filter } from '../filter.ts';
import { watchScan } from '../interruptions.ts';
import { createMatcher, type Matcher } from '../matcher.ts';
import { decodeBlock, type Block, type Wanted } from './block.ts';
import type { BuildOptions } from './build.ts';
import type { Rows } from './column.ts';
import { blocksOf, countRows } from './layout.ts';
import { submissionsAt } from './rows.ts';
import { blocksToSkip, partsToSelect, selectRows } from './select.ts';

export interface BlockScan extends Wanted, BuildOptions {
  signal?: AbortSignal;
  /** In rows of the form, whether they pass or not. */
  onProgress?: (done: number, total: number) => void;
}

interface Reading {
  store: Store;
  form: FormId;
  matcher: Matcher;
  wanted: WantedParts;
  options: BuildOptions;
}

/** A block that the filter rules out comes with no parts. */
type Loaded = AsyncGenerator<{ size: number; parts?: Part[] }>;

/** Enough for the database and this thread to work side by side, and few enough to keep a query short. */
const BLOCKS_PER_READ = 4;

async function* partsOfStored(reading: Reading, blocks: StoredBlock[]): Loaded {
  const { store, matcher, wanted } = reading;
  const skipped = await blocksToSkip(store.reports, blocks, matcher);
  const batches = inBatches(blocks, BLOCKS_PER_READ);
  const read = (batch: StoredBlock[] = []): Promise<Map<string, Part[]>> =>
    readParts(
      store.reports,
      batch.map(({ id }) => id).filter((id) => !skipped.has(id)),
      wanted,
    );
  let ahead = read(batches[0]);
  for (const [at, batch] of batches.entries()) {
    const byBlock = await ahead;
    // The database reads the next while these are counted. A failure is thrown when its turn comes.
    ahead = read(batches[at + 1]);
    ahead.catch(() => undefined);
    for (const block of batch) {
      const parts = byBlock.get(block.id);
      if (parts || skipped.has(block.id)) yield { size: block.size, parts };
      // One of its rows has changed since it was listed.
      else yield* partsOf(reading, block);
    }
  }
}

async function* partsOf(reading: Reading, range?: SeqRange): Loaded {
  const { store, form, options } = reading;
  for await (const next of blocksOf(store, form, options, range)) {
    if (Array.isArray(next)) yield* partsOfStored(reading, next);
    else yield next;
  }
}

async function confirmed({ store, form, matcher }: Reading, block: Block, rows: Rows): Promise<Rows> {
  const seqs = Array.from(rows, (row) => block.seqOf(row));
  const passed = await matcher.keep(await submissionsAt(store.reports, form, seqs));
  const kept = new Set(passed.map(({ seq }) => seq));
  return rows.filter((row) => kept.has(block.seqOf(row)));
}

/** A form's blocks, the oldest first, each with its rows that pass a filter. One with none is left out. */
export async function* scanBlocks(
  store: Store,
  form: FormId,
  filter: Filter,
  options: BlockScan = {},
): AsyncGenerator<{ block: Block; rows: Rows }> {
  const watch = await watchScan(store.reports, form, options.signal);
  const matcher = await createMatcher(store.reports, form, filter);
  const reading = { store, form, matcher, wanted: partsToSelect(matcher, options), options };
  const total = await countRows(store.reports, form);
  let done = 0;
  for await (const { size, parts } of partsOf(reading)) {
    watch.step();
    if (parts) {
      const block = decodeBlock(parts, size);
      const selected = selectRows(block, parts, matcher);
      const rows = matcher.needsRows ? await confirmed(reading, block, selected) : selected;
      if (rows.length > 0) yield { block, rows };
    }
    done += size;
    options.onProgress?.(done, Math.max(done, total));
  }
  await watch.end();
}
