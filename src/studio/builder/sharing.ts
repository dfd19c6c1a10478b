/** Knows a question or a page again after an edit, so that its card, its focus and its errors stay with it. */
import type { Path } from '../../editing/document/index.ts';
import { isMap, listOf, valueAt } from './values.ts';

const ids = new WeakMap<object, number>();
let lastId = 0;

/** It lasts however the item is edited, or moved within its list. */
export function idOf(item: object): number {
  if (!ids.has(item)) ids.set(item, ++lastId);
  return ids.get(item)!;
}

const MARKS: ((item: object) => unknown)[] = [
  (item) => item,
  (item) => JSON.stringify(item),
  (item) => valueAt(item, ['key']),
  () => 'any',
];

/** Pairs each item with itself, an equal one or one of its key, and the rest in their order. */
function carryInList(old: unknown[], next: unknown[]): void {
  // Most items are the same objects in the same places.
  const free = new Set(old.filter((item, index) => item !== next[index]).filter(isMap));
  let unpaired = next.filter((item, index) => item !== old[index]).filter(isMap);
  for (const markOf of MARKS) {
    const byMark = Map.groupBy(free, markOf);
    byMark.delete(undefined);
    unpaired = unpaired.filter((item) => {
      const earlier = byMark.get(markOf(item))?.shift();
      if (!earlier) return true;
      free.delete(earlier);
      ids.set(item, idOf(earlier));
      carryIds(earlier, item);
      return false;
    });
  }
  // After an undo, an item may come back with a name that another has inherited.
  for (const item of unpaired) ids.delete(item);
}

/** Takes a form, a page or a group, before and after a change. */
export function carryIds(old: unknown, next: unknown): void {
  for (const name of ['pages', 'fields']) {
    const [before, after] = [valueAt(old, [name]), valueAt(next, [name])];
    if (before !== after) carryInList(listOf(before), listOf(after));
  }
}

/** Where a place is after `carryIds(old, next)`, unless its question or page has gone. */
export function followed(path: Path, old: unknown, next: unknown): Path | undefined {
  const [name = '', index, ...rest] = path;
  if ((name !== 'pages' && name !== 'fields') || typeof index !== 'number') return path;
  const [item, items] = [valueAt(old, [name, index]), listOf(valueAt(next, [name]))];
  const at = isMap(item) ? items.findIndex((each) => isMap(each) && idOf(each) === idOf(item)) : -1;
  const inner = at < 0 ? undefined : followed(rest, item, items[at]);
  return inner && [name, at, ...inner];
}
