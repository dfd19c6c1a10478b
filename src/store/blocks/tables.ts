import type { FormId } from '../forms/id.ts';

/**
 * The index for summaries, filters and search. All of it can be made again from the submissions. A trigger deletes a
 * block in the transaction that changes, moves or deletes one of its rows or notes.
 */
export interface BlockTables {
  /** A form's submissions with `after_seq < seq <= last_seq`. */
  blocks: {
    id: string;
    form: FormId;
    after_seq: number;
    last_seq: number;
    /** How its parts are written. Null while it is only claimed. */
    format: string | null;
    size: number;
    /** One that is not gets made again with the rows that arrive after it. */
    is_full: 0 | 1;
  };
  /** A column of a block, or its words. `results/blocks/` says what they hold. */
  block_parts: { block: string; name: string; codes: Uint8Array; dictionary: string };
}
