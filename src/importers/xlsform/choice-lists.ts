/** Finds the rows that each choice offers, on a sheet or in a file, and decides whether they stay in a file. */
import { LIMITS } from '../../engine/limits.ts';
import { answerShape } from '../ask-type.ts';
import { tryTranslating } from '../expressions.ts';
import { cosmetic, MAX_CHOICES, type Change } from '../imported.ts';
import type { Attachments } from './attachments.ts';
import { Faulty } from './logic/failures.ts';
import { matchOf } from './logic/tables.ts';
import {
  argsOf,
  bareName,
  conjuncts,
  parseXPath,
  pathsIn,
  withStraightQuotes,
  type XPath,
} from './logic/xpath.ts';
import { parameter, type OutlineItem } from './outline.ts';
import { asTypedText } from './question-types.ts';
import { columnName, type SheetRow, type Workbook } from './workbook.ts';

export interface Choice extends SheetRow {
  value: string | undefined;
  /** It is offered beside the rows of a file, whatever the filter. */
  isFixed?: boolean;
}

export interface ChoiceList {
  rows: Choice[];
  /** The column that `value` comes from. */
  valueColumn: string;
  /** It becomes `optionsFrom`. */
  isInFile: boolean;
}

export const MEDIA = /^(image|big-image|audio|video|geometry)$/;
export const SEARCH = /\bsearch\s*\((.*)\)/s;
/** An external list with more rows than this is looked up on the server. */
const SHORT_LIST = 100;
const SEARCH_TESTS = new Map([
  ['contains', 'contains'],
  ['startswith', 'starts-with'],
  ['endswith', 'ends-with'],
]);

/** The column and the answer of a part of a filter that `optionsFrom` can state. */
export function cascadeOf(part: XPath): [column: string, value: XPath] | undefined {
  const [choices, cell] = argsOf(part, 'selected');
  const column = cell && bareName(cell);
  return column && !pathsIn(choices!).some(bareName) ? [columnName(column), choices!] : matchOf(part);
}

/** Whether it names only the row's own cells, so that it can be worked out now. */
export function isSettled(part: XPath): boolean {
  return pathsIn(part).every(bareName);
}

function fromSheet(row: SheetRow): Choice {
  const isData = (column: string): boolean => !/^(list_name$|label|image)/.test(column);
  const cells = new Map(
    [...row.cells].map(([column, cell]) => [column, isData(column) ? withStraightQuotes(cell) : cell]),
  );
  return { ...row, cells, value: cells.get('name') ?? cells.get('value') };
}

/** `labels` gives the file's column for each column of labels. */
function fromFile(rows: SheetRow[], valueColumn: string, labels: [string, string][]): Choice[] {
  if (!rows.some(({ cells }) => cells.has(valueColumn)))
    throw new Faulty(`its file has no column \`${valueColumn}\``);
  return rows.map(({ place, cells }) => {
    const worded = labels.map(([label, columns]): [string, string] => {
      const words = columns.split(',').flatMap((column) => cells.get(columnName(column)) ?? []);
      return [label, words.join(' ')];
    });
    return {
      place,
      value: cells.get(valueColumn),
      cells: new Map([...cells, ...worded.filter(([, words]) => words)]),
    };
  });
}

/** The filter that `search('file', 'matches', 'column', ${answer})` stands for. */
function filterOfSearch([mode = '', columns, wanted, column, value]: string[]): string | undefined {
  if (!columns || !wanted) return undefined;
  const name = SEARCH_TESTS.get(mode);
  const tests = columns
    .split(',')
    .map((each) => (name ? `${name}(${each}, ${wanted})` : `${each} = ${wanted}`));
  return [`(${tests.join(' or ')})`, ...(column && value ? [`${column} = ${value}`] : [])].join(' and ');
}

export class ChoiceLists {
  readonly #sheets: Map<string | undefined, Choice[]>;
  readonly #external: Set<string | undefined>;
  readonly #attachments: Attachments;
  readonly #lists = new Map<OutlineItem, ChoiceList>();

  /** A question whose list cannot be had becomes a text field. Throws for a form with too many choices. */
  constructor({ choices, external }: Workbook, items: OutlineItem[], attachments: Attachments) {
    this.#attachments = attachments;
    this.#sheets = Map.groupBy([...choices, ...external].map(fromSheet), ({ cells }) =>
      cells.get('list_name'),
    );
    this.#external = new Set(external.map(({ cells }) => cells.get('list_name')));
    let total = 0;
    for (const item of items.filter(({ type }) => type.list)) {
      const list = tryTranslating(
        () => this.#find(item),
        (why) => (item.type = asTypedText('a choice whose file cannot be read', why)),
      );
      if (!list) continue;
      const { length } = list.rows;
      const isInTable = item.parent?.matrixRows;
      if (length > LIMITS.options && !list.isInFile && !isInTable)
        item.type = asTypedText(`a ranking of more than ${LIMITS.options} choices`);
      else this.#lists.set(item, list);
      if (item.type.list && !list.isInFile && !isInTable) total += length;
    }
    if (total > MAX_CHOICES)
      throw new Error(`The questions have more than ${MAX_CHOICES} choices in all. Split the form.`);
  }

  of(item: OutlineItem): ChoiceList | undefined {
    return this.#lists.get(item);
  }

  /** What `instance('name')` and `pulldata` read. */
  table(name: string): SheetRow[] {
    return this.#sheets.get(name) ?? this.#attachments.table(name);
  }

  #onSheet({ type: { list }, place }: OutlineItem): Choice[] {
    const rows = this.#sheets.get(list);
    if (rows) return rows;
    const cause = this.#sheets.size
      ? 'is not on the choices sheet'
      : 'needs a sheet named choices, which is missing or empty';
    throw new Error(`${place}: the list \`${list!}\` ${cause}.`);
  }

  /** With the appearance `search(…)`, a choice whose name is no number names the columns of a file. */
  #searched(item: OutlineItem, call: string): Omit<ChoiceList, 'isInFile'> {
    const args = (call.match(/'[^']*'|"[^"]*"|[^,\s][^,]*/g) ?? []).map((arg) => arg.trim());
    const [file = '', ...rest] = args.map((arg, at) =>
      at === 3 || at === 5 ? arg : arg.replace(/^['"]|['"]$/g, ''),
    );
    const listed = this.#onSheet(item);
    const model = listed.find(({ value }) => isNaN(Number(value)));
    if (!model?.value) return { rows: listed, valueColumn: 'name' };
    const labels = [...model.cells].filter(([column]) => column.startsWith('label'));
    const valueColumn = columnName(model.value);
    const rows = fromFile(this.#attachments.table(file), valueColumn, labels);
    const filter = filterOfSearch(rest);
    if (filter) item.cells.set('choice_filter', filter);
    item.type = { ...item.type, list: file, isFromFile: true };
    const fixed = listed.filter((row) => row !== model).map((row) => ({ ...row, isFixed: true }));
    return { rows: [...rows, ...fixed], valueColumn };
  }

  #rowsOf(item: OutlineItem): Omit<ChoiceList, 'isInFile'> {
    const search = SEARCH.exec(item.cells.get('appearance') ?? '')?.[1];
    if (search) return this.#searched(item, search);
    if (!item.type.isFromFile) return { rows: this.#onSheet(item), valueColumn: 'name' };
    const valueColumn = columnName(parameter(item, 'value') ?? 'name');
    const labels: [string, string][] = [['label', parameter(item, 'label') ?? 'label']];
    return { rows: fromFile(this.#attachments.table(item.type.list!), valueColumn, labels), valueColumn };
  }

  #find(item: OutlineItem): ChoiceList {
    const found = this.#rowsOf(item);
    const { type, cells, parent } = item;
    const { length } = found.rows;
    const parts = tryTranslating(() => conjuncts(parseXPath(cells.get('choice_filter') ?? 'true()'))) ?? [];
    const isCascade = parts.every((part) => isSettled(part) || cascadeOf(part));
    const isExternal = type.isFromFile === true || (this.#external.has(type.list) && length > SHORT_LIST);
    const isPossible = answerShape(type.keys).list !== 'ranked' && !parent?.matrixRows;
    return { ...found, isInFile: isPossible && (length > LIMITS.options || (isExternal && isCascade)) };
  }
}

/** Reports what no rule or question reads: unused lists, rows that name no list, and further columns. */
export function loseUnreadChoices(
  { survey, choices, external }: Workbook,
  lose: (place: string, change: Change) => void,
): void {
  const cells = survey.flatMap((row) =>
    ['type', 'choice_filter', 'calculation', 'relevant', 'constraint'].map(
      (column) => row.cells.get(column) ?? '',
    ),
  );
  const used = new Set(
    cells.flatMap((cell) => [...cell.split(/\s+/), ...(cell.match(/[\p{L}\p{N}_.-]+/gu) ?? [])]),
  );
  const all = [...choices, ...external];
  for (const [list, rows] of Map.groupBy(all, (row) => row.cells.get('list_name'))) {
    if (!list)
      for (const { place } of rows) lose(place, cosmetic('a row that has no list_name was left out'));
    else if (!used.has(list))
      lose(rows[0]!.place, cosmetic('a list that no question uses was left out', `\`${list}\``));
  }
  const known = new Set(['list_name', 'name', 'value', 'label', ...[...used].map(columnName)]);
  for (const row of all) {
    for (const column of [...row.cells.keys()].map((each) => each.split('::')[0]!)) {
      if (known.has(column) || MEDIA.test(column)) continue;
      known.add(column);
      lose(row.place, cosmetic('a column of the choices that no rule reads was left out', `\`${column}\``));
    }
  }
}
