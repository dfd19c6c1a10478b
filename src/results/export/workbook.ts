import { Refusal } from '../../errors/refusal.ts';
import { codebookOf, codebookTable, MARKS } from './codebook.ts';
import { knownTotal, openScan, type Chunks, type ExportJob } from './job.ts';
import { lifeColumnsOf } from './life-columns.ts';
import { createReader } from './reading.ts';
import { rowsOf, type RowStyle } from './rows.ts';
import { headerOf, sheetsOf } from './sheets.ts';
import { WorkbookWriter } from './xlsx/writer.ts';

/**
 * Each counts all sheets together, except `columns`, which is Excel's own. `characters` counts the markup too,
 * and keeps the file under the 4 GiB of a plain ZIP.
 */
export const WORKBOOK_LIMITS = { rows: 50_000, cells: 2_000_000, characters: 1_000_000_000, columns: 16_384 };

function refuseOver(what: keyof typeof WORKBOOK_LIMITS, count: number): void {
  if (count <= WORKBOOK_LIMITS[what]) return;
  throw new Refusal(
    413,
    `A workbook holds at most ${WORKBOOK_LIMITS[what].toLocaleString('en')} ${what}, and this one would have more. ` +
      'Narrow the filter, or export CSV or JSONL, which have no limit.',
  );
}

/** It stops at the first limit, so a refusal takes no longer however large the form is. */
async function fill(writer: WorkbookWriter, job: ExportJob): Promise<void> {
  const total = (await knownTotal(job)) ?? 0;
  refuseOver('rows', total);
  const { versions, submissions } = await openScan(job);
  const life = await lifeColumnsOf(job, versions);
  const sheets = sheetsOf(versions, undefined, life);
  const headers = sheets.map(headerOf);
  refuseOver('columns', Math.max(...headers.map(({ length }) => length)));
  refuseOver('cells', total * headers[0]!.length);

  await writer.begin([
    ...sheets.map(({ name }) => name || (job.partials ? 'Partials' : 'Submissions')),
    'Codebook',
  ]);
  for (const [index, header] of headers.entries()) await writer.add(index, [header]);
  const read = createReader(versions, job);
  const style: RowStyle = { missing: job.missing ?? true, repeats: 'count' };
  const size = { rows: 0, cells: 0 };
  for await (const submission of submissions) {
    const reading = read(submission);
    for (const [index, sheet] of sheets.entries()) {
      const rows = rowsOf(sheet, reading, style);
      size.rows += rows.length;
      size.cells += rows.length * headers[index]!.length;
      refuseOver('rows', size.rows);
      refuseOver('cells', size.cells);
      await writer.add(index, rows);
      refuseOver('characters', writer.characters);
    }
  }
  const legend = style.missing
    ? [[], ...MARKS.map(([mark, meaning]) => [undefined, mark, undefined, meaning])]
    : [];
  await writer.add(sheets.length, [...codebookTable(codebookOf(versions, job.locale, life)), ...legend]);
}

/** The submissions, a sheet for each repeat, and the codebook. */
export async function* exportWorkbook(job: ExportJob): Chunks {
  const writer = new WorkbookWriter();
  try {
    await fill(writer, job);
    yield* writer.read();
  } finally {
    await writer.close();
  }
}
