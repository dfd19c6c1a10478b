/** Opens an .xlsx file in bounded time and memory. */
import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import { Parser } from 'htmlparser2';
import readXlsxFile, { type Sheet } from 'read-excel-file/node';

const MEGABYTE = 1_000_000;
const FILE_MEGABYTES = 10;
const UNPACKED_MEGABYTES = 50;
/** read-excel-file fills the whole rectangle from A1 to the furthest value of each sheet. */
const MAX_CELLS = 5_000_000;
/** The most that a spreadsheet has. */
const MAX_ROWS = 2 ** 20;
const MAX_DEPTH = 100;

/** Stands in a cell whose formula has no saved result, as in a workbook that a script wrote. */
export const NO_RESULT = '#NO_RESULT!';
const EMPTY_FORMULA = /<c (r="\w+")([^<>]*)><f[^<>]*>(?:[^<]*<\/f>)?(<v ?\/>|<v><\/v>)?<\/c>/g;

class TooLarge extends Error {}

function unpack(bytes: Buffer): Unzipped {
  if (bytes.length > FILE_MEGABYTES * MEGABYTE)
    throw new TooLarge(`is larger than ${FILE_MEGABYTES} MB. Remove pictures and other sheets`);
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      total += originalSize;
      // Only the XML is needed. That also keeps a name such as `__proto__` out of the library's plain object.
      if (total <= UNPACKED_MEGABYTES * MEGABYTE) return /\.(xml|rels)$/i.test(name);
      throw new TooLarge(`unpacks to more than ${UNPACKED_MEGABYTES} MB. Remove unused rows and sheets`);
    },
  });
}

/** Drops cells that are only formatted, which can be millions. Keeps `#REF!` and the like, which the reader takes as empty. */
function tidy(xml: string): string {
  return xml
    .replace(/<c r=[^<>]*\/>/g, '')
    .replace(/<row r=[^<>]*(\/>|><\/row>)/g, '')
    .replace(/(<c [^<>]*t=)"e"/g, '$1"str"')
    .replace(EMPTY_FORMULA, (cell, address: string, attributes: string, result?: string) =>
      result && attributes.includes('t="str"') ? cell : `<c ${address} t="str"><v>${NO_RESULT}</v></c>`,
    );
}

/** A is 1, and AA is 27. */
function columnNumber(letters: string): number {
  return letters.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

/** How far the cells reach. It takes a parser, because the library reads any spelling of the XML. */
function extentOf(xml: string): { rows: number; columns: number } {
  const extent = { rows: 0, columns: 0 };
  let [row, column, depth] = [0, 0, 0];
  const onopentag = (tag: string, { r: address }: Record<string, string | undefined>): void => {
    const name = tag.slice(tag.indexOf(':') + 1);
    // A row or a cell with no address follows the one before.
    if (name === 'row') {
      row = Number(address ?? row + 1);
      column = 0;
    } else if (name === 'c') {
      const [, letters, digits] = /^([A-Z]{1,3})(\d+)$/.exec(address ?? '') ?? [];
      if (address !== undefined && !letters) throw new Error('A cell has no such address.');
      column = letters ? columnNumber(letters) : column + 1;
      extent.rows = Math.max(extent.rows, row, Number(digits ?? 0));
      extent.columns = Math.max(extent.columns, column);
    }
    if (++depth > MAX_DEPTH || !(row <= MAX_ROWS)) throw new Error('No spreadsheet writes such a sheet.');
  };
  new Parser({ onopentag, onclosetag: () => depth-- }, { xmlMode: true }).end(xml);
  return extent;
}

function repack(bytes: Buffer): Buffer {
  const files = unpack(bytes);
  let cells = 0;
  for (const [path, content] of Object.entries(files)) {
    const written = strFromU8(content);
    // A sheet may be stored under any name.
    if (!/<([\w.-]+:)?sheetData[\s/>]/.test(written)) continue;
    const xml = tidy(written);
    const { rows, columns } = extentOf(xml);
    cells += rows * columns;
    if (cells > MAX_CELLS)
      throw new TooLarge(`has values as far as row ${rows} and column ${columns}. Clear the stray cells`);
    files[path] = strToU8(xml);
  }
  return Buffer.from(zipSync(files, { level: 0 }));
}

export async function readSheets(bytes: Buffer): Promise<Sheet[]> {
  try {
    const sheets = await readXlsxFile(repack(bytes));
    // The reader lists a sheet even where the workbook does not hold it.
    if (!sheets.every(({ data }) => Array.isArray(data))) throw new Error('A sheet is missing.');
    return sheets;
  } catch (cause) {
    const message =
      cause instanceof TooLarge
        ? `The workbook ${cause.message}.`
        : 'The file is not an .xlsx workbook, or is damaged. Save it as an Excel workbook (.xlsx) with no password.';
    throw new Error(message, { cause });
  }
}
