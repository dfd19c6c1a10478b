import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { counted } from '../../i18n/counted.ts';
import { filterQuery, type Filter } from '../../results/filter.ts';
import { othersIn } from '../../results/outcomes.ts';
import type { Summary } from '../../results/summary/figures.ts';
import type { FormVisit } from '../route.ts';

/** The inbox lists what the summary counts: no spam, and one outcome. */
function responsesLink(visit: FormVisit, filter: Filter, { total, outcome, outcomes }: Summary): Child {
  const href = visit.formUrl('', {
    ...filterQuery(filter),
    status: filter.status === 'all' ? undefined : filter.status,
    outcome: othersIn(outcomes).length > 0 ? outcome : filter.outcome,
  });
  return h('a.button', { href }, total === 1 ? 'See the response' : `See the ${counted(total, 'response')}`);
}

export function summaryTools(visit: FormVisit, filter: Filter, summary: Summary, longPage: Child): Element {
  const place = { ...filterQuery(filter), by: summary.split?.by };
  const print = h('button.print', { type: 'button', hidden: true }, 'Print');
  const share =
    visit.role === 'owner'
      ? h('a.button', { href: visit.formUrl('/summary/links/new', place) }, 'Share this summary')
      : null;
  return h('div.row.summary-tools', responsesLink(visit, filter, summary), longPage, print, share);
}
