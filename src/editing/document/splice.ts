/** Changes a text and its tree together. Only the entry that was written is parsed. */
import { columnOf } from './lines.ts';
import { parseEntry } from './parse.ts';
import { collectionAt, shifted, type Collection, type Entry, type Trail, type Tree } from './tree.ts';
import type { Span } from './types.ts';

/** The span becomes `before`, `entry` and `after`. */
export interface Splice extends Span {
  /** The entry that goes, or the place of the one that comes. */
  trail: Trail;
  removes: boolean;
  before?: string;
  entry?: string;
  after?: string;
}

export function splice(tree: Tree, change: Splice): Tree {
  const { start, end, trail, before = '', entry: written, after = '' } = change;
  const text = tree.text.slice(0, start) + before + (written ?? '') + after + tree.text.slice(end);
  const growth = text.length - tree.text.length;
  const offset = start + before.length;
  const place = { offset, column: columnOf(text, offset), json: tree.format === 'json' };
  const added =
    written === undefined ? [] : [parseEntry(written, collectionAt(tree, trail.slice(0, -1)), place)];

  const rebuild = (old: Collection, depth: number): Collection => {
    const index = trail[depth]!;
    const isParent = depth === trail.length - 1;
    const holder = old.entries[index]!;
    const middle: Entry[] = isParent
      ? added
      : [{ ...holder, part: rebuild(holder.part as Collection, depth + 1) }];
    const later = old.entries.slice(isParent && !change.removes ? index : index + 1);
    const entries = [
      ...old.entries.slice(0, index),
      ...middle,
      ...later.map((each) => shifted(each, growth)),
    ];
    if (old.flow) return { ...old, entries, end: old.end + growth, value: undefined };
    const first = entries[0]!.start;
    const outer = old.outer === old.start ? first : old.outer;
    return { ...old, entries, outer, start: first, end: entries.at(-1)!.part.end, value: undefined };
  };
  return { ...tree, text, root: rebuild(tree.root, 0) };
}
