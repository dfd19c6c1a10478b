/** Goes through a form's blocks in order, and makes those that are missing. */
import { listBlocks, type StoredBlock } from '../../store/blocks/read.ts';
import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';
import { countsByStatus, totalOf } from '../../store/submissions/counts.ts';
import type { SeqRange } from '../../store/submissions/date-ranges.ts';
import { newestSeq } from '../../store/submissions/scan.ts';
import { BlockBuilder, type BuildOptions, type BuiltBlock } from './build.ts';
import { BLOCK_FORMAT, BLOCK_SIZES } from './format.ts';

export async function countRows(db: Db, form: FormId): Promise<number> {
  const counts = await countsByStatus(db, form);
  return totalOf(counts) + counts.spam;
}

/** Leaves out a last block that has room, once enough rows have come after it. So small blocks do not pile up. */
async function blocksToKeep(db: Db, form: FormId, leastRows: number): Promise<StoredBlock[]> {
  const blocks = await listBlocks(db, form, BLOCK_FORMAT);
  if (blocks.at(-1)?.isFull !== false) return blocks;
  const unindexed = blocks.reduce((rest, { size }) => rest - size, await countRows(db, form));
  return unindexed >= leastRows ? blocks.slice(0, -1) : blocks;
}

/**
 * Each row of the range is in exactly one of the blocks given. Stored ones come in runs, unread. Without a range, it
 * stops at what was there at the start, so it ends on a busy form too.
 */
export async function* blocksOf(
  store: Store,
  form: FormId,
  options: BuildOptions,
  range?: SeqRange,
): AsyncGenerator<StoredBlock[] | BuiltBlock> {
  const { leastRows } = options.sizes ?? BLOCK_SIZES;
  const builder = new BlockBuilder(store, form, options);
  const { after: start, last: end } = range ?? { after: 0, last: await newestSeq(store.reports, form) };
  for (let after = start; after < end;) {
    // Again after each new block, since another reader or instance may have made the next ones.
    const stored = await blocksToKeep(store.reports, form, leastRows);
    const ahead = stored.filter((block) => block.after >= after && block.last <= end);
    const gap = ahead.findIndex((block, at) => block.after !== (ahead[at - 1]?.last ?? after));
    const run = gap < 0 ? ahead : ahead.slice(0, gap);
    if (run.length > 0) yield run;
    after = run.at(-1)?.last ?? after;
    const last = ahead[run.length]?.after ?? end;
    const built = await builder.first({ after, last }, last === end);
    if (built) yield built;
    after = built?.last ?? last;
  }
}
