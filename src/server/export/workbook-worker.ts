import { parentPort } from 'node:worker_threads';
import writeXlsxFile, { type Cell as ExcelCell, type Row } from 'write-excel-file/node';
import { cellText, sheetNames } from './excel-text.ts';
import type { Cell } from './rows.ts';
import type { WorkbookMessage } from './workbook.ts';

const WIDTH = { least: 10, most: 45, sampledRows: 50 };

const sheets: { name: string; rows: Cell[][] }[] = [];

function toExcel(cell: Cell): ExcelCell {
  if (typeof cell !== 'string') return cell ?? null;
  const value = cellText(cell);
  // Without the text format, editing the cell would turn it into a number or a formula.
  return /^[=+\-@\d]/.test(cell) ? { value, format: '@' } : value;
}

function toData([header = [], ...rows]: Cell[][]): Row[] {
  const headings = header.map((name): ExcelCell => ({ value: cellText(String(name)), fontWeight: 'bold' }));
  return [headings, ...rows.map((row) => row.map(toExcel))];
}

function widthsOf(rows: Cell[][]): { width: number }[] {
  const sample = rows.slice(0, WIDTH.sampledRows);
  return rows[0]!.map((_, index) => {
    const lengths = sample.map((row) => String(row[index] ?? '').length + 2);
    return { width: Math.min(WIDTH.most, Math.max(WIDTH.least, ...lengths)) };
  });
}

function write(): Promise<Buffer> {
  const names = sheetNames(sheets.map(({ name }) => name));
  return writeXlsxFile(
    sheets.map(({ rows }, index) => ({
      sheet: names[index],
      data: toData(rows),
      columns: widthsOf(rows),
      stickyRowsCount: 1,
    })),
  ).toBuffer();
}

parentPort!.on('message', (message: WorkbookMessage) => {
  if (message) {
    const { rows } = (sheets[message.index] ??= { name: message.name, rows: [] });
    for (const row of message.rows) rows.push(row);
  } else void write().then((file) => parentPort!.postMessage(file));
});
