import { CODEBOOK_FORMATS, findFormat, FORMATS } from '../../results/export/formats.ts';
import { filtering, filteringDownload } from '../filters/filtering.ts';
import { route, type Handler, type Route } from '../route.ts';
import { downloadExport } from './download.ts';
import { exportPage } from './export-page.ts';

/** Those whose file is one sheet, which goes into its name. */
const OF_ONE_SHEET = ['csv', 'sav'];

function download(name: string, handle: Handler<'form'>): Route {
  return route('form', 'GET', `/export/${name}`, filteringDownload(handle));
}

export const EXPORT_ROUTES: Route[] = [
  route('form', 'GET', '/export', filtering('/export', exportPage)),
  ...FORMATS.map((format) =>
    download(format.name, (visit) =>
      downloadExport(visit, format, OF_ONE_SHEET.includes(format.name) ? visit.query.sheet : undefined),
    ),
  ),
  download('codebook', (visit) =>
    downloadExport(visit, findFormat(CODEBOOK_FORMATS, visit.query.format ?? 'csv'), 'codebook'),
  ),
];
