import type { Filter } from '../results/filter.ts';
import { withSavedFilter } from '../results/where/saved.ts';
import type { FormId } from '../store/forms/id.ts';
import type { Store } from '../store/store.ts';

export const SAVED_ARGS = {
  saved: {
    type: 'string',
    valueHint: 'name',
    description: 'Begin with a filter that was saved in the Studio',
  },
} as const;

/** What `--saved` and the flags of the filter say together. */
export async function withSaved(
  { db }: Store,
  form: FormId,
  name: string | undefined,
  flags: Filter,
): Promise<Filter> {
  return name === undefined ? flags : withSavedFilter(db, form, name, flags);
}
