/** Keys and list indexes, from the top of the definition: `['pages', 0, 'fields', 2, 'label']`. */
export type Path = (string | number)[];

/** What the reader sees. Every scalar is text, and a blank is the empty text. */
export type Value = string | Value[] | { [key: string]: Value };

/**
 * Each edit sees the result of those before it.
 * - `set` makes missing parents, and changes only what differs. `undefined` removes.
 * - `remove` of something absent does nothing.
 * - `insert` makes a missing list. An index past the end appends.
 * - `move` takes the part out, and `to` is where it then stands, as in JSON Patch.
 */
export type Edit =
  | { op: 'set'; path: Path; value: unknown }
  | { op: 'remove'; path: Path }
  | { op: 'insert'; path: Path; value: unknown }
  | { op: 'move'; from: Path; to: Path }
  | { op: 'copy'; from: Path; to: Path };

export interface Span {
  start: number;
  end: number;
}

/** Lines and columns count from 1. */
export interface SyntaxFault {
  message: string;
  line: number;
  column: number;
}

/** The text has a syntax fault, or a path leads nowhere. */
export class EditError extends Error {}
