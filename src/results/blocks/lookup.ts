/** Whole rows for a filter on answers. Stored blocks say which to read; where there is none, all are read. */
import { inBatches } from '../../store/batches.ts';
import { listBlocks, readParts, type StoredBlock } from '../../store/blocks/read.ts';
import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { SeqRange } from '../../store/submissions/date-ranges.ts';
import { newestSeq, rowsAmong, scanRows, type Scan, type Scanned } from '../../store/submissions/scan.ts';
import type { Matcher } from '../matcher.ts';
import { decodeBlock } from './block.ts';
import { BLOCK_FORMAT } from './format.ts';
import { blocksToSkip, partsToSelect, selectRows } from './select.ts';

function withGaps(blocks: StoredBlock[], newest: number): (StoredBlock | SeqRange)[] {
  const before = blocks.flatMap((block, at) => [
    { after: blocks[at - 1]?.last ?? 0, last: block.after },
    block,
  ]);
  const all = [...before, { after: blocks.at(-1)?.last ?? 0, last: newest }];
  return all.filter(({ after, last }) => after < last);
}

/** Gives every row that passes, and may give others. Like `scanRows`, it yields after every query. */
export async function* lookUp(db: Db, form: FormId, matcher: Matcher, scan: Scan): AsyncGenerator<Scanned[]> {
  const { order = 'oldest', cursor, batchSize = 250 } = scan;
  const inOrder = <Item>(items: Item[]): Item[] => (order === 'oldest' ? items : items.toReversed());
  const isAhead = (seq: number): boolean =>
    cursor === undefined || (order === 'oldest' ? seq > cursor : seq < cursor);
  const newest = await newestSeq(db, form);
  const blocks = await listBlocks(db, form, BLOCK_FORMAT);
  const ranges = withGaps(blocks, newest).filter(({ after, last }) => isAhead(after + 1) || isAhead(last));
  const skipped = await blocksToSkip(
    db,
    ranges.filter((range) => 'id' in range),
    matcher,
  );
  const wanted = partsToSelect(matcher);

  for (const range of inOrder(ranges)) {
    if ('id' in range && skipped.has(range.id)) continue;
    const parts = 'id' in range && (await readParts(db, [range.id], wanted)).get(range.id);
    if (!parts) {
      yield* scanRows(db, form, matcher.rowFilter, { ...scan, within: range });
      continue;
    }
    const block = decodeBlock(parts, range.size);
    const seqs = Array.from(selectRows(block, parts, matcher), (row) => block.seqOf(row)).filter(isAhead);
    if (seqs.length === 0) yield [];
    for (const some of inBatches(inOrder(seqs), batchSize))
      yield inOrder(await rowsAmong(db, form, matcher.rowFilter, some));
  }
}
