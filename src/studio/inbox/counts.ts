/** How many submissions there are: by status, by outcome, and that pass the filter. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { OUTCOMES, STATUSES } from '../../engine/submission.ts';
import { countMatching } from '../../results/count.ts';
import { filterQuery, isNarrowed, type Filter } from '../../results/filter.ts';
import { othersIn, OUTCOME_NAMES } from '../../results/outcomes.ts';
import { countsByOutcome } from '../../store/submissions/by-outcome.ts';
import { totalOf, type StatusCounts } from '../../store/submissions/counts.ts';
import { capitalised } from '../controls.ts';
import type { FormVisit } from '../route.ts';
import { count } from '../widgets.ts';
import { viewOf } from './place.ts';

/** In a form of more rows, the page does not wait longer than this for a count. */
const LARGE = { rows: 20_000, ms: 1000 };

/**
 * The counts are of the whole form, so a link that has one drops the rest of the filter. Under a search or another
 * filter they would be untrue, and true ones need a scan: then a link has no count, and keeps the filter.
 */
function countLink(
  visit: FormVisit,
  filter: Filter,
  [key, value]: ['status' | 'outcome', string | undefined],
  label: string,
  total: number,
): Element {
  const isFiltered = isNarrowed({ ...filter, status: undefined, outcome: undefined });
  const kept = isFiltered ? filterQuery(filter) : { timezone: filter.timezone };
  const href = visit.formUrl('', { ...kept, [key]: value, ...viewOf(visit) });
  const isCurrent = filter[key] === value && (isFiltered || !isNarrowed({ ...filter, [key]: undefined }));
  return h(
    'li',
    h(
      'a',
      { href, ariaCurrent: isCurrent ? 'true' : undefined },
      isFiltered ? label : [`${label} `, h('b', count(total))],
    ),
  );
}

export async function countLinks(visit: FormVisit, counts: StatusCounts, filter: Filter): Promise<Child> {
  const outcomes = await countsByOutcome(visit.db, visit.form.id);
  const byStatus = [
    countLink(visit, filter, ['status', undefined], 'Inbox', totalOf(counts)),
    ...capitalised(STATUSES).map(([value, label]) =>
      countLink(visit, filter, ['status', value], label, counts[value]),
    ),
  ];
  const byOutcome = OUTCOMES.filter((value) => value === 'complete' || outcomes[value] > 0).map((value) =>
    countLink(visit, filter, ['outcome', value], OUTCOME_NAMES[value], outcomes[value]),
  );
  return h(
    'div.inbox-counts',
    h('nav.statuses', { ariaLabel: 'By status' }, h('ul', byStatus)),
    othersIn(outcomes).length > 0 ? h('nav.statuses', { ariaLabel: 'By outcome' }, h('ul', byOutcome)) : null,
  );
}

/** Nothing if counting would hold the page up. */
export async function totalMatching(
  { services, form }: FormVisit,
  counts: StatusCounts,
  filter: Filter,
  signal: AbortSignal,
): Promise<number | undefined> {
  const { status, ...rest } = filter;
  const all = totalOf(counts) + counts.spam;
  if (!isNarrowed(rest)) return status === 'all' ? all : status ? counts[status] : totalOf(counts);
  const late = all > LARGE.rows ? AbortSignal.timeout(LARGE.ms) : undefined;
  try {
    return await countMatching(services.store, form.id, filter, {
      signal: late ? AbortSignal.any([signal, late]) : signal,
    });
  } catch (error) {
    if (late?.aborted) return undefined;
    throw error;
  }
}
