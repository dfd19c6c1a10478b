/** Reads and changes a definition as text, so that all that an edit does not touch stays byte for byte. */
import type { SourceFile } from '../../definition/folder.ts';
import { applyToMarkdown, BODY_KEY, bodyOf } from './body.ts';
import { encodedLike, plainText } from './line-ends.ts';
import { columnOf } from './lines.ts';
import { applyEdit } from './operations.ts';
import { parseTree, Unreadable } from './parse.ts';
import { setShared } from './set-shared.ts';
import { isCollection, MERGE, type Entry, type Part, type Tree } from './tree.ts';
import type { Edit, Path, Span, SyntaxFault, Value } from './types.ts';
import { linksOf, stepInto, valueOf } from './values.ts';

export { EditError, type Edit, type Path, type Span, type SyntaxFault, type Value } from './types.ts';

export interface Document {
  fault?: undefined;
  /** Never change it: a part that an edit did not touch is the same object in the next reading. */
  value: Record<string, Value>;
  /** The innermost key or item at a place. Lines and columns count from 1, as a diagnostic's do. */
  pathAt(line: number, column: number): Path;
  /** Where a key with its value, or an item, is written. Offsets count a line end as one, and no byte order mark. */
  rangeOf(path: Path): (Span & { line: number; column: number }) | undefined;
}

export type Reading = Document | { fault: SyntaxFault; value?: undefined };

/** Enough for the text before an edit, the one after it and a step of undo. */
const MOST_REMEMBERED = 4;
let remembered: Tree[] = [];
const documents = new WeakMap<Tree, Document>();

function remember(tree: Tree): Tree {
  remembered = [tree, ...remembered.filter((other) => other !== tree)].slice(0, MOST_REMEMBERED);
  return tree;
}

function treeOf({ file, text: saved }: SourceFile): Tree {
  const text = plainText(saved);
  const format = /\.json$/i.test(file) ? 'json' : /\.md$/i.test(file) ? 'markdown' : 'yaml';
  const tree =
    remembered.find((each) => each.format === format && each.text === text) ?? parseTree(text, format);
  linksOf(tree);
  return remember(tree);
}

function positionOf(text: string, offset: number): { line: number; column: number } {
  return { line: text.slice(0, offset).split('\n').length, column: columnOf(text, offset) + 1 };
}

function pathAt(tree: Tree, line: number, column: number): Path {
  const offset = tree.text.split('\n', line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  if (offset >= (bodyOf(tree)?.start ?? Infinity)) return [BODY_KEY];
  const path: Path = [];
  for (let part: Part = tree.root; isCollection(part);) {
    const index: number = part.entries.findLastIndex(({ start }) => start <= offset);
    const entry: Entry | undefined = part.entries[index];
    if (!entry || entry.key === MERGE) break;
    if (offset > entry.part.end && tree.text.slice(entry.part.end, offset).includes('\n')) break;
    path.push(entry.key ?? index);
    part = entry.part;
  }
  return path;
}

function spanOf(tree: Tree, path: Path): Span | undefined {
  const body = path.length === 1 && path[0] === BODY_KEY ? bodyOf(tree) : undefined;
  if (body) return body;
  let entry: Pick<Entry, 'start' | 'part'> | undefined = { start: tree.root.start, part: tree.root };
  for (const step of path) entry = entry && stepInto(tree, entry.part, step);
  return entry && { start: entry.start, end: entry.part.end };
}

function documentOf(tree: Tree): Document {
  const keys = valueOf(tree, tree.root) as Record<string, Value>;
  const body = bodyOf(tree);
  return {
    value: body ? { ...keys, [BODY_KEY]: tree.text.slice(body.start, body.end) } : keys,
    pathAt: (line, column) => pathAt(tree, line, column),
    rangeOf(path) {
      const span = spanOf(tree, path);
      return span && { ...span, ...positionOf(tree.text, span.start) };
    },
  };
}

/** A text that `applyEdits` has just made is not parsed again. */
export function readDocument(source: SourceFile): Reading {
  try {
    const tree = treeOf(source);
    if (!documents.has(tree)) documents.set(tree, documentOf(tree));
    return documents.get(tree)!;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { fault: { message: error.message, ...positionOf(plainText(source.text), error.offset) } };
  }
}

/** Throws an `EditError` if the text has a syntax fault, or a path leads nowhere. */
export function applyEdits(source: SourceFile, edits: readonly Edit[]): string {
  const before = treeOf(source);
  const after = edits.reduce(
    before.format === 'markdown' ? applyToMarkdown : applyEdit,
    setShared(before, edits),
  );
  if (after.text === before.text) return source.text;
  linksOf(after);
  remember(after);
  return source.text === before.text ? after.text : encodedLike(after.text, source.text);
}

/** The value at a path, or undefined. */
export function valueAt(value: Value | undefined, path: Path): Value | undefined {
  for (const step of path) {
    if (typeof value !== 'object' || !Object.hasOwn(value, step)) return undefined;
    value = (value as Record<string | number, Value>)[step];
  }
  return value;
}
