/** An XLSForm may list a calculation anywhere, but a definition only after what it names and before what names it. */
import type { OutlineItem } from './outline.ts';
import { namesIn } from './xpath.ts';
import { takes } from '../ask-type.ts';

function withDescendants(item: OutlineItem): OutlineItem[] {
  return [item, ...item.children.flatMap(withDescendants)];
}

/** A constraint becomes a check, which may name later fields. */
function namedBy(item: OutlineItem): string[] {
  return withDescendants(item).flatMap(({ cells }) =>
    [...cells].flatMap(([column, cell]) => (column.startsWith('constraint') ? [] : namesIn(cell))),
  );
}

/** Only `calculate` rows move, and only within their own group, whose condition they keep. */
function arrange(siblings: OutlineItem[]): OutlineItem[] {
  const holders = new Map(siblings.flatMap((item) => withDescendants(item).map(({ name }) => [name, item])));
  const needs = new Map(
    siblings.map((item) => [item, namedBy(item).flatMap((name) => holders.get(name) ?? [])]),
  );
  const isMovable = ({ type }: OutlineItem): boolean => takes(type.keys, 'value');
  const placed = new Set<OutlineItem>();

  function place(item: OutlineItem, tried: Set<OutlineItem>): void {
    tried.add(item);
    const others = needs.get(item)!.filter((other) => other !== item);
    for (const other of others)
      if (isMovable(other) && !placed.has(other) && !tried.has(other)) place(other, tried);
    if (!isMovable(item) || others.every((other) => placed.has(other))) placed.add(item);
  }

  // The second round places the calculations that had to wait and that nothing names.
  for (const item of [...siblings, ...siblings]) place(item, new Set());
  return [...new Set([...placed, ...siblings])];
}

/** Every item, in the order in which its field is written. */
export function inOrder(siblings: OutlineItem[]): OutlineItem[] {
  return arrange(siblings).flatMap((item) => {
    const descendants = inOrder(item.children);
    item.children = descendants.filter(({ parent }) => parent === item);
    return [item, ...descendants];
  });
}
