/** The habits of a file, and of the place where something is about to be written. */
import { columnOf, indentAt, lineEnd, startsLine } from './lines.ts';
import type { Slot } from './print.ts';
import { isCollection, type Collection, type Entry, type Part, type Tree } from './tree.ts';

function habitsOf({ text, format, root }: Tree): Pick<Slot, 'json' | 'step' | 'flushLists'> {
  if (format === 'json') return { json: true, step: /\n([ \t]+)/.exec(text)?.[1] ?? '  ', flushLists: false };
  const depthOf = (kind: Part['kind']): number | undefined => {
    const entry = root.entries.find(({ part }) => part.kind === kind && isCollection(part) && !part.flow);
    return entry && columnOf(text, entry.part.start) - columnOf(text, entry.start);
  };
  const list = depthOf('list');
  return { json: false, step: ' '.repeat(depthOf('map') ?? (list || 2)), flushLists: list === 0 };
}

/** `beside` gives the indentation, and `like` the style. The text goes on at `end`. */
export function slotIn(
  tree: Tree,
  parent: Collection,
  beside: Entry | undefined,
  like?: Part,
  end?: number,
): Slot {
  const { text } = tree;
  const at = beside?.start ?? parent.start;
  const indent = parent.flow ? indentAt(text, at) : ' '.repeat(beside ? columnOf(text, at) : 0);
  const following = new RegExp(`\\n+[ \\t]{${indent.length + 1},}(#|\\n|$)`, 'y');
  following.lastIndex = lineEnd(text, end ?? parent.end);
  return {
    ...habitsOf(tree),
    flow: parent.flow,
    item: parent.kind === 'list',
    indent,
    roomy: !parent.flow || (beside !== undefined && startsLine(text, at)),
    crowded: following.test(text),
    like,
    likeIsOneLine: like && lineEnd(text, like.start) >= like.end,
  };
}
