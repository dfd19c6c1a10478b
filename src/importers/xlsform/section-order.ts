/** A group or repeat whose condition names a later question follows that, and what needs it follows in turn. */
import { isSection, type OutlineItem } from './outline.ts';

/** What the ordering of one row's children needs to know. Each list holds only other children of that row. */
export interface Ties {
  /** Those that its own condition depends on. */
  tested: (row: OutlineItem) => OutlineItem[];
  /** Those that anything in it depends on. */
  needed: (row: OutlineItem) => OutlineItem[];
}

/** The rows in an order that changes as little as it can, and those that have moved down. */
export function withSectionsDelayed(
  rows: OutlineItem[],
  ties: Ties,
): { ordered: OutlineItem[]; delayed: OutlineItem[] } {
  const places = new Map(rows.map((row, at) => [row, at]));
  const isAfter = (row: OutlineItem, other: OutlineItem): boolean => places.get(row)! > places.get(other)!;
  const wishes = rows.filter(isSection).flatMap((section) =>
    ties
      .tested(section)
      .filter((other) => isAfter(other, section))
      .map((other) => [section, other] as const),
  );
  if (wishes.length === 0) return { ordered: rows, delayed: [] };

  const awaited = new Map(
    rows.map((row) => [row, new Set(ties.needed(row).filter((other) => isAfter(row, other)))]),
  );
  for (const [section, later] of wishes) {
    const before = new Set([later]);
    for (const row of before) for (const other of awaited.get(row)!) before.add(other);
    // Two rows that need each other stay as they are.
    if (!before.has(section)) awaited.get(section)!.add(later);
  }

  const ordered = new Set<OutlineItem>();
  const waiting = new Set<OutlineItem>();
  const delayed: OutlineItem[] = [];
  const isReady = (row: OutlineItem): boolean => awaited.get(row)!.isSubsetOf(ordered);
  for (const row of rows) {
    if (!isReady(row)) {
      waiting.add(row);
      delayed.push(row);
      continue;
    }
    for (let next: OutlineItem | undefined = row; next; next = waiting.values().find(isReady)) {
      ordered.add(next);
      waiting.delete(next);
    }
  }
  return { ordered: [...ordered], delayed };
}
