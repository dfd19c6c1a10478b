import type { Cell } from '../cells.ts';
import { Archive } from './archive.ts';
import { DECLARATION, firstNumberStyle, framingParts, sheetPath } from './parts.ts';
import { sheetNames } from './text.ts';
import { Worksheet } from './worksheet.ts';

/** Of XML, over all sheets, before it is compressed. */
const WAITING_CHARACTERS = 256 * 1024;

interface Looks {
  /** A workbook for a person may have dates and links, and its long headings wrap. */
  isForPerson?: boolean;
  /** How numbers are shown, by sheet and column. */
  formatCodes?: (string | undefined)[][];
}

/** Writes an XLSX file in flat memory, with rows for any sheet in any order. Close it when done. */
export class WorkbookWriter {
  readonly #archive = new Archive();
  readonly #sheets: Worksheet[] = [];
  #waiting = 0;
  /** The length of the rows' XML so far. */
  characters = 0;

  async begin(names: string[], { isForPerson = false, formatCodes = [] }: Looks = {}): Promise<void> {
    const codes = [...new Set(formatCodes.flat().filter((code) => code !== undefined))];
    const styleOf = (code?: string): number | undefined =>
      code ? firstNumberStyle(isForPerson) + codes.indexOf(code) : undefined;
    for (const [path, xml] of Object.entries(framingParts(sheetNames(names), isForPerson, codes)))
      await this.#archive.append(path, DECLARATION + xml);
    this.#sheets.push(
      ...names.map((_, sheet) => new Worksheet(isForPerson, formatCodes[sheet]?.map(styleOf) ?? [])),
    );
  }

  async add(sheet: number, rows: Cell[][]): Promise<void> {
    for (const row of rows) {
      const length = this.#sheets[sheet]!.add(row);
      this.characters += length;
      this.#waiting += length;
      if (this.#waiting >= WAITING_CHARACTERS) await this.#flush((each) => each.take());
    }
  }

  async *read(): AsyncGenerator<Uint8Array> {
    await this.#flush((each) => each.end());
    yield* this.#archive.read();
  }

  close(): Promise<void> {
    return this.#archive.close();
  }

  async #flush(pieceOf: (sheet: Worksheet) => string): Promise<void> {
    this.#waiting = 0;
    for (const [index, sheet] of this.#sheets.entries()) {
      const xml = pieceOf(sheet);
      if (xml) await this.#archive.append(sheetPath(index), xml);
    }
  }
}
