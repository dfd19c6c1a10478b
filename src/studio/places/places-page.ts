import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Pool } from '../../engine/claims.ts';
import { placesOf } from '../../store/places/read.ts';
import { rosterOf, type RosterEntry, type RosterQuery } from '../../store/places/roster.ts';
import { countsByOutcome, type OutcomeCounts } from '../../store/submissions/by-outcome.ts';
import { receiptFlags } from '../delivery/receipt-flags.ts';
import { page } from '../page.ts';
import type { FormVisit, Query } from '../route.ts';
import { count, emptyCard, moment, withCode, withUnseen } from '../widgets.ts';
import { wholeNumber } from '../whole-number.ts';
import { rosterActions } from './actions.ts';
import { fillCards } from './fill.ts';
import { hasPlacesTab, namesIn, placesTabName } from './pools.ts';
import { rowPreviewer } from './row.ts';
import { chosenPool, poolQuery } from './view.ts';

const PAGE_SIZE = 25;

const LISTS = {
  complete: { id: 'in', title: 'In', none: 'Nobody has a place here yet.' },
  waiting: { id: 'waiting', title: 'Waiting list', none: 'Nobody is waiting.' },
};

async function roster(visit: FormVisit, outcome: RosterQuery['outcome'], pool: Pool): Promise<Element> {
  const { services, form } = visit;
  const { id: list, title, none } = LISTS[outcome];
  // Each list has its own pages, and the other one stays on its first.
  const query = visit.query.list === list ? visit.query : {};
  const [after, before] = [wholeNumber(query.after), wholeNumber(query.before)];
  const { entries, hasMore } = await rosterOf(services.store.reports, form.id, {
    outcome,
    pool,
    after,
    before,
    size: PAGE_SIZE,
  });
  const [hasEarlier, hasLater] = before === undefined ? [after !== undefined, hasMore] : [hasMore, true];
  const passed = hasEarlier ? (wholeNumber(query.passed) ?? 0) : 0;
  const link = (words: string, more: Query, rel?: string): Element =>
    h(
      'a.button',
      { href: `${visit.formUrl('/places', { ...poolQuery(pool), ...more })}#${list}`, rel: rel && [rel] },
      words,
    );

  const previewOf = rowPreviewer(visit);
  const flags = await receiptFlags(
    visit,
    entries.map(({ submission }) => submission),
  );
  async function row({ submission }: RosterEntry, index: number): Promise<Element> {
    const number = count(passed + index + 1);
    const name = ` (${title}, number ${number})`;
    const href = visit.formUrl(`/submissions/${encodeURIComponent(submission.id)}`);
    return h(
      'li',
      h('span.position', number),
      h(
        'p.arrival',
        h('a', { href }, moment(submission.submittedAt), withUnseen('', name)),
        flags.get(submission.id),
      ),
      await previewOf(submission),
      rosterActions(visit, submission, name),
    );
  }
  const [first, last] = [entries[0], entries.at(-1)];
  const links = [
    hasEarlier || (!first && before !== undefined) ? link('First', {}) : null,
    hasEarlier && first
      ? link('Previous', { list, before: first.seq, passed: Math.max(0, passed - PAGE_SIZE) }, 'prev')
      : null,
    hasLater && last
      ? link('Next', { list, after: last.seq, passed: passed + entries.length }, 'next')
      : null,
  ].filter((each) => each !== null);
  return h(
    'section.people',
    { id: list },
    h('h3', title),
    first
      ? h('ol.submissions.roster', { ariaLabel: title }, await Promise.all(entries.map(row)))
      : h('p.card.muted', links.length > 0 ? 'Nobody further.' : none),
    links.length > 0 ? h('nav.pager', { ariaLabel: `Pages: ${title}` }, links) : null,
  );
}

function shortcuts(visit: FormVisit, counts: OutcomeCounts): Child {
  const item = (href: string, words: string, total: number): Child =>
    total > 0 ? h('li', h('a', { href }, `${words} `, h('b', count(total)))) : null;
  if (Object.values(counts).every((total) => total === 0)) return null;
  return h(
    'nav.statuses',
    { ariaLabel: 'Responses by outcome' },
    h(
      'ul',
      item('#in', 'In', counts.complete),
      item('#waiting', 'Waiting', counts.waiting),
      item(visit.formUrl('', { outcome: 'cancelled' }), 'Cancelled', counts.cancelled),
      item(visit.formUrl('', { outcome: 'over_quota' }), 'Over quota', counts.over_quota),
    ),
  );
}

export async function placesPage(visit: FormVisit): Promise<Response> {
  const { db, form } = visit;
  const options = { title: placesTabName(form.definition), tab: '/places' };
  if (!hasPlacesTab(form.definition)) {
    const advice = withCode('Give the form a `limit` or `quotas`, or give an option a `capacity`.');
    return page(visit, options, emptyCard('This form has no places', advice));
  }
  const places = await placesOf(db, form.id);
  const names = namesIn(form.definition);
  const [pool, fill] = chosenPool(visit, places);
  const counts = await countsByOutcome(db, form.id);
  const isWhole = pool.kind === 'form';
  const hasQueue = form.definition.waitlist ?? (isWhole ? counts.waiting : fill!.waiting) > 0;
  return page(
    visit,
    options,
    fillCards(visit, places, names, pool),
    h(
      'div.title.people-title',
      h('h2#people', isWhole ? 'Everyone, in order of arrival' : `Only ${names.pool(pool)}`),
      h('a.button', { href: visit.formUrl('/places/door', poolQuery(pool)) }, 'List for the door'),
    ),
    isWhole
      ? shortcuts(visit, counts)
      : h('p', h('a', { href: `${visit.formUrl('/places')}#people` }, 'Show everyone')),
    await roster(visit, 'complete', pool),
    hasQueue ? await roster(visit, 'waiting', pool) : null,
  );
}
