/** Takes one entry out of a collection, with its comments and its comma. */
import { hasGapBefore } from './add.ts';
import { bottomOf, commentAfter, lineEnd, lineStart, ownsLines, startsLine, topOf } from './lines.ts';
import { parseTree } from './parse.ts';
import { commaAfter, rewrite } from './replace.ts';
import { splice } from './splice.ts';
import { collectionAt, entryAt, type Trail, type Tree } from './tree.ts';

function lengthOf(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0].length ?? 0;
}

/** A block cannot be empty, so it becomes `[]` or `{}`. Comments that were not the entry's own stay. */
function emptyBlock(tree: Tree, trail: Trail, top: number, bottom: number): Tree {
  const { text } = tree;
  if (trail.length === 0) return parseTree(text.slice(0, top) + text.slice(bottom + 1), tree.format);
  const { mark, part } = entryAt(tree, trail);
  const propertiesEnd = mark + lengthOf(/(\s*[&!]\S*)*/y, text, mark);
  const comments = text.slice(propertiesEnd, top).trimEnd();
  const written = `${text.slice(mark, propertiesEnd)} ${part.kind === 'list' ? '[]' : '{}'}${comments}`;
  return rewrite(tree, trail, { start: mark, end: bottom }, written);
}

function dropFromBlock(tree: Tree, trail: Trail): Tree {
  const { text } = tree;
  const index = trail.at(-1)!;
  const parent = collectionAt(tree, trail.slice(0, -1));
  const entry = parent.entries[index]!;
  const top = topOf(text, parent, index, parent === tree.root);
  const bottom = bottomOf(text, entry);
  if (parent.entries.length === 1) return emptyBlock(tree, trail.slice(0, -1), top, bottom);
  const change = { trail, removes: true };
  if (index === 0) {
    const following = startsLine(text, entry.start) ? /([ \t]*\n)+/y : /\s*/y;
    return splice(tree, { ...change, start: top, end: bottom + lengthOf(following, text, bottom) });
  }
  // Of the blank lines on its two sides, one set is enough.
  let start = top - 1;
  if (index === parent.entries.length - 1 || hasGapBefore(text, parent, index + 1)) {
    const floor = parent.entries[index - 1]!.part.end;
    while (start > floor && startsLine(text, start)) start = lineStart(text, start) - 1;
  }
  return splice(tree, { ...change, start, end: bottom });
}

function dropFromFlow(tree: Tree, trail: Trail): Tree {
  const { text } = tree;
  const index = trail.at(-1)!;
  const parent = collectionAt(tree, trail.slice(0, -1));
  const entry = parent.entries[index]!;
  const comma = commaAfter(text, entry.part.end);
  const previous = parent.entries[index - 1];
  let [start, end] = [entry.start, comma === undefined ? entry.part.end : comma + 1];
  if (ownsLines(text, entry) && end <= lineEnd(text, entry.part.end))
    [start, end] = [topOf(text, parent, index, false) - 1, lineEnd(text, end)];
  else if (comma !== undefined && commentAfter(text, end) === undefined)
    end += lengthOf(/[ \t]*/y, text, end);
  else if (!startsLine(text, start)) while (text[start - 1] === ' ') start--;

  const rest = text.slice(parent.start + 1, start) + text.slice(end, parent.end - 1);
  if (rest.trim() === '') [start, end] = [parent.start + 1, parent.end - 1];
  if (!previous || comma !== undefined) return splice(tree, { trail, removes: true, start, end });
  const spare = commaAfter(text, previous.part.end)!;
  return splice(tree, { trail, removes: true, start: spare, end, before: text.slice(spare + 1, start) });
}

export function dropEntry(tree: Tree, trail: Trail): Tree {
  return (collectionAt(tree, trail.slice(0, -1)).flow ? dropFromFlow : dropFromBlock)(tree, trail);
}
