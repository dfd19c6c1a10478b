import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../refusal.ts';
import { codebookOf, codebookTable, MARKS } from './codebook.ts';
import { openScan, type Chunks, type Job } from './job.ts';
import { createReader } from './reading.ts';
import { entriesOf, rowsOf, type Cell, type RowStyle } from './rows.ts';
import { headerOf, sheetsOf } from './sheets.ts';
import { knownTotal } from './total.ts';

/** A workbook is built in memory. Each counts all sheets together, except `columns`, which is Excel's own. */
export const WORKBOOK_LIMITS = { rows: 50_000, cells: 2_000_000, characters: 50_000_000, columns: 16_384 };

/** Rows to add to the sheet with that index and name; `null` asks for the file. */
export type WorkbookMessage = { index: number; name: string; rows: Cell[][] } | null;

const ENTRY = new URL(`workbook-worker${extname(import.meta.filename)}`, import.meta.url);

/** One workbook is built at a time, so that several clicks do not multiply its memory. */
let lastBuild: Promise<unknown> = Promise.resolve();

function refuseOver(what: keyof typeof WORKBOOK_LIMITS, count: number): void {
  if (count <= WORKBOOK_LIMITS[what]) return;
  throw new Refusal(
    413,
    `A workbook holds at most ${WORKBOOK_LIMITS[what].toLocaleString('en')} ${what}, and this one would have more. ` +
      'Narrow the filter, or export CSV or JSONL, which have no limit.',
  );
}

/** It only counts, and stops at the first limit, so a refusal is quick however large the form is. */
async function checkSize(job: Job): Promise<void> {
  refuseOver('rows', (await knownTotal(job)) ?? 0);
  const { versions, batches } = await openScan({ ...job, onProgress: undefined });
  const sheets = sheetsOf(versions);
  const widths = sheets.map((sheet) => headerOf(sheet).length);
  refuseOver('columns', Math.max(...widths));
  const size = { rows: 0, cells: 0, characters: 0 };
  for await (const batch of batches) {
    for (const { version, answers } of batch) {
      size.characters += JSON.stringify(answers).length;
      sheets.forEach((sheet, index) => {
        const rows = entriesOf(sheets, sheet, version, answers).length;
        size.rows += rows;
        size.cells += rows * widths[index]!;
      });
    }
    for (const what of ['rows', 'cells', 'characters'] as const) refuseOver(what, size[what]);
  }
}

async function sendSheets(job: Job, send: (message: WorkbookMessage) => void): Promise<void> {
  const { versions, batches } = await openScan(job);
  const sheets = sheetsOf(versions);
  const read = createReader(versions, job);
  const style: RowStyle = { missing: job.missing ?? true, repeats: 'count' };
  const add = (index: number, rows: Cell[][]): void =>
    send({ index, name: sheets[index]!.name || 'Submissions', rows });

  sheets.forEach((sheet, index) => add(index, [headerOf(sheet)]));
  for await (const batch of batches) {
    const readings = batch.map(read);
    sheets.forEach((sheet, index) =>
      add(
        index,
        readings.flatMap((reading) => rowsOf(sheets, sheet, reading, style)),
      ),
    );
  }
  const legend = style.missing
    ? [[], ...MARKS.map(([mark, meaning]) => [undefined, mark, undefined, meaning])]
    : [];
  send({
    index: sheets.length,
    name: 'Codebook',
    rows: [...codebookTable(codebookOf(versions, job.locale)), ...legend],
  });
  send(null);
}

/** In a thread, because the library writes a whole workbook in one synchronous call. */
async function build(job: Job): Promise<Uint8Array> {
  job.signal?.throwIfAborted();
  const worker = new Worker(ENTRY, { execArgv: [] });
  try {
    const [[file]] = await Promise.all([
      once(worker, 'message', { signal: job.signal }) as Promise<[Uint8Array]>,
      sendSheets(job, (message) => worker.postMessage(message)),
    ]);
    return file;
  } finally {
    await worker.terminate();
  }
}

/** The submissions, a sheet for each repeat, and the codebook. */
export async function* exportWorkbook(job: Job): Chunks {
  await checkSize(job);
  const file = lastBuild.then(() => build(job));
  lastBuild = file.then(
    () => undefined,
    () => undefined,
  );
  yield await file;
}
