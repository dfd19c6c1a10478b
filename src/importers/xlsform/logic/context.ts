import type { Change } from '../../imported.ts';
import type { SheetRow } from '../workbook.ts';
import type { Fragment } from './fragments.ts';
import type { Path, XPath } from './xpath.ts';

/** What the names in an expression stand for. */
export interface XPathContext {
  /** Of a path that leads to a row of the survey. */
  answer: (path: Path) => Fragment;
  /** The place, from 1, of the instance that a path leads to or lies in. */
  position: (path: Path) => Fragment;
  /** Where a path leads to a repeat around the rule, the number of its instances up to the rule's own. */
  countSoFar: (path: Path) => Fragment | undefined;
  /** The answers of a repeat's instance at a place, from 1. */
  inInstance: (path: Path, repeats: [repeat: Path, place: Fragment][]) => Fragment;
  /** The label of a value, among the choices of the question that a path leads to. */
  labelOf: (path: Path, value: Fragment) => Fragment;
  /** A list of the choices sheet, or a file that came with the workbook. */
  table: (name: string) => SheetRow[];
  /** The column of the row that was chosen, where `choice` offers that table's rows by the column `key`. */
  columnOf: (choice: Fragment, table: string, key: string, column: string) => Fragment | undefined;
  /** A value that the link may give, in place of one from the app around the form. */
  fromLink: (name: string) => Fragment;
  /** A share between 0 and 1, which is drawn once for each response. */
  draw: () => Fragment;
  /** That of the settings. */
  version: Fragment;
  /** Whether the conditions of a row, and of the groups around it, hold. */
  isRelevant: (path: Path) => Fragment;
  /** In a filter of a table, a cell of the row. */
  column?: (name: string) => Fragment;
  /** Stores a part in a field of its own. */
  setAside: (part: Fragment) => Fragment;
  /** The expression was too large as a whole, so large parts are set aside. */
  isSplit: boolean;
  /** Reports a translation whose meaning is close, but not the same. */
  differs: (cause: string, effect?: Change['effect']) => void;
}

export type Translate = (tree: XPath, context: XPathContext) => Fragment;

/** By name, with the number of arguments that each takes. */
export type Functions = Record<string, [least: number, most: number, (...args: Fragment[]) => Fragment]>;
