/** Turns text that a spreadsheet saved into rows of cells. A row's place is its number in the spreadsheet, less one. */
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Parser, type Options } from 'csv-parse';
import { CsvError, parse } from 'csv-parse/sync';

/** The rows that a title and notes may take up above the headings. */
export const HEADER_WITHIN = 100;

/** A tab is first, so that a list of one column keeps the comma of `Lee, Ann <ann@example.org>`. */
const DELIMITERS = ['\t', ',', ';', '|'];
const BYTES_A_TURN = 32 * 1024;
const MARKED_ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be', efbb: 'utf-8' };

/** Gives the place of the row of headings, if it is among these. */
export type HeaderFinder = (rows: string[][]) => number | undefined;

export class UnclosedQuote extends Error {
  readonly row: number;

  constructor(row: number) {
    super(`Row ${row} has a quotation mark that is not closed.`);
    this.row = row;
  }
}

export function firstBytes(bytes: Uint8Array, count: number): string {
  return Buffer.from(bytes.subarray(0, count)).toString('hex');
}

/** The encoding that a byte order mark states. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  return MARKED_ENCODINGS[firstBytes(bytes, 2)];
}

/** Without letter case, accents, spaces and marks. */
export function foldHeading(text: string): string {
  return text
    .slice(0, 200)
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/** The one that splits the headings and the most rows below them, and then the one that gives the most headings. */
function delimiterOf(text: string, headerIn: HeaderFinder): string {
  const start = text.split(/\r\n?|\n/, HEADER_WITHIN).map((line) => line.slice(0, 20_000));
  const splits = DELIMITERS.map((delimiter) => {
    // Without its quotes, a title that is cut short or badly quoted cannot hide the headings.
    const rows = start.map((line) => line.replaceAll('"', '').split(delimiter));
    const header = headerIn(rows);
    const width = rows[header ?? -1]?.length ?? 0;
    const fitting = width > 1 ? rows.slice(header).filter((cells) => cells.length >= width).length : 0;
    return { delimiter, width, fitting };
  });
  return splits.sort((one, other) => other.fitting - one.fitting || other.width - one.width)[0]!.delimiter;
}

function dialectOf(whole: string, headerIn: HeaderFinder): [text: string, options: Options] {
  // A spreadsheet takes this line as an instruction, and does not show it as a row.
  const [instruction, declared] = /^\uFEFF*(?:"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n))?/i.exec(whole)!;
  const text = whole.slice(instruction.length);
  const delimiter = declared ?? delimiterOf(text, headerIn);
  const options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    // A space may stand between a separator and a quoted cell.
    ltrim: delimiter !== '\t',
  };
  return [text, options];
}

/** The first `most` rows. Throws an `UnclosedQuote`. */
export function rowsOfSheet(whole: string, headerIn: HeaderFinder, most: number): string[][] {
  const [text, options] = dialectOf(whole, headerIn);
  try {
    return parse(text, { ...options, to: most });
  } catch (error) {
    throw error instanceof CsvError ? new UnclosedQuote(Number(error.records) + 1) : error;
  }
}

async function* inTurns(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes.length; start += BYTES_A_TURN) {
    yield bytes.subarray(start, start + BYTES_A_TURN);
    await nextTurn();
  }
}

/** Every row of a text that is known to be sound. Other work goes on meanwhile. */
export function rowsOfSheetInTurns(whole: string, headerIn: HeaderFinder): Promise<string[][]> {
  const [text, options] = dialectOf(whole, headerIn);
  return pipeline(inTurns(Buffer.from(text)), new Parser(options), (rows: AsyncIterable<string[]>) =>
    Array.fromAsync(rows),
  );
}
