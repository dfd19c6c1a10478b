/** A CSV file as headings and rows. */
import { LIMITS } from '../../engine/limits.ts';
import { count } from '../../syntax/phrases.ts';
import type { FileFault } from '../../syntax/referred-files.ts';
import {
  foldHeading,
  markedEncoding,
  rowsOfSheet,
  rowsOfSheetInTurns,
  UnclosedQuote,
  type HeaderFinder,
} from '../../syntax/sheet.ts';
import { headerAmong } from './header-row.ts';

/** Spreadsheets save rows that only have formatting, and a list may leave a line between groups. */
const MOST_LINES = 3 * LIMITS.listRows;

export interface Table {
  headings: string[];
  /** Their cells are trimmed, and none is wholly empty. A row may be shorter than the headings. */
  rows: string[][];
  /** Of each row, as a spreadsheet numbers it. */
  numbers: number[];
}

export class UnreadableTable extends Error implements FileFault {
  readonly problem: string;
  readonly fix: string;

  constructor(problem: string, fix: string) {
    super(problem);
    this.problem = problem;
    this.fix = fix;
  }
}

/** The places of the columns with this heading: as it is written or, failing that, in any case and spacing. */
export function columnsNamed(headings: string[], name: string): number[] {
  const placesOf = (spell: (text: string) => string): number[] =>
    headings.flatMap((heading, place) => (spell(heading) === spell(name) ? place : []));
  const exact = placesOf((text) => text.trim());
  return exact.length > 0 || !foldHeading(name) ? exact : placesOf(foldHeading);
}

function headerWith(heading?: string): HeaderFinder {
  if (heading === undefined) return headerAmong;
  return (rows) => headerAmong(rows, (cells) => columnsNamed(cells, heading).length > 0);
}

function decode(bytes: Uint8Array): string {
  const fix = 'save it as “CSV UTF-8”';
  let text: string;
  try {
    text = new TextDecoder(markedEncoding(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new UnreadableTable('is not UTF-8 text', `${fix}; Excel’s plain “CSV” has a legacy encoding`);
  }
  if (text.includes('\0'))
    throw new UnreadableTable('is not text, or is UTF-16 with no byte order mark', fix);
  return text;
}

function linesOf(text: string, headerIn: HeaderFinder): string[][] {
  try {
    return rowsOfSheet(text, headerIn, MOST_LINES + 1);
  } catch (error) {
    if (!(error instanceof UnclosedQuote)) throw error;
    const problem = `has a quotation mark in row ${error.row} that is not closed`;
    throw new UnreadableTable(problem, 'close it, or remove it');
  }
}

function tableOf(lines: string[][], headerIn: HeaderFinder): Table | undefined {
  const header = headerIn(lines);
  if (header === undefined) return undefined;
  const table: Table = { headings: lines[header]!.map((cell) => cell.trim()), rows: [], numbers: [] };
  for (let place = header + 1; place < lines.length; place++) {
    const cells = lines[place]!.map((cell) => cell.trim());
    if (!cells.some(Boolean)) continue;
    table.rows.push(cells);
    table.numbers.push(place + 1);
  }
  if (table.rows.length > LIMITS.listRows || lines.length > MOST_LINES)
    throw new UnreadableTable(`has more than ${count(LIMITS.listRows)} rows`, 'keep to that limit');
  return table;
}

/**
 * `heading` tells the row of headings from a title above it. Where no row has it, the first that is no title is taken, so that an
 * error can list what there is. Throws an `UnreadableTable`.
 */
export function readTable(bytes: Uint8Array, heading?: string): Table {
  const text = decode(bytes);
  const read = (headerIn: HeaderFinder): Table | undefined => tableOf(linesOf(text, headerIn), headerIn);
  const table = read(headerWith(heading)) ?? read(headerWith());
  if (!table) throw new UnreadableTable('has no row of headings', 'name the columns in its first row');
  return table;
}

/** The same for a version's file, which was checked to have the heading. Other work goes on meanwhile. */
export async function readTableInTurns(bytes: Uint8Array, heading: string): Promise<Table> {
  const headerIn = headerWith(heading);
  return tableOf(await rowsOfSheetInTurns(decode(bytes), headerIn), headerIn)!;
}
