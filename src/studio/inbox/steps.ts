/** The ways on from a submission's page, in the filter and the order that it was opened from. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { parseFilter } from '../../results/filter.ts';
import { neighboursOf } from '../../results/inbox.ts';
import { readSortedCursor, writeCursor, type Sort } from '../../results/table/sort.ts';
import { sortedNeighbours, sortKeyOf } from '../../results/table/sorted.ts';
import type { Watch } from '../progress/scanning-page.ts';
import type { FormVisit, SubmissionVisit } from '../route.ts';
import { layoutOf } from '../table/layout.ts';
import { newerAndOlder } from '../widgets.ts';
import { anchorOf, isTable, placeOf, submissionUrl, viewOf } from './place.ts';

export function stepLinks(visit: FormVisit, previous: string | undefined, next: string | undefined): Child {
  if (!isTable(visit)) return newerAndOlder(previous, next);
  return [
    previous && h('a.button', { href: previous, rel: ['prev'] }, 'Previous'),
    next && h('a.button', { href: next, rel: ['next'] }, 'Next'),
  ];
}

async function sortOf(visit: FormVisit): Promise<Sort | undefined> {
  return viewOf(visit).sort ? (await layoutOf(visit)).sort : undefined;
}

/** Where it stands in a table that is sorted by status. Marking it moves it, but Next should lead where it did. */
export async function standingBeforeMark(visit: SubmissionVisit): Promise<string | undefined> {
  const sort = await sortOf(visit);
  if (sort?.column.name !== 'status') return undefined;
  return writeCursor(sort, { side: 'after', seq: 0, key: sortKeyOf(sort, visit.submission) });
}

async function neighbours(visit: SubmissionVisit, watch: Watch): Promise<(string | undefined)[]> {
  const { services, form, submission, query } = visit;
  const [{ store }, filter, sort] = [services, parseFilter(query), await sortOf(visit)];
  if (!sort) {
    const { newer, older } = await neighboursOf(store, submission, filter, watch.signal);
    return [newer, older];
  }
  const key = query.was ? readSortedCursor(sort, query.was).key : undefined;
  const { previous, next } = await sortedNeighbours(
    { store, form: form.id, filter, sort, ...watch },
    submission,
    key,
  );
  return [previous, next];
}

export async function steps(visit: SubmissionVisit, watch: Watch): Promise<Element> {
  const [previous, next] = (await neighbours(visit, watch)).map((id) => id && submissionUrl(visit, id));
  const back = `${visit.formUrl('', placeOf(visit))}#${encodeURIComponent(anchorOf(visit.submission.id))}`;
  return h(
    'nav.pager.steps',
    { ariaLabel: 'Submissions' },
    h('a', { href: back }, isTable(visit) ? 'Back to the table' : 'Back to the inbox'),
    stepLinks(visit, previous, next),
  );
}
