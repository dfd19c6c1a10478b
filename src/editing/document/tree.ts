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

export function shifted(entry: Entry, by: number): Entry {
  if (by === 0) return entry;
  const part = { ...entry.part };
  part.outer += by;
  part.start += by;
  part.end += by;
  if (isCollection(part)) part.entries = part.entries.map((inner) => shifted(inner, by));
  return { start: entry.start + by, mark: entry.mark + by, key: entry.key, part };
}
