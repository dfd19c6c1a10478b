/** Which part of the Places tab is on show. Links and posts carry it, so that the way back leads there. */
import type { Pool } from '../../engine/claims.ts';
import type { Fill, Places } from '../../store/places/read.ts';
import type { FormVisit, Query } from '../route.ts';

export function poolQuery({ kind, name, value }: Pool): Query {
  return kind === 'quota' ? { quota: name } : { question: name, option: value };
}

export function viewOf({
  query: { quota, question, option, list, after, before, passed },
}: FormVisit): Query {
  return { quota, question, option, list, after, before, passed };
}

/** The whole form, where the address names nothing that it still counts. */
export function chosenPool({ query }: FormVisit, places: Places): [Pool, Fill | undefined] {
  const quota = places.quotas.find(({ key }) => key === query.quota);
  if (quota) return [{ kind: 'quota', name: quota.key }, quota];
  const option = places.options.find(
    ({ field, value }) => field === query.question && value === query.option,
  );
  return option
    ? [{ kind: 'option', name: option.field, value: option.value }, option]
    : [{ kind: 'form' }, places.limit];
}
