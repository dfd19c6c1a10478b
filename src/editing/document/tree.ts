/** A text's structure as it is written, with aliases unresolved and the place of every part. */
import type { Span, Value } from './types.ts';

interface Written extends Span {
  /** Where its anchor or tag starts, or else `start`. */
  outer: number;
  anchor?: string;
}

export interface Scalar extends Written {
  kind: 'scalar';
  text: string;
  /** Plain, or the character that opens it. */
  style: '' | '"' | "'" | '|' | '>';
}

export interface Alias extends Written {
  kind: 'alias';
  name: string;
}

export interface Collection extends Written {
  kind: 'list' | 'map';
  flow: boolean;
  entries: Entry[];
  /** Kept once it is known, unless an alias could change it. */
  value?: Value;
  /** The same for one that holds an alias. It is checked at each reading, as the anchor may have been edited. */
  lastValue?: Value;
}

export type Part = Scalar | Alias | Collection;

/** A key with its value, or an item with its dash. */
export interface Entry {
  start: number;
  /** Just after the colon or the dash. In a flow list it is `start`. */
  mark: number;
  key?: string;
  part: Part;
}

export interface Tree {
  format: 'yaml' | 'json' | 'markdown';
  /** With LF line ends, and no byte order mark. */
  text: string;
  root: Collection;
  /** False spares each edit a search for aliases. */
  hasAnchors: boolean;
}

/** The index of each entry from the root down. Unlike a path, it follows no alias. */
export type Trail = number[];

export const MERGE = '<<';

export function isCollection(part: Part): part is Collection {
  return 'entries' in part;
}

export function isBlock(part: Part): boolean {
  return isCollection(part) ? !part.flow : part.kind === 'scalar' && /[|>]/.test(part.style);
}

export function partAt({ root }: Tree, trail: Trail): Part {
  return trail.reduce<Part>((part, index) => (part as Collection).entries[index]!.part, root);
}

export function collectionAt(tree: Tree, trail: Trail): Collection {
  return partAt(tree, trail) as Collection;
}

export function entryAt(tree: Tree, trail: Trail): Entry {
  return collectionAt(tree, trail.slice(0, -1)).entries[trail.at(-1)!]!;
}

export function partsIn(part: Part): Part[] {
  return isCollection(part) ? [part, ...part.entries.flatMap((entry) => partsIn(entry.part))] : [part];
}

export function startsWith<T>(whole: readonly T[], start: readonly T[]): boolean {
  return start.every((step, index) => whole[index] === step);
}

/** An edit moves all that comes after it. The inside of a collection follows only when someone looks at it. */
class ShiftedCollection implements Collection {
  kind: Collection['kind'];
  flow: boolean;
  outer: number;
  start: number;
  end: number;
  anchor?: string;
  value?: Value;
  lastValue?: Value;
  #entries: Entry[];
  #owed: number;

  constructor(old: Collection, by: number) {
    this.kind = old.kind;
    this.flow = old.flow;
    this.outer = old.outer + by;
    this.start = old.start + by;
    this.end = old.end + by;
    this.anchor = old.anchor;
    this.value = old.value;
    this.lastValue = old.lastValue;
    this.#entries = #entries in old ? old.#entries : old.entries;
    this.#owed = #owed in old ? old.#owed + by : by;
  }

  get entries(): Entry[] {
    if (this.#owed !== 0) this.#entries = this.#entries.map((entry) => shifted(entry, this.#owed));
    this.#owed = 0;
    return this.#entries;
  }
}

export function shifted(entry: Entry, by: number): Entry {
  if (by === 0) return entry;
  const { start, mark, key, part: old } = entry;
  const part = isCollection(old)
    ? new ShiftedCollection(old, by)
    : { ...old, outer: old.outer + by, start: old.start + by, end: old.end + by };
  return { start: start + by, mark: mark + by, key, part };
}
