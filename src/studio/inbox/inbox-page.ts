import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { formArguments } from '../../catalogue/owned-forms.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { parseFilter, type Filter } from '../../results/filter.ts';
import { listSubmissions, type InboxPage } from '../../results/inbox.ts';
import { countsByStatus, totalOf, type StatusCounts } from '../../store/submissions/counts.ts';
import { horizonOf } from '../../store/submissions/horizon.ts';
import { filterBar } from '../filter-bar.ts';
import { orRefusal, page } from '../page.ts';
import { hasPlacesTab } from '../places/pools.ts';
import { scanningPage, type Watch } from '../progress/scanning-page.ts';
import type { FormVisit } from '../route.ts';
import { columnChooser, redirectToChosen } from '../table/chooser.ts';
import { layoutOf, type Layout } from '../table/layout.ts';
import { submissionTable } from '../table/table.ts';
import { emptyCard, problem, withCode } from '../widgets.ts';
import { bulkForm } from './bulk-form.ts';
import { countLinks, totalMatching } from './counts.ts';
import { submissionList } from './list.ts';
import { inboxUrl, isTable, PAGE_SIZE, viewOf } from './place.ts';
import { stepLinks } from './steps.ts';

interface Asked {
  filter: Filter;
  counts: StatusCounts;
  /** In the table view. */
  layout?: Layout;
}

function viewSwitch(visit: FormVisit): Element {
  const link = (words: string, view?: 'table'): Element => {
    const isCurrent = isTable(visit) === !!view;
    // Both views have the same pages, unless the table is sorted.
    const cursor = visit.query.sort ? undefined : visit.query.cursor;
    const href = inboxUrl(visit, isCurrent ? {} : { view, sort: undefined, cursor });
    return h('li', h('a', { href, ariaCurrent: isCurrent ? 'true' : undefined }, words));
  };
  return h('nav.views', { ariaLabel: 'View' }, h('ul', link('List'), link('Table', 'table')));
}

function pager(visit: FormVisit, { previousCursor, nextCursor }: InboxPage): Child {
  if (!previousCursor && !nextCursor) return null;
  const [previous, next] = [previousCursor, nextCursor].map(
    (cursor) => cursor && inboxUrl(visit, { cursor }),
  );
  return h('nav.pager', { ariaLabel: 'Pages' }, stepLinks(visit, previous, next));
}

function emptyInbox(visit: FormVisit, counts: StatusCounts): Element {
  const { definition } = visit.form;
  if (totalOf(counts) + counts.spam === 0) {
    const how = definition.kind === 'survey' ? 'Share the form’s link' : 'Post to the form from your app';
    if (hasPlacesTab(definition)) return emptyCard('No submissions yet', `${how}.`);
    const advice = `${how}, or try the Studio on sample answers with \`npx askwell seed ${formArguments(visit.form)}\`.`;
    return emptyCard('No submissions yet', withCode(advice));
  }
  const pastTheEnd = viewOf(visit).sort ? 'No more submissions' : 'No older submissions';
  const href = visit.formUrl('', { status: 'all', ...viewOf(visit) });
  return emptyCard(
    visit.query.cursor ? pastTheEnd : 'No submissions match',
    h('a', { href }, 'Show all submissions, spam included'),
  );
}

async function results(visit: FormVisit, { filter, counts, layout }: Asked, watch: Watch): Promise<Child[]> {
  const { services, db, form, query, role } = visit;
  const horizon = await horizonOf(db, form.id);
  const paging = { ...watch, sort: layout?.sort, cursor: query.cursor, limit: PAGE_SIZE };
  const found = await listSubmissions(services.store, form.id, filter, paging);
  const { submissions, nextCursor, previousCursor } = found;
  if (submissions.length === 0) return [emptyInbox(visit, counts), pager(visit, found)];

  const hasOtherPages = !!(nextCursor ?? previousCursor);
  const total =
    found.total ??
    (hasOtherPages ? await totalMatching(visit, counts, filter, watch.signal) : submissions.length);
  const rows = await (layout
    ? submissionTable(visit, layout, submissions)
    : submissionList(visit, submissions));
  return [
    h(
      'div.view-bar',
      viewSwitch(visit),
      total === undefined ? null : h('p.muted.total', counted(total, 'submission')),
      layout && columnChooser(visit, layout),
    ),
    role === 'owner'
      ? bulkForm(visit, rows, hasOtherPages && horizon ? { horizon, total } : undefined)
      : rows,
    pager(visit, found),
    h(
      'p.muted.shortcuts',
      { hidden: true },
      withCode('While a row has the focus: `j` and `k` move down and up, and `Enter` on its link opens it.'),
      role === 'owner'
        ? withCode(' `x` ticks it, and `m` goes to Mark. Shift and a click ticks a range.')
        : null,
    ),
  ];
}

/** `error` is why a bulk change was not made; the selection stays. */
export async function inboxPage(visit: FormVisit, error?: string): Promise<Response> {
  const chosen = redirectToChosen(visit);
  if (chosen) return chosen;
  const filter = parseFilter(visit.query);
  const options = { title: 'Inbox', tab: '', status: error ? 400 : 200 };
  const counts = await countsByStatus(visit.db, visit.form.id);
  const above = [
    error && problem(error),
    await filterBar(visit, '', filter, { keep: viewOf(visit) }),
    await countLinks(visit, counts, filter),
  ];
  const layout = isTable(visit) ? await orRefusal(() => layoutOf(visit)) : undefined;
  if (layout instanceof Refusal) {
    const href = inboxUrl(visit, { columns: undefined, sort: undefined });
    const fault = problem(h('p', layout.message), h('p', h('a', { href }, 'Show the usual columns')));
    return page(visit, { ...options, status: 400 }, ...above, fault);
  }
  return scanningPage(visit, { ...options, above }, (watch) =>
    results(visit, { filter, counts, layout }, watch),
  );
}
