/** Reads the sheets of an XLSForm into rows of text, however the workbook was laid out. */
import type { Sheet } from 'read-excel-file/node';
import { NO_RESULT, readSheets } from './open-xlsx.ts';

export interface SheetRow {
  /** Such as `survey, row 12`. */
  place: string;
  /** The cells that are not empty, by column: `label`, or `label::français (fr)`. */
  cells: Map<string, string>;
}

const SHEETS = ['survey', 'choices', 'external_choices', 'settings'] as const;
type SheetName = (typeof SHEETS)[number];

export interface Workbook {
  survey: SheetRow[];
  choices: SheetRow[];
  /** The sheet `external_choices`. */
  external: SheetRow[];
  settings: SheetRow[];
  /** The names of the other sheets that hold something. */
  unread: string[];
}

const ALIASES = new Map(
  Object.entries({
    command: 'type',
    tag: 'name',
    caption: 'label',
    relevance: 'relevant',
    calculate: 'calculation',
    readonly: 'read_only',
    constraintmsg: 'constraint_message',
    constraining_message: 'constraint_message',
    requiredmsg: 'required_message',
    count: 'repeat_count',
    listname: 'list_name',
    title: 'form_title',
    set_form_title: 'form_title',
    set_form_id: 'form_id',
  }),
);

const CHOICE_HEADERS = [
  ['list_name', 'name'],
  ['list_name', 'value'],
];
/** A header is a row that has one of these sets of columns. */
const HEADERS: Record<SheetName, string[][]> = {
  survey: [['type', 'name']],
  choices: CHOICE_HEADERS,
  external_choices: CHOICE_HEADERS,
  settings: [['form_title'], ['form_id'], ['id_string'], ['default_language'], ['style'], ['version']],
};

/** Without letter case, full-width signs and invisible characters. */
export function plainName(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** `Label :: French` and the older `label:French` are `label::french`; `bind::relevant` is `relevant`. */
export function columnName(header: string): string {
  const plain = plainName(header);
  const bare = plain.replace(/^((bind|media|body|control|jr)\s*::?\s*)+/, '');
  const [first = '', ...language] = bare.split(/::?/).map((part) => part.trim());
  const name = first.replace(/\s+/g, '_');
  // `bind::type` says how an answer is stored, and stands beside the row's own `type`.
  if (name === 'type' && bare !== plain) return 'bind:type';
  return [ALIASES.get(name) ?? name, ...language].join('::');
}

export function isYes(cell = ''): boolean {
  return /^(yes|true|true\(\)|1)$/i.test(cell);
}

export function isNo(cell = 'no'): boolean {
  return /^(no|false|false\(\)|0)$/i.test(cell);
}

function cellText(cell: unknown): string {
  if (typeof cell === 'number') return String(Number(cell.toPrecision(15)));
  if (typeof cell === 'string') return cell.replace(/\r\n?/g, '\n').trim();
  if (typeof cell === 'boolean') return String(cell).toUpperCase();
  if (!(cell instanceof Date)) return '';
  const moment = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().slice(0, 16);
  // A spreadsheet keeps a time of day as a moment on its day zero.
  return moment < '1900' ? moment.slice(11) : moment.replace('T00:00', '');
}

function isFilled({ data }: Sheet): boolean {
  return data.some((line) => line.some(cellText));
}

function rowsOf(sheet: Sheet | undefined, name: SheetName): SheetRow[] {
  if (!sheet || !isFilled(sheet)) return [];
  const lines = sheet.data.map((line) => (line.some((cell) => cell !== null) ? line.map(cellText) : []));
  const matches = lines.map((line) => {
    const columns = line.filter(Boolean).map(columnName);
    return HEADERS[name].filter((needed) => needed.every((column) => columns.includes(column))).length;
  });
  // A line such as `Version | 3` above the header matches too, but less well.
  const best = matches.reduce((most, count) => Math.max(most, count), 1);
  let top = matches.indexOf(best);
  // No setting is required, so its header may have none of the usual ones.
  if (top < 0 && name === 'settings') top = lines.findIndex((line) => line.some(Boolean));
  if (top < 0) {
    const wanted = HEADERS[name][0]!.join(' and ');
    throw new Error(`The ${name} sheet has no header row with the columns ${wanted}.`);
  }
  const columns = lines[top]!.map((header, at) => columnName(header) || `column ${at + 1}`);
  return lines.flatMap((line, index) => {
    if (index <= top || !line.length) return [];
    const place = `${name}, row ${index + 1}`;
    const cells = new Map<string, string>();
    for (const [at, column] of columns.entries()) {
      if (!line[at]) continue;
      if (line[at] === NO_RESULT)
        throw new Error(
          `${place}: the formula in ${column} has no saved result. Open the workbook in a spreadsheet program, and save it.`,
        );
      if (cells.get(column) === line[at]) continue;
      if (cells.has(column)) throw new Error(`${place}: two columns are named ${column}. Remove one.`);
      cells.set(column, line[at]);
    }
    return cells.size ? [{ place, cells }] : [];
  });
}

export async function readWorkbook(bytes: Buffer): Promise<Workbook> {
  const sheets = await readSheets(bytes);
  const nameOf = ({ sheet }: Sheet): string =>
    plainName(sheet)
      .replace(/ and columns$/, '')
      .replace(' ', '_');
  const found = SHEETS.map((name) => sheets.find((sheet) => nameOf(sheet) === name));
  if (sheets.length === 1 && !found.some(Boolean)) found[0] = sheets[0];
  if (!found[0]) {
    const names = sheets.map(({ sheet }) => sheet).join(', ');
    throw new Error(`The workbook has no sheet named survey. It has: ${names}.`);
  }
  const [survey = [], choices = [], external = [], settings = []] = SHEETS.map((name, index) =>
    rowsOf(found[index], name),
  );
  if (!survey.length) throw new Error('The survey sheet has no questions.');
  const unread = sheets
    .filter((sheet) => !found.includes(sheet) && isFilled(sheet))
    .map(({ sheet }) => sheet);
  return { survey, choices, external, settings, unread };
}
