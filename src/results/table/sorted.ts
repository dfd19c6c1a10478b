/** Pages in any column's order. Each takes one pass over that column, and holds only the best rows so far. */
import type { Submission } from '../../engine/submission.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';
import { locateSubmission } from '../../store/submissions/read.ts';
import type { Scanned } from '../../store/submissions/scan.ts';
import { submissionsAt } from '../blocks/rows.ts';
import { scanBlocks, type BlockScan } from '../blocks/scan.ts';
import type { Filter } from '../filter.ts';
import type { SortKey } from './sort-keys.ts';
import type { Position, Sort } from './sort.ts';
import { inBatches } from '../../store/batches.ts';

export interface Ordering extends Pick<BlockScan, 'signal' | 'onProgress'> {
  store: Store;
  form: FormId;
  filter: Filter;
  sort: Sort;
}

/** The rows on one side of a position. */
export interface Side {
  total: number;
  /** The nearest first. */
  nearest: Position[];
}

const READ_AT_ONCE = 10;

function keepNearest(
  most: number,
  compare: Sort['compare'],
): { offer: (position: Position) => void; side: () => Side } {
  let kept: Position[] = [];
  let farthest: Position | undefined;
  let total = 0;
  const trim = (): Position[] => (kept = kept.sort(compare).slice(0, most));
  return {
    offer(position) {
      total++;
      if (most === 0 || (farthest && compare(position, farthest) > 0)) return;
      if (kept.push(position) >= 2 * most) farthest = trim().at(-1);
    },
    side: () => ({ total, nearest: trim() }),
  };
}

/** Without a position, every row is after it. A row that is at it is on neither side. */
export async function around(
  { store, form, filter, sort: { column, compare }, ...watch }: Ordering,
  from: Position | undefined,
  most: { before: number; after: number },
): Promise<{ before: Side; after: Side; total: number }> {
  const before = keepNearest(most.before, (a, b) => compare(b, a));
  const after = keepNearest(most.after, compare);
  const values = column.question ? [column.question.part] : [];
  let total = 0;
  for await (const { block, rows } of scanBlocks(store, form, filter, { ...watch, values })) {
    const { codes, values: distinct } = column.valuesIn(block);
    const keys = new Array<SortKey | undefined>(distinct.length);
    total += rows.length;
    for (const row of rows) {
      const code = codes[row]!;
      const position = { key: (keys[code] ??= column.keyOf(distinct[code])), seq: block.seqOf(row) };
      const order = from ? compare(position, from) : 1;
      if (order !== 0) (order > 0 ? after : before).offer(position);
    }
  }
  return { before: before.side(), after: after.side(), total };
}

/** A few at a time, so that a page of huge submissions can end early. */
export async function* rowsAt({ store, form }: Ordering, positions: Position[]): AsyncGenerator<Scanned[]> {
  const seqs = positions.map(({ seq }) => seq);
  for (const some of inBatches(seqs, READ_AT_ONCE)) yield await submissionsAt(store.reports, form, some);
}

export function sortKeyOf({ column }: Sort, submission: Submission): SortKey {
  return column.keyOf(column.valueIn(submission));
}

/** The ids on either side of a submission. `key` is the one that it had when it was opened. */
export async function sortedNeighbours(
  ordering: Ordering,
  submission: Submission,
  key: SortKey = sortKeyOf(ordering.sort, submission),
): Promise<{ previous?: string; next?: string }> {
  const row = await locateSubmission(ordering.store.reports, submission.id);
  if (!row) return {};
  // If its key has changed, it may be its own neighbour.
  const { before, after } = await around(ordering, { key, seq: row.seq }, { before: 2, after: 2 });
  const firstOf = async ({ nearest }: Side): Promise<string | undefined> => {
    const others = nearest.filter(({ seq }) => seq !== row.seq);
    return (await Array.fromAsync(rowsAt(ordering, others))).flat()[0]?.submission.id;
  };
  return { previous: await firstOf(before), next: await firstOf(after) };
}
