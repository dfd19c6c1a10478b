import type { Submission } from '../../engine/submission.ts';
import type { Block } from '../blocks/block.ts';
import type { Column } from '../blocks/column.ts';
import type { SortKey } from './sort-keys.ts';

export interface TableColumn {
  /** In an address or a tool's call. */
  name: string;
  label: string;
  /** Absent where it shows a fact of the submission, such as its date. */
  question?: {
    /** The top-level key that it reads. */
    key: string;
    /** What a scan must load to sort by it. */
    part: string;
    /** The live version asks it. */
    isCurrent: boolean;
    /** It repeats a part of another column. */
    isWithinRepeat: boolean;
  };
  isNumber?: boolean;
  /** Its cell, a line for each instance of a repeat. None without an answer. */
  linesOf(submission: Submission): string[];
  /** These two give the same value for the same row. */
  valueIn(submission: Submission): unknown;
  valuesIn(block: Block): Column<unknown>;
  keyOf(value: unknown): SortKey;
}
