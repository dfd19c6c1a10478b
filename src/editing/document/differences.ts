/** Breaks the setting of a whole list or map into small edits, so that what stays the same keeps its text. */
import { isRecord } from '../../engine/input.ts';
import type { Edit, Path, Value } from './types.ts';
import { definedEntries, saysTheSame, textOf } from './values.ts';

/** A question is known by its key, and an option by its value. */
function nameOf(item: unknown): string | undefined {
  const name = isRecord(item) ? (item.key ?? item.value) : item;
  return typeof name === 'object' || name === undefined ? undefined : textOf(name);
}

/** For each fresh item, the index of the old one that it stands for. */
function pair(olds: Value[], freshes: unknown[]): (number | undefined)[] {
  const free = new Set(olds.keys());
  const take = (index?: number): number | undefined =>
    index !== undefined && free.delete(index) ? index : undefined;
  const byName = Map.groupBy(olds.keys(), (index) => nameOf(olds[index]));
  const pairs = freshes.map((fresh) => {
    const name = nameOf(fresh);
    const matches = (index: number): boolean => name !== undefined || saysTheSame(olds[index], fresh);
    return take(byName.get(name)?.find((index) => free.has(index) && matches(index)));
  });
  // What is left was changed where it stands.
  let previous = -1;
  return pairs.map((paired) => {
    const index = paired ?? take(previous + 1);
    previous = index ?? previous;
    return index;
  });
}

/** Removes, moves and inserts, so that a list of `length` items has the old item `pairs[i]`, or `freshes[i]`, at `i`. */
export function rearrange(
  path: Path,
  length: number,
  pairs: (number | undefined)[],
  freshes: unknown[],
): Edit[] {
  const edits: Edit[] = [];
  const order: (number | undefined)[] = Array.from({ length }, (_item, index) => index);
  const kept = new Set(pairs);
  const spare = (index: number): boolean => order[index] !== undefined && !kept.has(order[index]);
  pairs.forEach((old, index) => {
    if (old === undefined) {
      edits.push({ op: 'insert', path: [...path, index], value: freshes[index] });
      order.splice(index, 0, undefined);
      return;
    }
    while (spare(index)) {
      edits.push({ op: 'remove', path: [...path, index] });
      order.splice(index, 1);
    }
    // One item that went down is one move, and not a move of each that it passed.
    const isPassed = order[index + 1] === old && order[index] !== pairs[index + 1];
    const [from, to] = isPassed ? [index, order.length - 1] : [order.indexOf(old), index];
    if (from === to) return;
    edits.push({ op: 'move', from: [...path, from], to: [...path, to] });
    order.splice(to, 0, ...order.splice(from, 1));
  });
  for (let index = order.length - 1; index >= pairs.length; index--)
    edits.push({ op: 'remove', path: [...path, index] });
  return edits;
}

/** Undefined unless both are lists or both are maps, and the old one has something to keep. */
export function differences(path: Path, old: Value, fresh: unknown): Edit[] | undefined {
  if (Array.isArray(old) && Array.isArray(fresh) && old.length > 0) {
    const pairs = pair(old, fresh);
    const changes = fresh.flatMap((value: unknown, index): Edit[] =>
      pairs[index] === undefined ? [] : [{ op: 'set', path: [...path, index], value: value ?? null }],
    );
    return [...rearrange(path, old.length, pairs, fresh), ...changes];
  }
  if (!isRecord(old) || !isRecord(fresh) || (path.length > 0 && Object.keys(old).length === 0))
    return undefined;
  const members = new Map(definedEntries(fresh));
  const gone = Object.keys(old).filter((key) => !members.has(key));
  return [
    ...[...members].map(([key, value]): Edit => ({ op: 'set', path: [...path, key], value })),
    ...gone.map((key): Edit => ({ op: 'remove', path: [...path, key] })),
  ];
}
