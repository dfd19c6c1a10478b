/** Breaks the setting of a whole list or map into small edits, so that what stays the same keeps its text. */
import { diffArrays } from 'diff';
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

/** The most items that can stay where they are, while the others move around them. */
export function unmoved<Item>(before: Item[], after: (Item | undefined)[]): Set<Item | undefined> {
  const [had, has] = [new Set<Item | undefined>(before), new Set(after)];
  const changes = diffArrays(
    before.filter((item) => has.has(item)),
    after.filter((item) => had.has(item)),
  );
  return new Set(changes.flatMap(({ added, removed, value }) => (added || removed ? [] : value)));
}

/** After these, the list has at each index `i` its old item `pairs[i]`, or else `freshes[i]`. */
function rearrange(path: Path, olds: Value[], pairs: (number | undefined)[], freshes: unknown[]): Edit[] {
  const edits: Edit[] = [];
  const order = [...olds.keys()];
  const staying = unmoved(order, pairs);
  let place = 0;
  pairs.forEach((old, index) => {
    if (old === undefined) {
      edits.push({ op: 'insert', path: [...path, place], value: freshes[index] });
      order.splice(place++, 0, -1);
    } else if (staying.has(old)) place = order.indexOf(old) + 1;
    else {
      const from = order.indexOf(old);
      if (from < place) place--;
      edits.push({ op: 'move', from: [...path, from], to: [...path, place] });
      order.splice(place++, 0, ...order.splice(from, 1));
    }
  });
  // The old items go last, so that the list is never empty and keeps its style.
  const kept = new Set([-1, ...pairs]);
  const spare = [...order.keys()].filter((index) => !kept.has(order[index])).reverse();
  return [...edits, ...spare.map((index): Edit => ({ op: 'remove', path: [...path, index] }))];
}

/** Undefined unless both are lists or both are maps, and the old one has something to keep. */
export function differences(path: Path, old: Value, fresh: unknown): Edit[] | undefined {
  if (Array.isArray(old) && Array.isArray(fresh) && old.length > 0) {
    const pairs = pair(old, fresh);
    const changes = fresh.flatMap((value: unknown, index): Edit[] =>
      pairs[index] === undefined ? [] : [{ op: 'set', path: [...path, index], value: value ?? null }],
    );
    return [...rearrange(path, old, pairs, fresh), ...changes];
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
