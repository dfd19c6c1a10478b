/** Turns a saved or pasted list into rows of cells. A row's place is its number in the spreadsheet, less one. */
import { CsvError, parse } from 'csv-parse/sync';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { headerIn, HEADER_WITHIN } from './columns.ts';

/** Stated in docs/limits.md. */
export const LIST_LIMITS = { megabytes: 10, people: 50_000, rows: 200_000 };

/** The bytes of a file, or pasted text. */
export interface ListSource {
  content: Uint8Array | string;
  /** For a file that is not Unicode. Its bytes cannot tell which legacy encoding it has. */
  encoding?: string;
}

export const NOT_UNICODE =
  'The list is not UTF-8 text. Excel’s plain “CSV” has a legacy encoding, such as windows-1252. Save it as “CSV UTF-8”, or name its encoding.';

/** A tab is first, so that a list of one column keeps the comma of `Lee, Ann <ann@example.org>`. */
const DELIMITERS = ['\t', ',', ';', '|'];
const MARKED_ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be', efbb: 'utf-8' };
const ZIP = '504b0304';
/** Excel's format before 2007, and any workbook with a password. */
const COMPOUND_FILE = 'd0cf11e0';

export function listTooLarge(): Refusal {
  return new Refusal(
    413,
    `The list is larger than ${LIST_LIMITS.megabytes} MB. Remove the columns that are not needed, or split it.`,
  );
}

export function tooManyRows(): Refusal {
  return new Refusal(413, `The list has more than ${counted(LIST_LIMITS.people, 'row')}. Split it.`);
}

function firstBytes(bytes: Uint8Array, count: number): string {
  return Buffer.from(bytes.subarray(0, count)).toString('hex');
}

function decode(bytes: Uint8Array, named = 'utf-8'): string {
  const encoding = MARKED_ENCODINGS[firstBytes(bytes, 2)] ?? named;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError)
      throw new Refusal(400, `“${named}” is not an encoding. Name one such as windows-1252 or shift_jis.`);
    throw new Refusal(400, encoding === 'utf-8' ? NOT_UNICODE : `The list is not ${encoding} text.`);
  }
}

function split(text: string, delimiter: string, most: number): string[][] {
  return parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    // A space may stand between a separator and a quoted cell.
    ltrim: delimiter !== '\t',
    to: most,
  });
}

/** The one that splits the row of headings into the most cells. */
function delimiterOf(text: string): string {
  const start = text.split(/\r\n?|\n/, HEADER_WITHIN).map((line) => line.slice(0, 20_000));
  const widths = DELIMITERS.map((delimiter) => {
    // Without its quotes, a title that is cut short or badly quoted cannot hide the headings.
    const rows = start.map((line) => line.replaceAll('"', '').split(delimiter));
    return rows[headerIn(rows) ?? -1]?.length ?? 0;
  });
  return DELIMITERS[widths.indexOf(Math.max(...widths))]!;
}

function rowsOfText(whole: string): string[][] {
  if (whole.includes('\0'))
    throw new Refusal(
      400,
      'The list is not text, or is UTF-16 with no byte order mark. Save it as “CSV UTF-8”.',
    );
  // A spreadsheet takes this line as an instruction, and does not show it as a row.
  const [instruction, declared] = /^\uFEFF*(?:"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n))?/i.exec(whole)!;
  const text = whole.slice(instruction.length);
  try {
    return split(text, declared ?? delimiterOf(text), LIST_LIMITS.rows + 1);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(400, `Row ${Number(error.records) + 1} has a quotation mark that is not closed.`);
  }
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/T00:00:00.000Z$|:00.000Z$|.000Z$/, '');
  return typeof cell === 'string' || typeof cell === 'number' || typeof cell === 'boolean'
    ? String(cell)
    : '';
}

/** Of the first sheet that has a column of addresses. */
async function rowsOfWorkbook(bytes: Uint8Array): Promise<string[][]> {
  const { readSheets } = await import('../../importers/xlsform/open-xlsx.ts');
  const sheets = await readSheets(Buffer.from(bytes)).catch((error: unknown) => {
    throw new Refusal(400, (error as Error).message);
  });
  const all = sheets.map(({ data }) => data.map((cells) => cells.map(cellText)));
  return all.find((rows) => headerIn(rows) !== undefined) ?? all[0] ?? [];
}

export async function readRows({ content, encoding }: ListSource): Promise<string[][]> {
  if (content.length > LIST_LIMITS.megabytes * 1_000_000) throw listTooLarge();
  const isText = typeof content === 'string';
  const signature = isText ? '' : firstBytes(content, 4);
  if (signature === COMPOUND_FILE)
    throw new Refusal(
      400,
      'The workbook is an .xls file, or has a password. Save it as .xlsx or “CSV UTF-8”.',
    );
  if (!isText && signature === ZIP) return rowsOfWorkbook(content);
  const rows = rowsOfText(isText ? content : decode(content, encoding));
  if (rows.length > LIST_LIMITS.rows) throw tooManyRows();
  return rows;
}
