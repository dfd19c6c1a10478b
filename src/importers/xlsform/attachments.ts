/** The lists and pictures that come with a workbook, and the files that its definition will refer to. */
import { LIMITS } from '../../engine/limits.ts';
import { readTable, UnreadableTable } from '../../fields/list/table.ts';
import type { FileSource } from '../../syntax/referred-files.ts';
import { Untranslatable } from '../expressions.ts';
import { MissingFile } from './logic/failures.ts';
import { columnName, type SheetRow } from './workbook.ts';

/** A name that every file system and address takes. */
function fileName(name: string): string {
  return name
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-')
    .replace(/^[.-]+/, '')
    .slice(-80);
}

export class Attachments {
  /** By the name that the definition gives them. */
  readonly written = new Map<string, Uint8Array>();
  readonly #source: FileSource;
  readonly #stem: string;
  readonly #tables = new Map<string, SheetRow[] | Untranslatable>();

  /** `stem` is the workbook's name, without its ending. */
  constructor(source: FileSource, stem: string) {
    this.#source = source;
    this.#stem = stem;
  }

  /** From beside the workbook, or from where ODK keeps a form's media. A name with a folder in it is not followed. */
  #read(name: string, maxBytes: number): Uint8Array {
    for (const folder of /[\\/]/.test(name) ? [] : ['', `${this.#stem}-media/`, 'media/']) {
      const found = this.#source((folder + name).normalize(), maxBytes);
      if (found instanceof Uint8Array) return found;
      if ('size' in found) throw new Untranslatable(`\`${name}\` is larger than ${maxBytes} bytes`);
    }
    throw new MissingFile(`\`${name}\` is not beside the workbook`);
  }

  #readTable(name: string): SheetRow[] | Untranslatable {
    if (!/\.csv$/i.test(name)) return new Untranslatable(`\`${name}\` is not a CSV file`);
    try {
      const { headings, rows, numbers } = readTable(this.#read(name, LIMITS.listBytes));
      const columns = headings.map(columnName);
      return rows.map((cells, index) => ({
        place: `${name}, row ${numbers[index]!}`,
        cells: new Map(columns.flatMap((column, at) => (cells[at] ? [[column, cells[at]]] : []))),
      }));
    } catch (error) {
      if (error instanceof UnreadableTable)
        return new Untranslatable(`\`${name}\` ${error.problem}; ${error.fix}`);
      if (error instanceof Untranslatable) return error;
      throw error;
    }
  }

  /** Throws `Untranslatable`. */
  table(list: string): SheetRow[] {
    const name = /\.(csv|xml|geojson)$/i.test(list) ? list : `${list}.csv`;
    if (!this.#tables.has(name)) this.#tables.set(name, this.#readTable(name));
    const rows = this.#tables.get(name)!;
    if (rows instanceof Untranslatable) throw rows;
    return rows;
  }

  /** Gives the file's name in the definition. It has a folder of its own, as other forms' files lie beside it. */
  write(name: string, bytes: Uint8Array): string {
    for (let copy = 1; ; copy++) {
      const path = `${fileName(this.#stem) || 'form'}-media/${copy > 1 ? `${copy}-` : ''}${fileName(name)}`;
      if (!this.written.has(path)) this.written.set(path, bytes);
      if (Buffer.compare(this.written.get(path)!, bytes) === 0) return path;
    }
  }

  /** Throws `Untranslatable`. */
  picture(name: string): string {
    return this.write(name, this.#read(name, LIMITS.pictureBytes));
  }
}
