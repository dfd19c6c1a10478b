import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { own, type Submission } from '../../engine/submission.ts';
import { isSample } from '../../results/sample-mark.ts';
import type { TableColumn } from '../../results/table/column.ts';
import { RECEIVED } from '../../results/table/fact-columns.ts';
import { whyMatched } from '../find/hits.ts';
import { inboxUrl } from '../inbox/place.ts';
import { rowLink, rowTick } from '../inbox/rows.ts';
import { durationWords, outcomeBadge } from '../outcomes.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment } from '../widgets.ts';
import type { Layout } from './layout.ts';
import { clip } from '../../results/summary/tally.ts';

const CELL = { lines: 5, characters: 240 };
/** Longer text gets a wider column. */
const SHORT = 30;

/** The facts that the Studio shows as it does elsewhere, by their column's name. */
const FACTS: Record<string, (submission: Submission) => Child> = {
  submittedAt: ({ submittedAt }) => moment(submittedAt),
  status: (submission) => [badge(submission.status), ' ', isSample(submission) ? badge('sample') : null],
  outcome: ({ outcome }) => outcomeBadge(outcome),
  duration: ({ duration }) => (duration === undefined ? undefined : durationWords(duration)),
};

function cell(column: TableColumn, submission: Submission): Element {
  const className = column.isNumber ? ['number'] : [];
  const fact = own(FACTS, column.name)?.(submission);
  if (fact) return h('td.fact', { className }, fact);
  const lines = column.linesOf(submission);
  if (lines.length === 0)
    return h('td.muted', { className }, h('span', { ariaHidden: 'true' }, '–'), h('span.unseen', 'None'));
  if (lines.some(({ length }) => length > SHORT)) className.push('long');
  const shown = lines
    .slice(0, CELL.lines)
    .map((line) => h('div', { dir: 'auto' }, clip(line, CELL.characters)));
  const more = lines.length - shown.length;
  return h('td', { className }, shown, more > 0 ? h('div.muted', `and ${more} more`) : null);
}

function heading(visit: FormVisit, { sort }: Layout, column: TableColumn, kind?: 'opener'): Element {
  const isSorted = column === (sort?.column ?? RECEIVED);
  const isAscending = isSorted && !!sort && !sort.isDescending;
  const href = inboxUrl(visit, { sort: (isAscending ? '-' : '') + column.name });
  const ariaSort = isSorted ? (isAscending ? 'ascending' : 'descending') : undefined;
  // The fragment brings the focus, and a wide table's scroll, back to this heading.
  const id = `by-${Buffer.from(column.name).toString('base64url')}`;
  const link = h('a', { href: `${href}#${id}`, id, title: column.label }, h('bdi', column.label));
  return h('th', { scope: 'col', ariaSort, className: column.isNumber ? 'number' : kind }, link);
}

export async function submissionTable(
  visit: FormVisit,
  layout: Layout,
  submissions: Submission[],
): Promise<Element> {
  const leadsWithDate = layout.shown[0] === RECEIVED;
  const columns = layout.shown.slice(Number(leadsWithDate));
  const hits = await Promise.all(submissions.map(whyMatched(visit)));
  const hasHits = hits.some(Boolean);
  const unseen = (words: string, className: string): Element =>
    h('th', { scope: 'col', className }, h('span.unseen', words));
  const head = h(
    'tr',
    visit.role === 'owner' ? unseen('Select', 'tick') : null,
    leadsWithDate ? heading(visit, layout, RECEIVED, 'opener') : unseen('Submission', 'opener'),
    hasHits ? h('th.plain', { scope: 'col' }, 'Found in') : null,
    columns.map((column) => heading(visit, layout, column)),
  );
  const rows = submissions.map((submission, index) => {
    const tick = rowTick(visit, submission, index);
    const link = rowLink(visit, submission, index, leadsWithDate ? moment(submission.submittedAt) : 'Open');
    return h(
      'tr',
      { dataStatus: submission.status },
      tick && h('td.tick', tick),
      h('th.opener', { scope: 'row' }, link),
      hasHits ? h('td.long', hits[index]) : null,
      columns.map((column) => cell(column, submission)),
    );
  });
  const caption = h('caption.unseen', 'Submissions. A heading’s link sorts by its column.');
  return h(
    'section.table.sheet',
    { ariaLabel: 'Submissions', tabIndex: 0 },
    h('table', caption, h('thead', head), h('tbody', { dataRows: '' }, rows)),
  );
}
