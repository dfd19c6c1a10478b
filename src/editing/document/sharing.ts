/** Undoes as much of the sharing by anchors, aliases and `<<` as an edit needs, and changes no value. */
import { addEntry, placeForKey } from './add.ts';
import { dropEntry } from './drop.ts';
import { lift, withoutAnchors, type Piece } from './pieces.ts';
import { replaceValue, rewrite } from './replace.ts';
import { collectionAt, entryAt, MERGE, partAt, startsWith, type Trail, type Tree } from './tree.ts';
import { inheritedBy, linksOf, type Link } from './values.ts';

const COPY = { keepsAnchors: false, withComments: false };

export function copyAt(tree: Tree, trail: Trail): Piece {
  return lift(tree, collectionAt(tree, trail.slice(0, -1)), entryAt(tree, trail), COPY);
}

function findLink(tree: Tree, test: (link: Link) => boolean): Link | undefined {
  return [...linksOf(tree).values()].find(test);
}

/** The first alias of an anchor gets a copy and the anchor, so all the others go on sharing. */
function handOver(tree: Tree, { target, targetTrail }: Link): Tree {
  const heir = findLink(tree, (link) => link.target === target)!;
  const copied = replaceValue(tree, heir.trail, copyAt(tree, targetTrail), target.anchor);
  const { mark, part } = entryAt(copied, targetTrail);
  const span = { start: mark, end: part.end };
  return rewrite(copied, targetTrail, span, withoutAnchors(copied.text, mark, part.end, [part]));
}

/** Makes the part at `trail` one that can be changed without changing anything else. */
export function unshare(tree: Tree, trail: Trail): Tree {
  const part = partAt(tree, trail);
  if (part.kind === 'alias')
    return replaceValue(tree, trail, copyAt(tree, linksOf(tree).get(part)!.targetTrail));
  const link = part.anchor === undefined ? undefined : findLink(tree, ({ target }) => target === part);
  return link ? handOver(tree, link) : tree;
}

/** Hands over each anchor in the part at `trail` that an alias outside it needs, if `minds` says so of that alias. */
export function release(tree: Tree, trail: Trail, minds: (alias: Trail) => boolean = () => true): Tree {
  for (;;) {
    const link = findLink(
      tree,
      (each) => startsWith(each.targetTrail, trail) && !startsWith(each.trail, trail) && minds(each.trail),
    );
    if (!link) return tree;
    tree = handOver(tree, link);
  }
}

/** Whether what is at `trail` ends before an entry that is added at `place`. */
function comesBefore(trail: Trail, place: Trail): boolean {
  const fork = place.findIndex((index, depth) => trail[depth] !== index);
  return fork >= 0 && fork < trail.length && trail[fork]! < place[fork]!;
}

/** An alias must come after its anchor, also once the part at `trail` stands at `place`. */
export function readyToMove(tree: Tree, trail: Trail, place: Trail): Tree {
  tree = release(tree, trail, (alias) => comesBefore(alias, place));
  for (;;) {
    const link = findLink(
      tree,
      (each) =>
        startsWith(each.trail, trail) &&
        !startsWith(each.targetTrail, trail) &&
        !comesBefore(each.targetTrail, place),
    );
    if (!link) return tree;
    tree = unshare(tree, link.trail);
  }
}

/** Writes a key that the map at `trail` has from `<<` into the map itself. */
export function adopt(tree: Tree, trail: Trail, key: string): Tree {
  const map = collectionAt(tree, trail);
  const member = inheritedBy(tree, map).get(key);
  if (!member || map.entries.some((entry) => entry.key === key)) return tree;
  return addEntry(
    tree,
    [...trail, placeAfterMerges(tree, trail, key)],
    key,
    lift(tree, member.owner, member.entry, COPY),
  );
}

export function placeAfterMerges(tree: Tree, trail: Trail, key: string): number {
  const map = collectionAt(tree, trail);
  return Math.max(placeForKey(map, key), map.entries.findLastIndex((entry) => entry.key === MERGE) + 1);
}

/** A key that `<<` brings can only go if the others are written out. */
export function stopInheriting(tree: Tree, trail: Trail, key: string): Tree {
  const inherited = inheritedBy(tree, collectionAt(tree, trail));
  if (!inherited.has(key)) return tree;
  for (const name of inherited.keys()) tree = adopt(tree, trail, name);
  for (;;) {
    const index = collectionAt(tree, trail).entries.findIndex((entry) => entry.key === MERGE);
    if (index < 0) return tree;
    tree = dropEntry(release(tree, [...trail, index]), [...trail, index]);
  }
}
