/** A shared text that is changed alike in every place where it shows stays shared. */
import { find } from './operations.ts';
import { replaceScalar } from './replace.ts';
import { isCollection, type Part, type Trail, type Tree } from './tree.ts';
import type { Edit } from './types.ts';
import { linksOf, membersOf, resolve } from './values.ts';

/** How many paths lead to each scalar. */
function countUses(tree: Tree, written: Part, uses = new Map<Part, number>()): Map<Part, number> {
  const part = resolve(tree, written);
  if (part.kind === 'scalar') return uses.set(part, (uses.get(part) ?? 0) + 1);
  const entries =
    part.kind === 'list' ? part.entries : [...membersOf(tree, part).values()].map(({ entry }) => entry);
  for (const entry of entries) countUses(tree, entry.part, uses);
  return uses;
}

function trailsOf(part: Part, trail: Trail = [], trails = new Map<Part, Trail>()): Map<Part, Trail> {
  if (!isCollection(part)) return trails.set(part, trail);
  part.entries.forEach((entry, index) => trailsOf(entry.part, [...trail, index], trails));
  return trails;
}

/** Looks at the texts that the edits begin by setting. Those that it changes then find nothing left to do. */
export function setShared(tree: Tree, edits: readonly Edit[]): Tree {
  if (edits.length < 2 || linksOf(tree).size === 0) return tree;
  const wanted = new Map<Part, Map<string, string>>();
  for (const edit of edits) {
    if (edit.op !== 'set' || typeof edit.value !== 'string') break;
    const written = find(tree, edit.path);
    if (!written) continue;
    const part = resolve(tree, written);
    if (part.kind !== 'scalar') break;
    wanted.set(
      part,
      (wanted.get(part) ?? new Map<string, string>()).set(JSON.stringify(edit.path), edit.value),
    );
  }
  const shared = [...wanted].filter(([, byPath]) => byPath.size > 1 && new Set(byPath.values()).size === 1);
  if (shared.length === 0) return tree;
  const [uses, trails] = [countUses(tree, tree.root), trailsOf(tree.root)];
  return shared
    .filter(([part, byPath]) => uses.get(part) === byPath.size)
    .reduce(
      (edited, [part, byPath]) => replaceScalar(edited, trails.get(part)!, [...byPath.values()][0]),
      tree,
    );
}
