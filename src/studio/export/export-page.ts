import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { counted } from '../../i18n/counted.ts';
import { knownTotal, localesOf } from '../../results/export/job.ts';
import { sheetsOf } from '../../results/export/sheets.ts';
import { WORKBOOK_LIMITS } from '../../results/export/workbook.ts';
import { filterQuery, parseFilter, type Filter } from '../../results/filter.ts';
import type { Refusal } from '../../errors/refusal.ts';
import { hasIncomplete } from '../../store/submissions/by-outcome.ts';
import { filterBar } from '../filter-bar.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { count, problem } from '../widgets.ts';
import { hiddenInputs, selectField, languageField, type SelectOption } from '../controls.ts';

const LABELS: SelectOption[] = [
  ['', 'Values'],
  ['true', 'Labels'],
];
const MISSING: SelectOption[] = [
  ['', 'Say why in a workbook only'],
  ['true', 'Say why in every format'],
  ['false', 'Leave the cell empty'],
];

function choices({ query }: FormVisit, locales: string[]): Element {
  return h(
    'div.card',
    h(
      'div.row.export-choices',
      selectField({ name: 'labels', label: 'Write choices as' }, LABELS, query.labels),
      languageField('Language of labels', locales, query.locale),
      selectField({ name: 'missing', label: 'Where there is no answer' }, MISSING, query.missing),
    ),
    h('p.muted', 'The reasons are [skipped], [not shown] and [not in this version].'),
  );
}

function offer(title: string, text: string, ...buttons: Child[]): Element {
  return h('div.card', h('h3', title), h('p.muted', text), h('div.row', ...buttons));
}

function offers(visit: FormVisit, repeats: string[]): Element {
  const button = (path: string, label: string, more = {}): Element =>
    h('button', { type: 'submit', formAction: visit.formUrl(`/export/${path}`), ...more }, label);
  const hasRepeats = repeats.length > 0;
  return h(
    'div.export-offers',
    offer(
      'Excel workbook',
      `The submissions${hasRepeats ? ', a linked sheet for each repeat' : ''} and the codebook. Up to ${count(WORKBOOK_LIMITS.rows)} rows in all.`,
      button('xlsx', 'Download XLSX', { className: ['primary'] }),
    ),
    offer(
      'CSV',
      `A row for each submission, with no limit.${hasRepeats ? ' Each repeat also has a file of its own, linked by id.' : ''}`,
      button('csv', 'Download CSV'),
      repeats.map((name) => button('csv', `CSV of ${name}`, { name: 'sheet', value: name })),
    ),
    offer(
      'JSON Lines',
      'A submission on each line, for programs, with no limit.',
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

function scope(total: number | undefined): string {
  if (total === undefined) return 'Download the submissions that match';
  return `Download ${counted(total, 'submission')}`;
}

async function outcomeNote(visit: FormVisit, filter: Filter): Promise<Child> {
  if ((filter.outcome ?? 'all') !== 'all' || !(await hasIncomplete(visit.db, visit.form.id))) return null;
  const href = visit.formUrl('/export', { ...filterQuery(filter), outcome: 'complete' });
  return h(
    'p',
    'Every outcome is included, and each row says its own. ',
    h('a', { href }, 'Export only complete responses'),
  );
}

/** `refusal` is why a download did not start. The choices stay as they were. */
export async function exportPage(visit: FormVisit, refusal?: Refusal): Promise<Response> {
  const { store } = visit.services;
  const form = visit.form.id;
  const filter = parseFilter(visit.query);
  const versions = await store.listVersions(form);
  const [, ...repeats] = sheetsOf(versions).map(({ name }) => name);
  return page(
    visit,
    { title: 'Export', tab: '/export', refusal },
    refusal ? problem(h('p', refusal.message)) : null,
    await filterBar(visit, '/export', filter),
    h('h2', scope(await knownTotal({ store, form, filter }))),
    await outcomeNote(visit, filter),
    h(
      'form',
      { method: 'get', action: visit.formUrl('/export/csv') },
      hiddenInputs(filterQuery(filter)),
      choices(visit, localesOf(versions)),
      offers(visit, repeats),
    ),
  );
}
