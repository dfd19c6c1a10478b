/** Turns a saved or pasted list into rows of cells. A row's place is its number in the spreadsheet, less one. */
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { firstBytes, markedEncoding, rowsOfSheet, UnclosedQuote } from '../../syntax/sheet.ts';
import { headerIn } from './columns.ts';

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

function decode(bytes: Uint8Array, named = 'utf-8'): string {
  const encoding = markedEncoding(bytes) ?? named;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError)
      throw new Refusal(400, `“${named}” is not an encoding. Name one such as windows-1252 or shift_jis.`);
    throw new Refusal(400, encoding === 'utf-8' ? NOT_UNICODE : `The list is not ${encoding} text.`);
  }
}

function rowsOfText(whole: string): string[][] {
  if (whole.includes('\0'))
    throw new Refusal(
      400,
      'The list is not text, or is UTF-16 with no byte order mark. Save it as “CSV UTF-8”.',
    );
  try {
    return rowsOfSheet(whole, headerIn, LIST_LIMITS.rows + 1);
  } catch (error) {
    throw error instanceof UnclosedQuote ? new Refusal(400, error.message) : error;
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
