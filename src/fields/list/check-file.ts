/** Holds a list's file against the columns that a definition names, and names each faulty row. */
import type { OptionsFrom, Text } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { code, count, either, guess } from '../../syntax/phrases.ts';
import type { Place, Report } from '../../syntax/report.ts';
import { holdList, tableIn } from './hold.ts';
import { columnsNamed, UnreadableTable, type Table } from './table.ts';
import { searchable } from '../search/match.ts';

const NAMED_ROWS = 5;
const NAMED_HEADINGS = 12;
/** What a spreadsheet makes of a long code that it takes for a number. */
const ROUNDED = /^\d([.,]\d+)?E\+\d\d$/;

/** An author's text in each of its languages. */
export function wordingsOf(text: Text | undefined): string[] {
  if (typeof text !== 'object') return text === undefined ? [] : [text];
  return 'translations' in text ? Object.values(text.translations) : [];
}

/** The fix for a heading that a file does not have. */
export function suggestHeading(name: string, headings: string[]): string {
  const named = headings.filter(Boolean);
  const likely = guess(name, named);
  if (likely) return `did you mean ${code(likely)}?`;
  return `use ${named.length > NAMED_HEADINGS ? 'one such as ' : ''}${either(named.slice(0, NAMED_HEADINGS))}`;
}

/** The places of the columns that are in use. */
interface Columns {
  value: number;
  labels: number[];
  matched: number[];
}

function findColumns(from: OptionsFrom<Text>, { headings }: Table, report: Report): Columns | undefined {
  const errorsBefore = report.errors;
  const file = code(from.file.name);
  function find(name: string, place: Place): number {
    const [column = -1, second] = columnsNamed(headings, name);
    if (column < 0)
      report.error(place, `${file} has no column ${code(name)}`, suggestHeading(name, headings));
    else if (second !== undefined)
      report.error(place, `${file} has two columns headed ${code(name)}`, 'remove or rename one');
    return column;
  }
  const columns = {
    value: find(from.value, report.placeOf(from, 'value')),
    labels: wordingsOf(from.label).map((name) => find(name, report.placeOf(from, 'label'))),
    matched: (from.match ?? []).map((match) => find(match.column, report.placeOf(match))),
  };
  return report.errors === errorsBefore ? columns : undefined;
}

/** Says each kind of fault once, of the first row that has it, and numbers a few more. */
class RowReport {
  readonly #table: Table;
  readonly #file: string;
  readonly #place: Place;
  readonly #report: Report;

  constructor(from: OptionsFrom<Text>, table: Table, report: Report) {
    this.#table = table;
    this.#file = code(from.file.name);
    this.#place = report.placeOf(from, 'file');
    this.#report = report;
  }

  /** `problemOf` goes on from the row's name, as in "has no value". */
  each(
    severity: 'error' | 'warn',
    problemOf: (cells: string[], number: number) => string | false,
    fix: string,
  ): void {
    const { rows, numbers } = this.#table;
    let problem: string | undefined;
    const faulty = numbers.filter((number, row) => {
      const found = problemOf(rows[row]!, number);
      if (found) problem ??= found;
      return found;
    });
    const [first, ...others] = faulty;
    if (!problem) return;
    const more = others.length > NAMED_ROWS ? ` and ${count(others.length - NAMED_ROWS)} more` : '';
    const rest = `${others.length > 1 ? 'rows' : 'row'} ${others.slice(0, NAMED_ROWS).join(', ')}${more}`;
    const also = others.length > 0 ? ` (likewise ${rest})` : '';
    this.#report[severity](this.#place, `row ${first!} of ${this.#file} ${problem}${also}`, fix);
  }
}

function checkCells(table: Table, { value, labels }: Columns, rows: RowReport): void {
  const { headings } = table;
  const width = headings.findLastIndex(Boolean) + 1;
  const named = (column: number): string => code(headings[column]!);
  rows.each(
    'error',
    (cells) => cells.slice(headings.length).some(Boolean) && `has more cells than the ${width} headings`,
    'put a cell that holds the separator in double quotes',
  );
  rows.each(
    'error',
    // A row with neither belongs to another question's part of the file.
    (cells) => !cells[value] && labels.some((label) => cells[label]) && `has nothing under ${named(value)}`,
    'fill it in, or remove the row',
  );
  rows.each(
    'error',
    (cells) => /\p{Cc}/u.test(cells[value] ?? '') && `has a line break or a tab under ${named(value)}`,
    'remove it, and check the quotation marks of that row',
  );
  for (const column of new Set([value, ...labels])) {
    rows.each(
      'error',
      (cells) =>
        (cells[column] ?? '').length > LIMITS.listText &&
        `has more than ${LIMITS.listText} characters under ${named(column)}`,
      'shorten it, and check the quotation marks of that row',
    );
    rows.each(
      'warn',
      (cells) =>
        !!cells[value] && !cells[column] && `has nothing under ${named(column)}, so its value is shown`,
      'fill it in or, if the row is no option, remove it',
    );
  }
  rows.each(
    'warn',
    (cells) =>
      ROUNDED.test(cells[value] ?? '') && `has the value ${code(cells[value]!)}, like a rounded code`,
    'format that column as text in the spreadsheet, and enter the codes again',
  );
}

/** A value may stand on several rows. Its label may differ only where `match` tells those rows apart. */
function checkTwins({ value, labels: [label = value], matched }: Columns, rows: RowReport): void {
  function differing(
    keyOf: (cells: string[]) => string,
  ): (cells: string[], number: number) => string | false {
    const firsts = new Map<string, [label: string, number: number]>();
    return (cells, number) => {
      if (!cells[value] || !cells[label]) return false;
      const key = keyOf(cells);
      const first = firsts.get(key);
      if (!first) firsts.set(key, [cells[label], number]);
      return (
        !!first &&
        first[0] !== cells[label] &&
        `calls the value ${code(cells[value])} ${code(cells[label])}, but row ${first[1]} calls it ${code(first[0])}`
      );
    };
  }
  if (label === value) return;
  const isRival = differing((cells) => [value, ...matched].map((column) => cells[column]).join('\0'));
  const rivals = new Set<number>();
  rows.each(
    'warn',
    (cells, number) => {
      const problem = isRival(cells, number);
      if (problem) rivals.add(number);
      return problem && `${problem}, and only that label is stored for it`;
    },
    'give each option a value of its own, or one label on all of its rows',
  );
  if (matched.length === 0) return;
  const isTwin = differing((cells) => cells[value]!);
  rows.each(
    'warn',
    (cells, number) => {
      const problem = !rivals.has(number) && isTwin(cells, number);
      return problem && `${problem}, so a summary counts the two together`;
    },
    'give each option a value of its own, or split the summary by the earlier answer',
  );
}

/** An answer finds only the cells that equal it, so a row that spells it otherwise would never be offered. */
function checkSpellings({ headings }: Table, { matched }: Columns, rows: RowReport): void {
  for (const column of new Set(matched)) {
    const firsts = new Map<string, [cell: string, number: number]>();
    const plain = new Map<string, string>();
    rows.each(
      'warn',
      (cells, number) => {
        const cell = cells[column] ?? '';
        if (!plain.has(cell)) plain.set(cell, searchable(cell).replace(/\.$/, ''));
        const first = firsts.get(plain.get(cell)!);
        if (!first) firsts.set(plain.get(cell)!, [cell, number]);
        if (!first || first[0] === cell) return false;
        return `has ${code(cell)} under ${code(headings[column]!)}, but row ${first[1]} has ${code(first[0])}`;
      },
      'spell them alike, unless they are different answers',
    );
  }
}

/** Afterwards the definition holds the list, unless that has an error. */
export function checkFile(from: OptionsFrom<Text>, report: Report): void {
  const { name, digest } = from.file;
  const bytes = report.files.contents.get(digest)!;
  const place = report.placeOf(from, 'file');
  let table: Table;
  try {
    table = tableIn(digest, bytes, from.value);
  } catch (error) {
    if (!(error instanceof UnreadableTable)) throw error;
    report.error(place, `the file ${code(name)} ${error.problem}`, error.fix);
    return;
  }
  const columns = findColumns(from, table, report);
  if (!columns) return;
  const errorsBefore = report.errors;
  const rows = new RowReport(from, table, report);
  checkCells(table, columns, rows);
  checkTwins(columns, rows);
  checkSpellings(table, columns, rows);
  if (report.errors > errorsBefore) return;
  if (table.rows.some((cells) => cells[columns.value])) holdList(from.file, bytes);
  else report.error(place, `the file ${code(name)} has no options`, 'add a row under its headings');
}
