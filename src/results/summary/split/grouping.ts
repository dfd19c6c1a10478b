import type { Block } from '../../blocks/block.ts';
import type { Rows } from '../../blocks/column.ts';
import type { Group, Split } from '../figures.ts';
import type { Lineage } from '../lineages.ts';
import type { Passes, Stretch, Versions } from '../passes.ts';

/** Of values, ranges, languages or versions. Periods have their own bound. */
export const MOST_GROUPS = 24;

/** How much of a split summary's progress the search for its groups is. */
export const SURVEY_SHARE = 0.2;

export interface Sources {
  passes: Passes;
  versions: Versions;
  lineages: Lineage[];
}

/** The groups of a split, which a pass of their own has found. */
export interface Grouping extends Pick<Split, 'unit' | 'overlapping'> {
  /** A `where` here is still without the summary's own. */
  groups: Omit<Group, 'total' | 'small'>[];
  /** How many more there would have been, where that is known. */
  omitted?: number;
  /** The questions whose values `divide` reads. */
  keys?: string[];
  /** `rows` share the version. Those under a key that is no group's are left out. */
  divide(block: Block, rows: Rows, version: string): Map<string, Rows>;
}

/** The pass that finds the groups. */
export function survey({ passes }: Sources, values: string[] = []): AsyncGenerator<Stretch> {
  return passes.scan({ values }, [0, SURVEY_SHARE]);
}
