import { stringify, type Options } from 'csv-stringify/sync';
import type { Cell } from './cells.ts';
import { inChunks, openScan, type ExportJob } from './job.ts';
import { planExport } from './plan.ts';
import { rowsOf } from './tables.ts';
import { pooledCheck } from './warnings.ts';

const DIALECT: Options = { record_delimiter: '\r\n', escape_formulas: true };

const ROWS: Options = {
  ...DIALECT,
  // Quotes are the only way in which CSV can tell the text 00420 from a number.
  quoted_string: true,
  cast: { boolean: String },
};

/** Without the byte order mark, Excel takes the file for the system's legacy encoding. */
export function csvHeader(names: string[], { headings }: Pick<ExportJob, 'headings'> = {}): string {
  // A spreadsheet that splits at semicolons would cut a question in two, and could run its second half.
  return stringify([names], { ...DIALECT, bom: true, quoted_string: headings === 'labels' });
}

/** A reader passes over an empty line, so a row whose one cell is empty is written as empty text. */
export function csvRows(rows: Cell[][]): string {
  return rows[0]?.length === 1 ? stringify(rows, { ...ROWS, quoted_empty: true }) : stringify(rows, ROWS);
}

/** One sheet, as pieces of a CSV file. */
export async function* exportCsv(job: ExportJob): AsyncGenerator<string> {
  const { versions, submissions } = await openScan(job);
  const plan = await planExport(job, versions);
  const table = plan.table(job.sheet);
  const checkPooled = pooledCheck(job, table.sheet.outer ? table.columns : plan.chosen);
  yield csvHeader(table.header, job);
  yield* inChunks(submissions, (submission) => {
    checkPooled(submission);
    return csvRows(rowsOf(table, plan.read(submission), !!job.missing));
  });
}
