import type { StretchLimits } from '../../store/submissions/stretches.ts';
import { WORDS_FORMAT } from '../../engine/fold.ts';

/** Raise the first number when `encode.ts` or `words.ts` would write a row differently. Older blocks are then made again. */
export const BLOCK_FORMAT = `1.${WORDS_FORMAT}`;

export interface BlockSizes extends StretchLimits {
  /** Fewer rows than this after the last block are read afresh each time. */
  leastRows: number;
}

/** A change to one row costs the next reader one block, which takes about a tenth of a second to make. */
export const BLOCK_SIZES: BlockSizes = { mostRows: 4000, mostBytes: 4 * 1024 * 1024, leastRows: 250 };
