import { Refusal } from '../../errors/refusal.ts';
import { exportCodebookCsv, exportCodebookJson } from './codebook.ts';
import { exportCsv } from './csv.ts';
import type { Chunks, ExportJob } from './job.ts';
import { exportJsonl } from './jsonl.ts';
import { exportSav } from './sav/sav.ts';
import { exportWorkbook } from './workbook.ts';
import { exportZip } from './zip/zip.ts';

export interface Format {
  /** Also its file extension. */
  name: string;
  mediaType: string;
  /** Any refusal comes before the first chunk. */
  write: (job: ExportJob) => Chunks;
}

const CSV = 'text/csv; charset=utf-8';

export const FORMATS: Format[] = [
  { name: 'csv', mediaType: CSV, write: exportCsv },
  {
    name: 'xlsx',
    mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    write: exportWorkbook,
  },
  { name: 'jsonl', mediaType: 'application/jsonl; charset=utf-8', write: exportJsonl },
  { name: 'zip', mediaType: 'application/zip', write: exportZip },
  { name: 'sav', mediaType: 'application/x-spss-sav', write: exportSav },
];

export const PARTIAL_FORMATS = FORMATS.filter(({ write }) => write !== exportZip);

export const CODEBOOK_FORMATS: Format[] = [
  { name: 'csv', mediaType: CSV, write: exportCodebookCsv },
  { name: 'json', mediaType: 'application/json', write: exportCodebookJson },
];

export function findFormat(formats: Format[], name: string): Format {
  const format = formats.find((each) => each.name === name.toLowerCase());
  if (format) return format;
  const names = formats.map((each) => each.name).join(', ');
  throw new Refusal(400, `Unknown format "${name}". The formats are: ${names}.`);
}
