/** Which columns each sheet of a file has, and its rows. */
import { joinList, markOf, textOf, type Cell } from './cells.ts';
import { repeatLabel } from './columns/answers.ts';
import type { ExportColumn, Style } from './columns/column.ts';
import { freeName, isOutcome } from './columns/fixed.ts';
import { distinctTitles } from './columns/headings.ts';
import { absenceIn, entriesIn, hostOn, type Entry } from './entries.ts';
import { ABSENCES } from './reading.ts';
import { encloses, sheetTowards, type Column, type Sheet } from './sheets.ts';

export interface Table {
  sheet: Sheet;
  columns: ExportColumn[];
  header: string[];
}

const LOOKS_LIKE_MARK = new RegExp(String.raw`^\\*\[(?:${Object.keys(ABSENCES).join('|')})\]$`, 'i');

/** The repeat's column on `sheet` that leads to `inner`. */
function wayTo(inner: Sheet, sheet: Sheet): Column {
  return sheetTowards(inner, sheet).outer!.column;
}

/** A repeat's column on a sheet around it: every entry's answer in one cell, or how many entries there are. */
function gathered(column: ExportColumn, sheet: Sheet): ExportColumn {
  const isCount = column.role === 'number';
  return {
    ...column,
    ownName: undefined,
    title: isCount ? column.title : `${repeatLabel(column.sheet)}: ${column.title}`,
    sheet,
    meaning: { kind: isCount ? 'number' : 'text' },
    absence: (entry) => absenceIn(wayTo(column.sheet, sheet), entry),
    cell(entry) {
      const cells = entriesIn(entry, column.sheet).map(column.cell);
      if (cells.length === 0) return undefined;
      // An entry with no answer keeps its place, so that two such cells can be read side by side.
      return isCount ? cells.length : joinList(cells.map(textOf));
    },
  };
}

/** A host's answer comes again with each of its entries, and must not pass for the entry's own. */
function hosted(column: ExportColumn): ExportColumn {
  if (column.role !== 'answer') return column;
  return { ...column, title: `${repeatLabel(column.sheet) ?? 'Respondent'}: ${column.title}` };
}

function isLink(column: ExportColumn): boolean {
  return (column.role === 'fixed' && column.name === 'id') || column.role === 'number';
}

/** Where no columns are named, a repeat's sheet starts with what ties it to its submission. */
function usualOn(sheet: Sheet, around: ExportColumn[], withHosts: boolean): ExportColumn[] {
  const hosts = around.filter((column) => withHosts && column.role === 'answer' && column.sheet !== sheet);
  // A list of guests is read by itself, so it must say which of them are not coming.
  const outcome = around.filter(isOutcome).map((each) => ({ ...each, ownName: freeName('outcome', sheet) }));
  const own = around.filter((column) => column.role === 'answer' && column.sheet === sheet);
  return [...around.filter(isLink), ...outcome, ...hosts, ...own];
}

function columnsOn(sheet: Sheet, chosen: ExportColumn[], style: Style, areNamed: boolean): ExportColumn[] {
  const isForPerson = style.headings === 'labels';
  const repeats = new Set(chosen.flatMap((column) => column.sheet.outer?.column ?? []));
  const wholes = new Set(chosen.flatMap(({ source }) => (source && repeats.has(source) ? source : [])));
  const placed = chosen.flatMap((column) => {
    if (column.sheet === sheet) return column;
    // A host's repeats have sheets of their own.
    if (encloses(column.sheet, sheet))
      return column.source && repeats.has(column.source) ? [] : hosted(column);
    if (!encloses(sheet, column.sheet)) return [];
    const isWithWhole = wholes.has(wayTo(column.sheet, sheet));
    if (column.role === 'number') return isWithWhole ? [] : gathered(column, sheet);
    if (style.isWorkbook) return [];
    // For a program, the whole repeat's cell has them already.
    return isWithWhole && (!isForPerson || style.isTyped) ? [] : gathered(column, sheet);
  });
  return areNamed || !sheet.outer ? placed : usualOn(sheet, placed, isForPerson);
}

export function tableOf(sheet: Sheet, chosen: ExportColumn[], style: Style, areNamed: boolean): Table {
  const columns = columnsOn(sheet, chosen, style, areNamed);
  if (style.headings === 'labels') return { sheet, columns, header: distinctTitles(columns) };
  return { sheet, columns, header: columns.map(({ name, ownName = name }) => (areNamed ? name : ownName)) };
}

function marked(cell: Cell, { absence }: ExportColumn, entry: Entry): Cell {
  if (!absence) return cell;
  if (cell === undefined) return markOf(absence(entry));
  // Someone may type a mark as their answer.
  return typeof cell === 'string' && LOOKS_LIKE_MARK.test(cell) ? `\\${cell}` : cell;
}

/** One submission's rows on a table. With `marks`, an absent answer says why. */
export function rowsOf({ sheet, columns }: Table, submission: Entry, marks: boolean): Cell[][] {
  return entriesIn(submission, sheet).map((entry) =>
    columns.map((column) => {
      const host = hostOn(column.sheet, entry);
      return marks ? marked(column.cell(host), column, host) : column.cell(host);
    }),
  );
}
