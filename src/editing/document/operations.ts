/** What each edit does to a tree. */
import { isRecord } from '../../engine/input.ts';
import { addEntry, hasGapBefore } from './add.ts';
import { differences } from './differences.ts';
import { dropEntry } from './drop.ts';
import { isBracketless } from './parse.ts';
import { lift, newPiece, type Piece } from './pieces.ts';
import { replaceKey, replaceScalar, replaceValue } from './replace.ts';
import { adopt, copyAt, placeAfterMerges, readyToMove, release, stopInheriting, unshare } from './sharing.ts';
import { collectionAt, entryAt, isCollection, partAt, partsIn, startsWith } from './tree.ts';
import type { Collection, Part, Trail, Tree } from './tree.ts';
import { EditError, type Edit, type Path } from './types.ts';
import { linksOf, membersOf, resolve, saysTheSame, stepInto, valueOf } from './values.ts';

type Step = Path[number];

export function find(tree: Tree, path: Path): Part | undefined {
  return path.reduce<Part | undefined>((part, step) => part && stepInto(tree, part, step)?.part, tree.root);
}

function nowhere(path: Path): EditError {
  return new EditError(`The definition has nothing at ${path.join('.')}.`);
}

function indexIn({ kind, entries }: Collection, step: Step): number {
  if (kind === 'map') return entries.findIndex(({ key }) => key === String(step));
  return typeof step === 'number' && step < entries.length ? step : -1;
}

/** Makes the collection at `path` one that can be changed by itself. */
function open(tree: Tree, path: Path): [Tree, Trail] {
  const trail: Trail = [];
  for (const step of path) {
    if (typeof step === 'string') tree = adopt(tree, trail, step);
    trail.push(indexIn(collectionAt(tree, trail), step));
    tree = unshare(tree, trail);
    const part = partAt(tree, trail);
    if (isCollection(part) && part.flow && isBracketless(tree.text, part.start, part.kind === 'map')) {
      tree = release(tree, trail);
      tree = replaceValue(tree, trail, copyAt(tree, trail));
    }
  }
  return [tree, trail];
}

/** Whether `path` has a collection that `step` can go into. A blank counts as none. */
function hasParent(tree: Tree, path: Path): boolean {
  const written = find(tree, path.slice(0, -1));
  const parent = written && resolve(tree, written);
  if (!parent || (parent.kind === 'scalar' && parent.text === '')) return false;
  if (parent.kind === 'map' || (parent.kind === 'list' && typeof path.at(-1) === 'number')) return true;
  throw nowhere(path);
}

function wrapped(step: Step, value: unknown): unknown {
  return typeof step === 'number' ? [value] : { [step]: value };
}

/** Where a new entry goes, in a parent that is open. */
function placeFor(tree: Tree, trail: Trail, step: Step): [Trail, string | undefined] {
  const { kind, entries } = collectionAt(tree, trail);
  if (kind === 'map') return [[...trail, placeAfterMerges(tree, trail, String(step))], String(step)];
  return [[...trail, Math.max(0, Math.min(Number(step), entries.length))], undefined];
}

/** Adds an item to a list, or gives a key its value. */
function put(before: Tree, path: Path, piece: Piece): Tree {
  const step = path.at(-1)!;
  const parentPath = path.slice(0, -1);
  if (!hasParent(before, path)) before = set(before, parentPath, typeof step === 'number' ? [] : {});
  const [tree, trail] = open(before, parentPath);
  const parent = collectionAt(tree, trail);
  const index = parent.kind === 'map' ? indexIn(parent, step) : -1;
  if (index >= 0) return replaceValue(release(tree, [...trail, index]), [...trail, index], piece);
  return addEntry(tree, ...placeFor(tree, trail, step), piece);
}

function insert(tree: Tree, path: Path, value: unknown): Tree {
  if (hasParent(tree, path)) return put(tree, path, newPiece(value));
  return set(tree, path.slice(0, -1), wrapped(path.at(-1)!, value));
}

function set(before: Tree, path: Path, value: unknown): Tree {
  if (value === undefined) return remove(before, path);
  const old = find(before, path);
  if (!old) return insert(before, path, value);
  const current = valueOf(before, old);
  if (saysTheSame(current, value)) return before;
  const edits = differences(path, current, value);
  if (edits) return edits.reduce(applyEdit, before);
  if (path.length === 0) throw new EditError('A definition is a set of keys.');
  const [opened, parent] = open(before, path.slice(0, -1));
  const index = indexIn(collectionAt(opened, parent), path.at(-1)!);
  if (index < 0) return put(opened, path, newPiece(value));
  const trail = [...parent, index];
  const tree = release(opened, trail);
  const isScalar = !Array.isArray(value) && !isRecord(value);
  if (isScalar && partAt(tree, trail).kind === 'scalar') return replaceScalar(tree, trail, value);
  return replaceValue(tree, trail, newPiece(value));
}

/** Makes the entry at `path` one that can be taken out. */
function loosen(before: Tree, path: Path): [Tree, Trail] {
  const step = path.at(-1)!;
  const [opened, parent] = open(before, path.slice(0, -1));
  const tree = typeof step === 'string' ? stopInheriting(opened, parent, step) : opened;
  return [tree, [...parent, indexIn(collectionAt(tree, parent), step)]];
}

function remove(before: Tree, path: Path): Tree {
  if (path.length === 0 || !find(before, path)) return before;
  const [tree, trail] = loosen(before, path);
  return dropEntry(release(tree, trail), trail);
}

/** `to` as it is while the part at `from` is still there. */
function beforeRemoval(from: Path, to: Path): Path {
  const depth = from.length - 1;
  const [gone, step] = [from[depth], to[depth]];
  const isLater = typeof gone === 'number' && typeof step === 'number' && step >= gone;
  return isLater && startsWith(to, from.slice(0, depth)) ? to.with(depth, step + 1) : to;
}

function move(before: Tree, from: Path, to: Path): Tree {
  if (from.length === 0 || !find(before, from)) throw nowhere(from);
  if (from.length === to.length && startsWith(from, to)) return before;
  const target = beforeRemoval(from, to);
  let [tree, trail] = loosen(before, from);
  const key = to.at(-1);
  const isInPlace = typeof key === 'string' && from.length === to.length && startsWith(from, to.slice(0, -1));
  if (isInPlace && typeof from.at(-1) === 'string' && !find(tree, to)) return replaceKey(tree, trail, key);
  if (linksOf(tree).size > 0) {
    // Where the place is not there yet, or is a key, no anchor is sure to come before it or after it.
    if (typeof to.at(-1) === 'number' && !startsWith(target, from) && hasParent(tree, target)) {
      const [opened, list] = open(tree, target.slice(0, -1));
      [tree, trail] = loosen(opened, from);
      tree = readyToMove(tree, trail, placeFor(tree, list, target.at(-1)!)[0]);
    } else tree = readyToMove(release(tree, trail), trail, [0]);
  }
  const parent = collectionAt(tree, trail.slice(0, -1));
  const piece = lift(tree, parent, entryAt(tree, trail), { keepsAnchors: true, withComments: true });
  piece.spaced = hasGapBefore(tree.text, parent, Math.max(1, trail.at(-1)!));
  // It is added first, so that no alias is ever without its anchor and no list is emptied on the way.
  if (startsWith(target, from) || startsWith(from, target.slice(0, -1).concat(String(target.at(-1)))))
    return put(dropEntry(tree, trail), to, piece);
  const added = put(tree, target, piece);
  const [, now] = loosen(added, beforeRemoval(afterAdding(tree, target), from));
  return dropEntry(added, now);
}

/** `path`, with an index past the end of its list brought back to it. */
function afterAdding(tree: Tree, path: Path): Path {
  const written = find(tree, path.slice(0, -1));
  const list = written && resolve(tree, written);
  return list?.kind === 'list' ? path.with(-1, Math.min(Number(path.at(-1)), list.entries.length)) : path;
}

function copy(tree: Tree, from: Path, to: Path): Tree {
  const holder = find(tree, from.slice(0, -1));
  const part = find(tree, from);
  if (!holder || !part || from.length === 0) throw nowhere(from);
  const parent = resolve(tree, holder) as Collection;
  const step = from.at(-1)!;
  const { owner, entry } =
    parent.kind === 'map'
      ? membersOf(tree, parent).get(String(step))!
      : { owner: parent, entry: parent.entries[Number(step)]! };
  // An alias can be copied as it is to a later place in its own list, which is what Duplicate does.
  const staysAfter =
    from.length === to.length && startsWith(to, from.slice(0, -1)) && Number(to.at(-1)) > Number(step);
  if (!partsIn(part).some(({ kind }) => kind === 'alias'))
    return put(tree, to, lift(tree, owner, entry, { keepsAnchors: false, withComments: true }));
  if (!staysAfter) return put(tree, to, newPiece(valueOf(tree, part)));
  const [opened, list] = open(tree, from.slice(0, -1));
  const items = collectionAt(opened, list);
  return put(
    opened,
    to,
    lift(opened, items, items.entries[Number(step)]!, { keepsAnchors: false, withComments: true }),
  );
}

export function applyEdit(tree: Tree, edit: Edit): Tree {
  switch (edit.op) {
    case 'set':
      return set(tree, edit.path, edit.value);
    case 'remove':
      return remove(tree, edit.path);
    case 'insert':
      return insert(tree, edit.path, edit.value);
    case 'move':
      return move(tree, edit.from, edit.to);
    case 'copy':
      return copy(tree, edit.from, edit.to);
  }
}
