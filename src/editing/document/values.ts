/** What a tree says, with its aliases and merges resolved. */
import { isRecord } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Unreadable } from './parse.ts';
import { isCollection, MERGE, type Alias, type Collection, type Entry, type Part } from './tree.ts';
import type { Trail, Tree } from './tree.ts';
import type { Value } from './types.ts';

export interface Link {
  /** Where the alias is. */
  trail: Trail;
  target: Part;
  targetTrail: Trail;
}

const links = new WeakMap<Tree, Map<Alias, Link>>();

/** Every alias, in the order of the text. */
export function linksOf(tree: Tree): Map<Alias, Link> {
  const known = links.get(tree);
  if (known) return known;
  const found = new Map<Alias, Link>();
  const anchors = new Map<string, { target: Part; targetTrail: Trail; size: number }>();
  const trail: Trail = [];
  let expanded = 0;
  const walk = (part: Part): void => {
    const before = expanded;
    if (part.kind === 'alias') {
      const anchor = anchors.get(part.name);
      if (!anchor) throw new Unreadable(`No anchor &${part.name} comes before this alias`, part.start);
      expanded += anchor.size;
      if (expanded > LIMITS.definitionBytes * 4) throw new Unreadable('Aliases expand too far', part.start);
      found.set(part, { ...anchor, trail: [...trail] });
    } else if (isCollection(part)) {
      part.entries.forEach((entry, index) => {
        trail.push(index);
        walk(entry.part);
        trail.pop();
      });
    }
    if (part.anchor === undefined) return;
    const size = part.end - part.start + expanded - before;
    anchors.set(part.anchor, { target: part, targetTrail: [...trail], size });
  };
  if (tree.hasAnchors) walk(tree.root);
  links.set(tree, found);
  return found;
}

export function resolve(tree: Tree, part: Part): Exclude<Part, Alias> {
  return part.kind === 'alias' ? resolve(tree, linksOf(tree).get(part)!.target) : part;
}

export interface Member {
  entry: Entry;
  /** The map in which it is written. */
  owner: Collection;
}

/** The keys that `<<` brings into a map, whether or not it sets them itself. */
export function inheritedBy(tree: Tree, map: Collection): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const { key, part } of map.entries) {
    if (key !== MERGE) continue;
    const merged = resolve(tree, part);
    const sources =
      merged.kind === 'list' ? merged.entries.map((item) => resolve(tree, item.part)) : [merged];
    for (const source of sources) {
      if (source.kind !== 'map') continue;
      for (const [name, member] of membersOf(tree, source)) if (!members.has(name)) members.set(name, member);
    }
  }
  return members;
}

export function membersOf(tree: Tree, map: Collection): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const entry of map.entries) if (entry.key !== MERGE) members.set(entry.key!, { entry, owner: map });
  for (const [name, member] of inheritedBy(tree, map)) if (!members.has(name)) members.set(name, member);
  return members;
}

/** The entry that one step of a path leads to, wherever it is written. */
export function stepInto(tree: Tree, from: Part, step: string | number): Entry | undefined {
  const part = resolve(tree, from);
  if (part.kind === 'map') return membersOf(tree, part).get(String(step))?.entry;
  return part.kind === 'list' && typeof step === 'number' ? part.entries[step] : undefined;
}

function hasSameParts(one: Value, other: Value): boolean {
  const [own, others] = [Object.entries(one), Object.entries(other)];
  return (
    own.length === others.length &&
    own.every(([key, part], at) => key === others[at]![0] && part === others[at]![1])
  );
}

/** A part that an edit did not touch gives the same object as before, so a view can skip it. */
export function valueOf(tree: Tree, written: Part): Value {
  const part = resolve(tree, written);
  if (part.kind === 'scalar') return part.text;
  if (part.value) return part.value;
  const value =
    part.kind === 'list'
      ? part.entries.map((entry) => valueOf(tree, entry.part))
      : Object.fromEntries(
          [...membersOf(tree, part)].map(([key, { entry }]) => [key, valueOf(tree, entry.part)]),
        );
  const isSettled = (inner: Part): boolean =>
    inner.kind === 'scalar' || (isCollection(inner) && !!inner.value);
  if (part.entries.every((entry) => isSettled(entry.part))) return (part.value = value);
  if (!part.lastValue || !hasSameParts(part.lastValue, value)) part.lastValue = value;
  return part.lastValue;
}

export function definedEntries(record: Record<string, unknown>): [string, unknown][] {
  return Object.entries(record).filter(([, value]) => value !== undefined);
}

export function textOf(scalar: unknown): string {
  return typeof scalar === 'string' ? scalar : scalar == null ? '' : JSON.stringify(scalar);
}

/** Whether writing `fresh` would give `value` again. */
export function saysTheSame(value: Value | undefined, fresh: unknown): boolean {
  if (value === fresh) return true;
  if (Array.isArray(fresh)) {
    if (!Array.isArray(value) || value.length !== fresh.length) return false;
    return fresh.every((item, index) => saysTheSame(value[index], item));
  }
  if (!isRecord(fresh)) return value === textOf(fresh);
  if (typeof value !== 'object' || Array.isArray(value)) return false;
  const members = definedEntries(fresh);
  return (
    members.length === Object.keys(value).length &&
    members.every(([key, member]) => Object.hasOwn(value, key) && saysTheSame(value[key], member))
  );
}
