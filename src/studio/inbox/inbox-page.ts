import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { OUTCOMES, STATUSES, type Submission } from '../../engine/submission.ts';
import { parseFilter, type Filter } from '../../results/filter.ts';
import { formArguments } from '../../catalogue/owned-forms.ts';
import { countsByStatus, totalOf, type StatusCounts } from '../../store/submissions/counts.ts';
import { listSubmissions, type InboxPage } from '../../results/inbox.ts';
import { othersIn, OUTCOME_NAMES } from '../../results/outcomes.ts';
import { countsByOutcome, type OutcomeCounts } from '../../store/submissions/by-outcome.ts';
import { isSample } from '../../results/sample-mark.ts';
import { receiptFlags } from '../delivery/receipt-flags.ts';
import { filterBar } from '../filter-bar.ts';
import { outcomeBadge } from '../outcomes.ts';
import { page } from '../page.ts';
import { hasPlacesTab } from '../places/pools.ts';
import { rowPreviewer } from '../places/row.ts';
import type { FormVisit } from '../route.ts';
import { badge, count, moment, problem, newerAndOlder, withCode, emptyCard } from '../widgets.ts';
import { PAGE_SIZE, placeOf, submissionUrl } from './place.ts';
import { selectField, capitalised } from '../controls.ts';

/** The counts are of the whole form, so these links drop the rest of the filter. */
function statusLinks(visit: FormVisit, counts: StatusCounts, { status, ...rest }: Filter): Element {
  const isNarrowed = Object.values(rest).some(Boolean);
  const link = (value: string | undefined, label: string, total: number): Element => {
    const href = visit.formUrl('', { status: value });
    const ariaCurrent = !isNarrowed && value === status ? 'true' : undefined;
    return h('li', h('a', { href, ariaCurrent }, `${label} `, h('b', count(total))));
  };
  const links = capitalised(STATUSES).map(([value, label]) => link(value, label, counts[value]));
  const inbox = link(undefined, 'Inbox', totalOf(counts));
  return h('nav.statuses', { ariaLabel: 'By status' }, h('ul', inbox, links));
}

function outcomeLinks(visit: FormVisit, counts: OutcomeCounts, { outcome: chosen, ...rest }: Filter): Child {
  if (othersIn(counts).length === 0) return null;
  const isNarrowed = Object.values(rest).some(Boolean);
  const links = OUTCOMES.filter((outcome) => outcome === 'complete' || counts[outcome] > 0).map((outcome) => {
    const href = visit.formUrl('', { outcome });
    const ariaCurrent = !isNarrowed && outcome === chosen ? 'true' : undefined;
    return h(
      'li',
      h('a', { href, ariaCurrent }, `${OUTCOME_NAMES[outcome]} `, h('b', count(counts[outcome]))),
    );
  });
  return h('nav.statuses', { ariaLabel: 'By outcome' }, h('ul', links));
}

function row(
  visit: FormVisit,
  submission: Submission,
  preview: Element,
  index: number,
  flag?: Element,
): Element {
  const { id, status, outcome, channel, submittedAt, updatedAt } = submission;
  const checked = visit.body.getAll('id').includes(id);
  const ariaLabel = `Select submission ${index + 1}`;
  const control = { type: 'checkbox', name: 'id', value: id, checked, ariaLabel };
  const box = visit.role === 'owner' ? h('input', control) : null;
  const name = h('span.unseen', `Submission ${index + 1}, `);
  const link = h('a', { href: submissionUrl(visit, id) }, name, moment(submittedAt));
  const source = channel === 'page' ? null : badge(channel === 'api' ? 'API' : channel);
  const ending = outcome === 'complete' ? null : [outcomeBadge(outcome), ' '];
  const change = updatedAt && outcome !== 'cancelled' ? [badge('changed'), ' '] : null;
  const badges = h(
    'span',
    ending,
    badge(status),
    ' ',
    change,
    flag && [flag, ' '],
    source,
    ' ',
    isSample({ id }) ? badge('sample') : null,
  );
  return h('li', { dataStatus: status }, box, h('p.when', link, badges), preview);
}

function bulkForm(visit: FormVisit, list: Element): Element {
  const statuses = [['', 'Choose…'], ...capitalised(STATUSES)] satisfies [string, string][];
  return h(
    'form.bulk',
    { method: 'post', action: visit.formUrl('/status', placeOf(visit)) },
    h(
      'div.row',
      h('label.select-all', { hidden: true }, h('input', { type: 'checkbox' }), 'Select all'),
      h('span.muted.selected', { role: 'status' }),
      selectField({ name: 'status', label: 'Mark selected as' }, statuses, visit.body.get('status') ?? ''),
      h('button', { type: 'submit' }, 'Mark'),
      h('button.danger', { type: 'submit', formAction: visit.formUrl('/delete', placeOf(visit)) }, 'Delete…'),
    ),
    list,
  );
}

function pager(visit: FormVisit, { previousCursor, nextCursor }: InboxPage): Child {
  if (!previousCursor && !nextCursor) return null;
  const [newer, older] = [previousCursor, nextCursor].map(
    (cursor) => cursor && visit.formUrl('', { ...placeOf(visit), cursor }),
  );
  return h('nav.pager', { ariaLabel: 'Pages' }, newerAndOlder(newer, older));
}

function emptyInbox(visit: FormVisit, counts: StatusCounts): Element {
  const { definition } = visit.form;
  if (totalOf(counts) + counts.spam === 0) {
    const how = definition.kind === 'survey' ? 'Share the form’s link' : 'Post to the form from your app';
    if (hasPlacesTab(definition)) return emptyCard('No submissions yet', `${how}.`);
    const advice = `${how}, or try the Studio on sample answers with \`npx askwell seed ${formArguments(visit.form)}\`.`;
    return emptyCard('No submissions yet', withCode(advice));
  }
  return emptyCard(
    visit.query.cursor ? 'No older submissions' : 'No submissions match',
    h('a', { href: visit.formUrl('', { status: 'all' }) }, 'Show all submissions, spam included'),
  );
}

/** `error` is why a bulk change was not made; the selection stays. */
export async function inboxPage(visit: FormVisit, error?: string): Promise<Response> {
  const { services, db, form, query, role } = visit;
  const filter = parseFilter(query);
  const counts = await countsByStatus(db, form.id);
  const outcomes = await countsByOutcome(db, form.id);
  const found = await listSubmissions(services.store, form.id, filter, {
    cursor: query.cursor,
    limit: PAGE_SIZE,
    signal: visit.request.signal,
  });
  const previews = await Promise.all(found.submissions.map(rowPreviewer(visit)));
  const flags = await receiptFlags(visit, found.submissions);
  const rows = found.submissions.map((submission, index) =>
    row(visit, submission, previews[index]!, index, flags.get(submission.id)),
  );
  const list = h('ol.submissions', { ariaLabel: 'Submissions' }, rows);
  return page(
    visit,
    { title: 'Inbox', tab: '', status: error ? 400 : 200 },
    error && problem(error),
    await filterBar(visit, '', filter),
    h('div.inbox-counts', statusLinks(visit, counts, filter), outcomeLinks(visit, outcomes, filter)),
    rows.length === 0 ? emptyInbox(visit, counts) : role === 'owner' ? bulkForm(visit, list) : list,
    pager(visit, found),
  );
}
