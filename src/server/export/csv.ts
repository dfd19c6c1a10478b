import { stringify, type Options } from 'csv-stringify/sync';
import type { Answer } from '../../engine/submission.ts';
import type { Store } from '../store/store.ts';
import { columnsOf, type Column } from './columns.ts';

const DIALECT: Options = { record_delimiter: '\r\n', escape_formulas: true };

const ROWS: Options = {
  ...DIALECT,
  // Quotes are the only way in which CSV can tell the text 00420 from a number.
  quoted_string: true,
  cast: { boolean: String },
};

/** A form's submissions as pieces of one CSV file. It reads from the store only as fast as it is read. */
export async function* exportCsv(store: Store, handle: string): AsyncGenerator<string> {
  const batches = store.readSubmissions(handle)[Symbol.asyncIterator]();
  // The first read fixes the rows. Versions come after it, so a deploy meanwhile costs no column.
  let batch = await batches.next();
  const columns = columnsOf(await store.listVersions(handle));
  yield header(columns);
  for (; !batch.done; batch = await batches.next()) {
    const rows = batch.value.map((submission) => columns.map(({ read }) => toCell(read(submission))));
    yield stringify(rows, ROWS);
  }
}

/** Without the byte order mark, Excel takes the file for the system's legacy encoding. */
function header(columns: Column[]): string {
  return stringify([columns.map(({ name }) => name)], { ...DIALECT, bom: true });
}

function toCell(answer: Answer | undefined): string | number | boolean | undefined {
  if (typeof answer !== 'object') return answer;
  if (Array.isArray(answer) && answer.every((item) => typeof item === 'string')) {
    return answer.map((item) => item.replace(/[\\;]/g, '\\$&')).join('; ');
  }
  return JSON.stringify(answer);
}
