/** A card for each format. Its buttons send the filter's own form, so a file has what the screen says. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { WORKBOOK_LIMITS } from '../../results/export/workbook.ts';
import { MOST_FILES } from '../../results/export/zip/uploads.ts';
import { FILTER_FORM } from '../filter-bar.ts';
import type { FormVisit } from '../route.ts';
import { count } from '../widgets.ts';

function offer(title: string, text: string, ...buttons: Child[]): Element {
  return h('div.card', h('h3', title), h('p.muted', text), h('div.row', ...buttons));
}

export function offers(visit: FormVisit, repeats: string[], hasFiles: boolean): Element {
  const button = (path: string, label: string, more = {}): Element =>
    h(
      'button',
      { type: 'submit', form: FILTER_FORM, formAction: visit.formUrl(`/export/${path}`), ...more },
      label,
    );
  const sheets = (path: string, title: string): Element[] =>
    repeats.map((name) => button(path, `${title} of ${name}`, { name: 'sheet', value: name }));
  const hasRepeats = repeats.length > 0;
  const ownFile = hasRepeats ? ' Each repeat also has a file of its own.' : '';
  return h(
    'div.export-offers',
    offer(
      'Excel workbook',
      `The submissions${hasRepeats ? ', a sheet for each repeat' : ''} and the codebook. Up to ${count(WORKBOOK_LIMITS.rows)} rows in all.`,
      button('xlsx', 'Download XLSX', { className: ['primary'] }),
    ),
    hasFiles
      ? offer(
          'Workbook and files',
          `A zip of the workbook and the uploads in its columns, with a link from each cell. Up to ${count(MOST_FILES)} files.`,
          button('zip', 'Download ZIP'),
        )
      : null,
    offer(
      'CSV',
      `A row for each submission, with no limit.${ownFile}`,
      button('csv', 'Download CSV'),
      sheets('csv', 'CSV'),
    ),
    offer(
      'SPSS',
      `Variable labels, value labels and missing values, with a variable for each option and rank.${ownFile}`,
      button('sav', 'Download SPSS'),
      sheets('sav', 'SPSS'),
    ),
    offer(
      'JSON Lines',
      'A submission on each line, for programs, with no limit. Each answer is whole, under its key.',
      button('jsonl', 'Download JSONL'),
    ),
    offer(
      'Codebook',
      'What each column means: its question, type, options and conditions, in every version.',
      button('codebook', 'Codebook as CSV', { name: 'format', value: 'csv' }),
      button('codebook', 'Codebook as JSON', { name: 'format', value: 'json' }),
    ),
  );
}
