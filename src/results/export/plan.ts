/** What every format starts from: the columns that were asked for, and the sheets that they fall on. */
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { answerColumns } from './columns/answers.ts';
import { chooseColumns } from './columns/choose.ts';
import type { ExportColumn, Layout } from './columns/column.ts';
import { fixedColumns, lifeColumns } from './columns/fixed.ts';
import { orderColumns } from './columns/order.ts';
import { entryOf, type Entry } from './entries.ts';
import type { ExportJob, ExportRow } from './job.ts';
import { createReader } from './reading.ts';
import { sheetsOf, type Sheet } from './sheets.ts';
import { tableOf, type Table } from './tables.ts';
import { markingColumns, untoldCheck } from './warnings.ts';

export interface Plan {
  sheets: [Sheet, ...Sheet[]];
  /** Every column that the form can have. */
  all: ExportColumn[];
  /** Those that were asked for, in order, and any that must come with them. */
  chosen: ExportColumn[];
  /** Without the sheets that none of them is on. */
  tables: Table[];
  /** The table of a format that has only one. */
  table: (sheet?: string) => Table;
  read: (submission: ExportRow) => Entry;
}

function findSheet(sheets: Sheet[], name: string): Sheet {
  const sheet = sheets.find((each) => each.name === name.normalize());
  if (sheet) return sheet;
  const names = sheets.slice(1).map((each) => each.name);
  const advice = names.length > 0 ? `The repeats are: ${names.join(', ')}.` : 'The form has no repeat.';
  throw new Refusal(400, `Unknown sheet "${name}". ${advice}`);
}

export async function planExport(job: ExportJob, versions: Definition[], layout: Layout = {}): Promise<Plan> {
  const style = { ...job, ...layout };
  const sheets = sheetsOf(versions, job.locale);
  const [first] = sheets;
  const all = [
    ...fixedColumns(versions, first, style, job.partials),
    ...(await lifeColumns(job, versions, first, style)),
    ...answerColumns(versions, sheets, style),
    ...(job.partials ? [] : orderColumns(versions, first, job.locale)),
  ];
  const asked = chooseColumns(all, job);
  const chosen = [...asked, ...(await markingColumns(job, all, asked))];
  const tableOn = (sheet: Sheet): Table => tableOf(sheet, chosen, style, job.columns !== undefined);
  const isUsed = (sheet: Sheet): boolean => asked.some((column) => column.sheet === sheet);
  const reader = createReader(versions, job);
  const checkUntold = untoldCheck(job, chosen);
  return {
    sheets,
    all,
    chosen,
    tables: sheets.filter(isUsed).map(tableOn),
    table(name = '') {
      const sheet = findSheet(sheets, name);
      if (!sheet.outer || isUsed(sheet)) return tableOn(sheet);
      throw new Refusal(
        400,
        `None of the chosen columns is in "${sheet.name}". Choose one of its questions too.`,
      );
    },
    read(submission) {
      checkUntold(submission);
      return entryOf(reader(submission), first);
    },
  };
}
