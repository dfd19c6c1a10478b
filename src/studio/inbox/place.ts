import { filterQuery, parseFilter } from '../../results/filter.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { FormVisit, Query } from '../route.ts';

export const PAGE_SIZE = 50;

export function isTable({ query }: FormVisit): boolean {
  return query.view === 'table';
}

/** How the rows are shown. The list has no sort, and keeps the columns only for the way back to the table. */
export function viewOf(visit: FormVisit): Query {
  const { columns, sort } = visit.query;
  return isTable(visit) ? { view: 'table', columns, sort } : { columns };
}

/** The filter, the view and the page. Links and posts carry them, so that the way back leads to the same place. */
export function placeOf(visit: FormVisit): Query {
  const { query } = visit;
  return { ...filterQuery(parseFilter(query)), ...viewOf(visit), cursor: query.cursor };
}

/** The first page of the same rows, with these changes. */
export function inboxUrl(visit: FormVisit, changes: Query = {}): string {
  return visit.formUrl('', { ...placeOf(visit), cursor: undefined, ...changes });
}

/** `was` is where the submission stood in the sort before a change on its own page. */
export function submissionUrl(visit: FormVisit, id: string, path = '', was?: string): string {
  if (id === visit.params.submission) was = visit.query.was ?? was;
  return visit.formUrl(`/submissions/${encodeURIComponent(id)}${path}`, { ...placeOf(visit), was });
}

/** Of the link to a submission in either view, so that the way back leads to its row. */
export function anchorOf(id: string): string {
  return `row-${id}`;
}

export const NONE_CHOSEN = 'Select at least one submission.';

export function chosenIds({ body }: FormVisit): string[] {
  const ids = [...new Set(body.getAll('id'))];
  if (ids.length > PAGE_SIZE) throw new Refusal(400, `Select ${PAGE_SIZE} submissions at most.`);
  return ids;
}
