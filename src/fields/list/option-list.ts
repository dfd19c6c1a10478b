/** What the rest of Askwell may ask of the rows of an `optionsFrom`. It imports no parser, so any code can hold it. */
import type { OptionsFrom } from '../../engine/form.ts';

/** By column, the texts that a row's cell must be one of. An empty text stands for no answer. */
export type Filter = [column: string, texts: string[]][];

export interface ListedOption {
  value: string;
  label: string;
  /** Where the label alone would not say which option is meant: text that does, such as `Springfield (IL-17)`. */
  text?: string;
  /** The cells of its row that the page's rules read. */
  columns?: Record<string, string>;
}

/** The server's reply to a search. */
export interface OptionsReply {
  options: ListedOption[];
  total: number;
  nextOffset?: number;
  /** Nothing holds the text, and the options are spelt nearly like it. */
  approximate?: true;
  /** The option that the text means, if it is sent as the answer. */
  exact?: ListedOption;
  /** For the person, in their language. */
  notice: string;
}

export interface Matches {
  /** The best first, one for each value. */
  rows: number[];
  /** Nothing holds the text, and these are spelt nearly like it. */
  areNear?: true;
  /** How many rows were gone through. */
  searched: number;
}

/** A list with one column for values and one for labels. A row is named by its place. */
export interface OptionList {
  headings: string[];
  /** Each value once, in the file's order. */
  values(): string[];
  valueAt(row: number): string;
  labelAt(row: number): string;
  /** Empty where the row has none, or the file no such column. */
  cellAt(row: number, column: string): string;
  /** The first row that has this very value and passes. */
  rowOf(value: string, filter: Filter): number | undefined;
  /** The row that a value, a label or a `spellingAt` can only mean. */
  rowMeant(text: string, filter: Filter): number | undefined;
  /** The plainest text that means this row's value: most often its label. */
  spellingAt(row: number, filter: Filter): string;
  /** Every label that the value has, in the file's order. */
  labelsOf(value: string): string[];
  offersAny(filter: Filter): boolean;
  search(text: string, filter: Filter): Matches;
}

/** The columns to read a file by. */
export type Reading = Pick<OptionsFrom, 'value' | 'label'>;

export interface HeldList {
  bytes: Uint8Array;
  open(reading: Reading): OptionList;
  /** Does in short turns what the first use would do at once. `matched` has the columns that narrow it. */
  prepare(reading: Reading, matched: string[]): Promise<void>;
}

const LISTS: unique symbol = Symbol.for('askwell.lists');

type HeldLists = Map<string, WeakRef<HeldList>>;

/** By a file's digest. One a thread, as Astro's bundle holds its own copy of this module. */
export const heldLists: HeldLists = ((globalThis as { [LISTS]?: HeldLists })[LISTS] ??= new Map<
  string,
  WeakRef<HeldList>
>());

export function heldList(digest: string): HeldList | undefined {
  return heldLists.get(digest)?.deref();
}

/** Whatever reads a definition, from its text or from the store, holds its lists. So this never has to wait. */
export function listOfRows(from: OptionsFrom): OptionList {
  const held = heldList(from.file.digest);
  if (!held) throw new Error(`The list ${from.file.name} (${from.file.digest}) has not been loaded.`);
  return held.open(from);
}

export function isHeld({ file }: Pick<OptionsFrom, 'file'>): boolean {
  return !!heldList(file.digest);
}

/** For another thread, which has none of this one's lists. */
export function bytesOfList(digest: string): Uint8Array | undefined {
  return heldList(digest)?.bytes;
}
