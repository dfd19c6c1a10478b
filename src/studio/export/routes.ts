import { CODEBOOK_FORMATS, findFormat, FORMATS } from '../../results/export/formats.ts';
import { route, type Route } from '../route.ts';
import { download } from './download.ts';
import { exportPage } from './page.ts';

export const EXPORT_ROUTES: Route[] = [
  route('form', 'GET', '/export', (visit) => exportPage(visit)),
  ...FORMATS.map((format) =>
    route('form', 'GET', `/export/${format.name}`, (visit) =>
      download(visit, format, format.name === 'csv' ? visit.query.sheet : undefined),
    ),
  ),
  route('form', 'GET', '/export/codebook', (visit) =>
    download(visit, findFormat(CODEBOOK_FORMATS, visit.query.format ?? 'csv'), 'codebook'),
  ),
];
