/** Writes small XLSForm workbooks, imports them, and judges answers by the result. */
import writeXlsxFile from 'write-excel-file/node';
import { parse } from 'yaml';
import { readDefinition } from '../../src/definition/read.ts';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { localise } from '../../src/i18n/localise.ts';
import { writeDefinition } from '../../src/importers/write.ts';
import { importXlsForm } from '../../src/importers/xlsform/index.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { filesIn } from '../../src/syntax/referred-files.ts';

type Cell = string | number | boolean | Date | null;
export type Sheets = Record<string, Cell[][]>;

/** A sheet from its rows, with the header that they need. */
export function table(...rows: Record<string, Cell>[]): Cell[][] {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return [columns, ...rows.map((row) => columns.map((column) => row[column] ?? null))];
}

export function row(type: string, name: string, more: Record<string, Cell> = {}) {
  return { type, name, label: name.toUpperCase(), ...more };
}

export function list(name: string, ...values: (string | number)[]) {
  return values.map((value) => ({ list_name: name, name: value, label: String(value) }));
}

/** The writer looks texts up in a plain object, where `constructor` finds a function. The importer trims the space. */
const writable = (cell: Cell) => (typeof cell === 'string' && cell in Object.prototype ? `${cell} ` : cell);

export function workbook(sheets: Sheets): Promise<Buffer> {
  const written = Object.entries(sheets).map(([sheet, rows]) => ({
    sheet,
    data: rows.map((cells) => cells.map(writable)),
    dateFormat: 'yyyy-mm-dd',
  }));
  return writeXlsxFile(written).toBuffer();
}

export function filesOf(beside: Record<string, string | Uint8Array>) {
  return filesIn(new Map(Object.entries(beside).map(([name, content]) => [name, Buffer.from(content)])));
}

/** `beside` has the files that come with the workbook. */
export async function convert(sheets: Sheets, beside: Record<string, string | Uint8Array> = {}) {
  const imported = await importXlsForm(await workbook(sheets), 'trial', filesOf(beside));
  const { text, carried, files, source } = writeDefinition(imported);
  const localised = localise(readDefinition(text, 'trial.yaml', undefined, filesIn(files)).definition!);
  const verdict = (input: Input) => judge(SERVER_ENGINE, localised, input);
  return {
    text,
    carried,
    source,
    files,
    form: parse(text),
    losses: imported.ledger.losses.map(({ place, message }) => `${place}: ${message}`),
    verdict,
    errors: (input: Input) => verdict(input).faults.map(({ message }) => message),
  };
}
