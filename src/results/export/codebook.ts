import type { Definition } from '../../engine/form.ts';
import { handleIn } from '../../store/forms.ts';
import { joinList, markOf, type Cell } from './cells.ts';
import { csvHeader, csvRows } from './csv.ts';
import { versionsOf, type ExportJob } from './job.ts';
import { planExport } from './plan.ts';
import { ABSENCES } from './reading.ts';
import { codebookOf, type Variable } from './variables.ts';

const HEADER = [
  'sheet',
  'column',
  'key',
  'label',
  'type',
  'options',
  'min',
  'max',
  'required',
  'shownWhen',
  'calculation',
  'versions',
] as const;

/** As a table, with its header first. */
export function codebookTable(variables: Variable[]): [string[], ...Cell[][]] {
  const rows = variables.map((variable) => {
    const options = variable.options?.map(
      ({ value, label, when }) =>
        (label === value ? value : `${value} = ${label}`) + (when ? ` (when ${when})` : ''),
    );
    const versions = joinList(variable.versions);
    const from = variable.optionsFrom;
    const offered = from ? [`the column ${from.value} of ${from.file}`, ...(options ?? [])] : options;
    const cells = { ...variable, options: offered && joinList(offered), versions };
    return HEADER.map((name) => cells[name]);
  });
  return [[...HEADER], ...rows];
}

export const MARKS = Object.entries(ABSENCES).map(([name, meaning]) => [markOf(name), meaning] as const);

/** It describes the sheets of a workbook, so each question comes once. */
async function variablesFor(job: ExportJob, versions: Definition[]): Promise<Variable[]> {
  return codebookOf(await planExport(job, versions, { isWorkbook: true }), versions, job);
}

export async function* exportCodebookCsv(job: ExportJob): AsyncGenerator<string> {
  const [header, ...rows] = codebookTable(await variablesFor(job, await versionsOf(job)));
  yield csvHeader(header) + csvRows(rows);
}

export async function* exportCodebookJson(job: ExportJob): AsyncGenerator<string> {
  const versions = await versionsOf(job);
  const codebook = {
    form: handleIn(job.form),
    versions: versions.map(({ version }) => version),
    marks: Object.fromEntries(MARKS),
    variables: await variablesFor(job, versions),
  };
  yield `${JSON.stringify(codebook, null, 2)}\n`;
}
