import { filterQuery, parseFilter } from '../../results/filter.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { FormVisit, Query } from '../route.ts';

export const PAGE_SIZE = 50;

/** The filter and the page. Links and posts carry them, so that the way back leads to the same place. */
export function placeOf({ query }: FormVisit): Query {
  return { ...filterQuery(parseFilter(query)), cursor: query.cursor };
}

export function submissionUrl(visit: FormVisit, id: string, path = ''): string {
  return visit.formUrl(`/submissions/${encodeURIComponent(id)}${path}`, placeOf(visit));
}

export const NONE_CHOSEN = 'Select at least one submission.';

export function chosenIds({ body }: FormVisit): string[] {
  const ids = [...new Set(body.getAll('id'))];
  if (ids.length > PAGE_SIZE) throw new Refusal(400, `Select ${PAGE_SIZE} submissions at most.`);
  return ids;
}
