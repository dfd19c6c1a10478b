/** Adds one entry to a collection, laid out as its neighbours are. */
import {
  bottomOf,
  commentAfter,
  indentAt,
  lineEnd,
  lineStart,
  ownsLines,
  startsLine,
  topOf,
} from './lines.ts';
import { parseTree } from './parse.ts';
import type { Piece, Writing } from './pieces.ts';
import type { Slot } from './print.ts';
import { commaAfter, replaceValue, rewrite } from './replace.ts';
import { writeKey } from './scalars.ts';
import { slotIn } from './slots.ts';
import { splice } from './splice.ts';
import { collectionAt, entryAt, type Collection, type Trail, type Tree } from './tree.ts';

/** The order in which authors write keys. Any other goes where the gap is. */
const KEY_ORDER = [
  ...['$schema', 'key', 'type', 'name', 'title', 'label', 'description', 'hint', 'when', 'required', ''],
  ...['rows', 'columns', 'options', 'other', 'fields', 'pages', 'checks', 'thanks', 'tests'],
];

function rankOf(key = '', map: Collection): number {
  // An option starts with its value, where a calculated field ends with it.
  if (key === 'value' && !map.entries.some((entry) => entry.key === 'type')) return 0;
  return KEY_ORDER.indexOf(KEY_ORDER.includes(key) ? key : '');
}

export function placeForKey(map: Collection, key: string): number {
  const rank = rankOf(key, map);
  return map.entries.findLastIndex((entry) => rankOf(entry.key, map) <= rank) + 1;
}

export function hasGapBefore(text: string, { entries }: Collection, index: number): boolean {
  const [previous, entry] = [entries[index - 1], entries[index]];
  return !!previous && !!entry && /\n[ \t]*\n/.test(text.slice(previous.part.end, entry.start));
}

function commentLines(comments: string[], indent: string): string {
  return comments.map((comment) => `${comment}\n${indent}`).join('');
}

function blockEntry(key: string | undefined, { text, trailing }: Writing, slot: Slot): string {
  return (key === undefined ? '-' : `${writeKey(key, slot)}:`) + text + trailing;
}

function addToBlock(tree: Tree, trail: Trail, key: string | undefined, piece: Piece): Tree {
  const { text } = tree;
  const index = trail.at(-1)!;
  const parent = collectionAt(tree, trail.slice(0, -1));
  const { entries } = parent;
  const previous = entries[index - 1];
  const beside = previous ?? entries[0];
  let at = parent.start;
  if (beside) at = previous ? bottomOf(text, previous) : topOf(text, parent, 0, parent === tree.root);
  const slot = slotIn(tree, parent, beside, key === undefined ? beside?.part : undefined, at);
  if (!previous) slot.crowded = false;
  const writing = piece.write(slot);
  const comments = commentLines([...piece.above, ...writing.displaced], slot.indent);
  const nearest = Math.min(Math.max(index, 1), entries.length - 1);
  const spaced =
    key === undefined && (entries.length > 1 ? hasGapBefore(text, parent, nearest) : piece.spaced);
  const gap = spaced ? '\n\n' : '\n';
  const change = { trail, removes: false, start: at, end: at, entry: blockEntry(key, writing, slot) };
  if (previous) return splice(tree, { ...change, before: gap + slot.indent + comments });
  if (!beside) return splice(tree, { ...change, before: startsLine(text, at) ? '' : '\n', after: '\n' });
  if (!startsLine(text, beside.start))
    return splice(tree, { ...change, before: comments, after: gap + slot.indent });
  return splice(tree, { ...change, before: slot.indent + comments, after: gap });
}

/** Puts comments above the nearest entry on the trail that starts a line. */
function hoist(tree: Tree, trail: Trail, comments: string[]): Tree {
  if (comments.length === 0) return tree;
  const holders = trail.map((_step, depth) => entryAt(tree, trail.slice(0, depth + 1)));
  const at = holders.findLast(({ start }) => startsLine(tree.text, start))?.start ?? tree.root.start;
  const start = lineStart(tree.text, at);
  const lines = comments.map((comment) => `${indentAt(tree.text, at)}${comment.trim()}\n`).join('');
  return parseTree(tree.text.slice(0, start) + lines + tree.text.slice(start), tree.format);
}

function addToFlow(tree: Tree, trail: Trail, key: string | undefined, piece: Piece): Tree {
  const { text } = tree;
  const index = trail.at(-1)!;
  const parent = collectionAt(tree, trail.slice(0, -1));
  const [previous, next] = [parent.entries[index - 1], parent.entries[index]];
  const beside = (previous ?? next)!;
  const comma = previous && commaAfter(text, previous.part.end);
  const onOwnLine = ownsLines(text, beside) && (comma ?? 0) <= lineEnd(text, beside.part.end);
  const slot = {
    ...slotIn(tree, parent, beside, key === undefined ? beside.part : undefined),
    roomy: onOwnLine,
  };
  const writing = piece.write(slot);
  const entry = (key === undefined ? '' : `${writeKey(key, slot)}: `) + writing.text;
  const comments = [...piece.above, ...writing.displaced];
  const change = { trail, removes: false, entry };
  if (!onOwnLine) {
    const at = previous ? previous.part.end : beside.start;
    const around = previous ? { before: ', ' } : { after: ', ' };
    const added = splice(tree, { ...change, start: at, end: at, ...around });
    return hoist(added, trail, writing.trailing ? [...comments, writing.trailing] : comments);
  }
  const lead = slot.indent + commentLines(comments, slot.indent);
  if (!previous) {
    const at = topOf(text, parent, 0, false);
    return splice(tree, { ...change, start: at, end: at, before: lead, after: `,${writing.trailing}\n` });
  }
  const span = { start: previous.part.end, end: lineEnd(text, previous.part.end) };
  const before = `${comma === undefined ? ',' : ''}${text.slice(span.start, span.end)}\n${lead}`;
  return splice(tree, {
    ...change,
    ...span,
    before,
    after: (comma === undefined ? '' : ',') + writing.trailing,
  });
}

/** `[]` and `{}` only say that there is nothing, so in a block their first entry chooses the style. */
function addFirst(tree: Tree, trail: Trail, key: string | undefined, piece: Piece): Tree {
  const { text } = tree;
  const empty = collectionAt(tree, trail);
  const holder = trail.length > 0 ? collectionAt(tree, trail.slice(0, -1)) : undefined;
  const entry = holder && entryAt(tree, trail);
  const outer = slotIn(tree, holder ?? empty, entry, undefined, empty.end);
  const item = key === undefined;
  const isBare = text.slice(empty.start + 1, empty.end - 1).trim() === '';
  if (!outer.json && !holder && isBare) {
    const rest = text.slice(0, empty.start) + text.slice(empty.end).replace(/^\n/, '');
    return addToBlock(parseTree(rest, tree.format), [0], key, piece);
  }
  if (!outer.flow && isBare) {
    const indent = outer.indent + (outer.item ? '  ' : item && outer.flushLists ? '' : outer.step);
    const slot = { ...outer, item, indent };
    const writing = piece.write(slot);
    const lines =
      commentLines([...piece.above, ...writing.displaced], indent) + blockEntry(key, writing, slot);
    if (!outer.item || empty.anchor || commentAfter(text, empty.end) || lines.startsWith('#')) {
      const head = text.slice(entry!.mark, empty.start).trimEnd() + commentAfter(text, empty.end)!;
      const span = { start: entry!.mark, end: lineEnd(text, empty.end) };
      return rewrite(tree, trail, span, `${head}\n${indent}${lines}`);
    }
    return replaceValue(tree, trail, { above: [], write: () => ({ ...writing, text: ` ${lines}` }) });
  }
  const roomy = outer.json && (outer.roomy || !holder);
  const slot = { ...outer, flow: true, item, roomy, indent: outer.indent + outer.step };
  const writing = piece.write(slot);
  const written = (item ? '' : `${writeKey(key, slot)}: `) + writing.text;
  const space = item ? '' : ' ';
  const [before, after] = roomy ? [`\n${slot.indent}`, `\n${outer.indent}`] : [space, space];
  const span = { start: empty.start + 1, end: isBare ? empty.end - 1 : empty.start + 1 };
  const added = splice(tree, {
    trail: [...trail, 0],
    removes: false,
    ...span,
    before,
    entry: written,
    after,
  });
  return hoist(added, trail, [...piece.above, ...writing.displaced, writing.trailing].filter(Boolean));
}

/** `trail` ends with the index that the entry will have. */
export function addEntry(tree: Tree, trail: Trail, key: string | undefined, piece: Piece): Tree {
  const parent = collectionAt(tree, trail.slice(0, -1));
  if (!parent.flow) return addToBlock(tree, trail, key, piece);
  if (parent.entries.length === 0) return addFirst(tree, trail.slice(0, -1), key, piece);
  return addToFlow(tree, trail, key, piece);
}
