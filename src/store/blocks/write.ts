/**
 * A block is claimed before its rows are read, and filled afterwards. A change in between drops the claim as it would
 * the block, so what was read before a change is never stored. Neither step waits for the disk: a block can be made again.
 */
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { createId } from '../id.ts';
import type { SeqRange } from '../submissions/date-ranges.ts';
import { inUnsyncedTransaction } from '../unsynced.ts';
import type { Part } from './read.ts';

export interface NewBlock {
  format: string;
  size: number;
  isFull: boolean;
  parts: (Part & { dictionary: string })[];
}

const PARTS_PER_INSERT = 200;

/** Takes the range from any block that has part of it. Gives the new block's id. */
export function claimBlock(db: Db, form: FormId, { after, last }: SeqRange): Promise<string | undefined> {
  return inUnsyncedTransaction(db, async (transaction) => {
    // While its last row is there, no `seq` in a block can be given out again.
    const lastRow = transaction.selectFrom('submissions').select('seq').where('form', '=', form);
    if (!(await lastRow.where('seq', '=', last).executeTakeFirst())) return undefined;
    await transaction
      .deleteFrom('blocks')
      .where('form', '=', form)
      .where('last_seq', '>', after)
      .where('after_seq', '<', last)
      .execute();
    const id = createId(Date.now());
    await transaction
      .insertInto('blocks')
      .values({ id, form, after_seq: after, last_seq: last, format: null, size: 0, is_full: 0 })
      .execute();
    return id;
  });
}

/** Does nothing if the claim has been dropped. */
export function fillBlock(db: Db, id: string, { format, size, isFull, parts }: NewBlock): Promise<void> {
  return inUnsyncedTransaction(db, async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable('blocks')
      .set({ format, size, is_full: isFull ? 1 : 0 })
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) return;
    for (const some of inBatches(parts, PARTS_PER_INSERT)) {
      const rows = some.map((part) => ({ block: id, ...part }));
      await transaction.insertInto('block_parts').values(rows).execute();
    }
  });
}
