import { basename, extname } from 'node:path';
import type { FileSource } from '../syntax/referred-files.ts';
import type { Imported } from './imported.ts';

/** The file's name says what it is, and stands in for a missing title. `beside` has the files that came with it. */
export async function importFile(bytes: Buffer, file: string, beside?: FileSource): Promise<Imported> {
  const extension = extname(file).toLowerCase();
  const name = basename(file, extname(file));
  if (extension === '.json') return (await import('./surveyjs/index.ts')).importSurveyJs(bytes, name);
  if (extension === '.xlsx' || extension === '.xlsm')
    return (await import('./xlsform/index.ts')).importXlsForm(bytes, name, beside);
  if (extension === '.xls')
    throw new Error(`${file} is in the old Excel format. Save it as an Excel workbook (.xlsx) first.`);
  throw new Error(
    `${file} is neither SurveyJS (.json) nor an XLSForm (.xlsx). Save it as one of those first.`,
  );
}
