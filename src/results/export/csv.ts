import { stringify, type Options } from 'csv-stringify/sync';
import { Refusal } from '../../errors/refusal.ts';
import { inChunks, openScan, type ExportJob } from './job.ts';
import { lifeColumnsOf } from './life-columns.ts';
import { createReader } from './reading.ts';
import { rowsOf, type Cell, type RowStyle } from './rows.ts';
import { headerOf, sheetsOf, type Sheet } from './sheets.ts';

const DIALECT: Options = { record_delimiter: '\r\n', escape_formulas: true };

const ROWS: Options = {
  ...DIALECT,
  // Quotes are the only way in which CSV can tell the text 00420 from a number.
  quoted_string: true,
  cast: { boolean: String },
};

/** Without the byte order mark, Excel takes the file for the system's legacy encoding. */
export function csvHeader(names: string[]): string {
  return stringify([names], { ...DIALECT, bom: true });
}

export function csvRows(rows: Cell[][]): string {
  return stringify(rows, ROWS);
}

function findSheet(sheets: Sheet[], name = ''): Sheet {
  const sheet = sheets.find((each) => each.name === name.normalize());
  if (sheet) return sheet;
  const names = sheets.slice(1).map((each) => each.name);
  const advice = names.length > 0 ? `The repeats are: ${names.join(', ')}.` : 'The form has no repeat.';
  throw new Refusal(400, `Unknown sheet "${name}". ${advice}`);
}

/** One sheet, as pieces of a CSV file. */
export async function* exportCsv(job: ExportJob): AsyncGenerator<string> {
  const { versions, submissions } = await openScan(job);
  const sheet = findSheet(sheetsOf(versions, undefined, await lifeColumnsOf(job, versions)), job.sheet);
  const read = createReader(versions, job);
  // With its repeats as JSON, the first sheet loses nothing when it is the only file.
  const style: RowStyle = { missing: job.missing ?? false, repeats: 'json' };
  yield csvHeader(headerOf(sheet));
  yield* inChunks(submissions, (submission) => csvRows(rowsOf(sheet, read(submission), style)));
}
