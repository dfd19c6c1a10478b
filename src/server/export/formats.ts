import { exportCsv } from './csv.ts';
import { exportJsonl } from './jsonl.ts';

/** By the format's name, which is also its file extension. */
export const EXPORTERS = { csv: exportCsv, jsonl: exportJsonl };

export type ExportFormat = keyof typeof EXPORTERS;

export function isExportFormat(name: string): name is ExportFormat {
  return Object.hasOwn(EXPORTERS, name);
}
