/** Opens an .xlsx file in bounded time and memory. */
import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import readXlsxFile, { type Sheet } from 'read-excel-file/node';

const MEGABYTE = 1_000_000;
const FILE_MEGABYTES = 10;
const UNPACKED_MEGABYTES = 50;
/** The reader fills the whole rectangle from A1 to the furthest value of each sheet. */
const MAX_CELLS = 5_000_000;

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
      // Cells and their layout are XML. The library keeps each part in a plain object, under its name.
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

function extentOf(xml: string): { rows: number; columns: number } {
  let [rows, columns] = [0, 0];
  for (const [, letters, row] of xml.matchAll(/<(?:\w+:)?c [^<>]*?r="([A-Z]+)(\d+)"/g)) {
    const column = letters!.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  return { rows, columns };
}

function repack(bytes: Buffer): Buffer {
  const files = unpack(bytes);
  let cells = 0;
  for (const path of Object.keys(files).filter((each) => /worksheets\/[^/]+\.xml$/.test(each))) {
    const xml = tidy(strFromU8(files[path]!));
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
    return await readXlsxFile(repack(bytes));
  } catch (cause) {
    const message =
      cause instanceof TooLarge
        ? `The workbook ${cause.message}.`
        : 'The file is not an .xlsx workbook, or is damaged. Save it as an Excel workbook (.xlsx) with no password.';
    throw new Error(message, { cause });
  }
}
