import { Refusal } from '../../errors/refusal.ts';
import { commonFormat } from '../formats.ts';
import { codebookTable, MARKS } from './codebook.ts';
import { repeatLabel } from './columns/answers.ts';
import type { Layout } from './columns/column.ts';
import { knownTotal, openScan, type Chunks, type ExportJob } from './job.ts';
import { planExport } from './plan.ts';
import type { Sheet } from './sheets.ts';
import { rowsOf } from './tables.ts';
import { codebookOf } from './variables.ts';
import { pooledCheck } from './warnings.ts';
import { formatCode } from './xlsx/number-format.ts';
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

function sheetName(sheet: Sheet, { headings, partials }: ExportJob): string {
  if (!sheet.outer) return partials ? 'Partials' : 'Submissions';
  return headings === 'labels' ? repeatLabel(sheet)! : sheet.name;
}

/** It stops at the first limit, so a refusal takes no longer however large the form is. */
export async function fillWorkbook(
  writer: WorkbookWriter,
  job: ExportJob,
  layout: Layout = {},
): Promise<void> {
  const total = (await knownTotal(job)) ?? 0;
  refuseOver('rows', total);
  const { versions, submissions } = await openScan(job);
  const plan = await planExport(job, versions, { ...layout, isWorkbook: true });
  const { tables } = plan;
  refuseOver('columns', Math.max(...tables.map(({ header }) => header.length)));
  if (!tables[0]!.sheet.outer) refuseOver('cells', total * tables[0]!.header.length);

  const names = [...tables.map(({ sheet }) => sheetName(sheet, job)), 'Codebook'];
  const formatCodes = tables.map(({ columns }) =>
    columns.map(({ source }) => source && formatCode(commonFormat([...source.fields.values()]))),
  );
  await writer.begin(names, { formatCodes, isForPerson: job.headings === 'labels' || !!layout.fileCell });
  for (const [index, { header }] of tables.entries()) await writer.add(index, [header]);
  const marks = job.missing ?? true;
  const size = { rows: 0, cells: 0 };
  const checkPooled = pooledCheck(job, plan.chosen);
  for await (const submission of submissions) {
    checkPooled(submission);
    const entry = plan.read(submission);
    for (const [index, table] of tables.entries()) {
      const rows = rowsOf(table, entry, marks);
      size.rows += rows.length;
      size.cells += rows.length * table.header.length;
      refuseOver('rows', size.rows);
      refuseOver('cells', size.cells);
      await writer.add(index, rows);
      refuseOver('characters', writer.characters);
    }
  }
  const legend = marks ? [[], ...MARKS.map(([mark, meaning]) => [undefined, mark, undefined, meaning])] : [];
  await writer.add(tables.length, [...codebookTable(codebookOf(plan, versions, job)), ...legend]);
}

/** The submissions, a sheet for each repeat, and the codebook. */
export async function* exportWorkbook(job: ExportJob): Chunks {
  const writer = new WorkbookWriter();
  try {
    await fillWorkbook(writer, job);
    yield* writer.read();
  } finally {
    await writer.close();
  }
}
